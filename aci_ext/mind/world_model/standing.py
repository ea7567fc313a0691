"""Where a thing stands among the others: the widest, the odd one out, wider than the black one.

Each is given to the learner as one more attribute, so rules need no new kind of condition.
"""

from collections.abc import Sequence

from aci_ext.interfaces.attributes import Attributes, measures, qualities
from aci_ext.mind.wording import spoken

_MARK = " among "  # as in "edge among all", or "edge among colour=black"
_ALL = "all"
_MOST = 8  # attributes that are compared


def standing(
    thing: Attributes, others: Sequence[Attributes], landmarks: Sequence[tuple[str, str]] = ()
) -> dict[str, str]:
    """`landmarks` name the things to compare it with, each by a value that only it has."""
    found = {}
    numbers, words = list(map(measures, others)), list(map(qualities, others))
    for name, own in sorted(measures(thing).items())[:_MOST]:
        rest = [each[name] for each in numbers if name in each]
        if rest and len(rest) == len(others):
            rank = "greatest" if own >= max(rest) else "least" if own <= min(rest) else "middling"
            found[name + _MARK + _ALL] = rank
        for key, value in landmarks[:_MOST]:
            marked = [n for n, w in zip(numbers, words, strict=True) if w.get(key) == value]
            if len(marked) == 1 and name in marked[0]:
                found[f"{name}{_MARK}{key}={value}"] = _order(own, marked[0][name])
            elif not marked and qualities(thing).get(key) == value:
                found[f"{name}{_MARK}{key}={value}"] = "equal"
    for name, word in sorted(qualities(thing).items())[:_MOST] if len(others) > 1 else ():
        if all(name in each for each in words):
            shared = any(each[name] == word for each in words)
            found[name + _MARK + _ALL] = "shared" if shared else "odd"
    return found


def is_standing(name: str) -> bool:
    return _MARK in name


def compared_in(name: str) -> str:
    return name.partition(_MARK)[0]


def standing_text(name: str, value: str) -> str:
    """Words that follow "is"."""
    compared, _, group = name.partition(_MARK)
    if group != _ALL:
        joint = "to" if value == "equal" else "than"
        return f"{value} in {spoken(compared)} {joint} the {spoken(group.partition('=')[2])} one"
    words = {"odd": "the odd one out", "shared": "like another", "middling": "in between"}
    return f"{words.get(value, f'the {value}')} in {spoken(compared)}"


def _order(own: float, other: float) -> str:
    return "greater" if own > other else "less" if own < other else "equal"
