"""How firm a belief is, and how much it tells a reader."""

from collections.abc import Sequence

from aci_ext.report.plot import MUTED, PALETTE
from aci_ext.report.tables import Row

LIKELY = 0.7
STANDINGS = {
    "confident": PALETTE[0],
    "another rule fits the same trials": PALETTE[4],
    "too few or mixed trials": MUTED,
}


def standing(belief: Row) -> str:
    """Strong counts are not enough: a rule must also beat the other accounts of them."""
    confident, contested, weak = STANDINGS
    clear = belief["low"] > 0.5 or belief["high"] < 0.5
    return confident if belief.get("confident") else contested if clear else weak


def interest(belief: Row) -> int:
    """0 for where things belong, 1 for how the world works, and 2 for what goes without saying."""
    if belief.get("outcome") == "accepted":
        return 0 if belief["mean"] > 0.5 else 2
    obvious = gist(belief).endswith((" any object.", " works.", " nothing changes."))
    return 2 if obvious or belief.get("outcome") == "reveals" else 1


def gist(belief: Row) -> str:
    """Without the conditions that it has only not yet ruled out."""
    text: str = belief["text"]
    return text.partition("; it may also need")[0].rstrip(".") + "."


def by_interest(beliefs: Sequence[Row]) -> list[Row]:
    return sorted(beliefs, key=lambda each: (interest(each), list(STANDINGS).index(standing(each))))


def worth_telling(beliefs: Sequence[Row]) -> list[Row]:
    """What it is sure of or holds likely, but for what goes without saying. The best first."""
    held = (each for each in beliefs if each.get("confident") or each["mean"] > LIKELY)
    told = by_interest([each for each in held if interest(each) < 2])
    return sorted(told, key=lambda belief: " for each thing " in belief["text"])  # hard to read
