"""Small talk, and what it can say of itself without looking anything up. See `chat.yaml`."""

from functools import cache
from typing import NamedTuple

from aci_ext.mind.language.cues import Cue, cue, line, vocabulary
from aci_ext.mind.language.reading import courtesy
from aci_ext.mind.language.text import shipped
from aci_ext.mind.language.tree import Chat, Words

_AROUND = "(?:(?:hi|hello|hey|there|robot|so|ok|okay|well|oh|wow|right|thanks|and|please|then) )*"
_IDLE = frozenset(("actually", "exactly", "anyway", "even", "honestly", "please"))
_COURTESIES = (
    ("bye|goodbye|goodnight|farewell, see you", "Goodbye."),
    ("thanks|thank|cheers|appreciate~|grateful", "You are welcome."),
    ("hello|hi|meet|meeting|morning|afternoon|evening|welcome", "Hello."),
    ("day|weather|weekend", "I am glad to hear it."),
    ("_", "Thank you."),
)


class _Entry(NamedTuple):
    cue: Cue
    words: frozenset[str]
    say: str
    whole: bool
    alarms: bool
    things: bool
    asked: bool | None


@cache
def entries() -> list[_Entry]:
    return [
        _Entry(
            cue(each.get("whole") or each["cues"]),
            vocabulary(each.get("cues", "")),
            each["say"],
            "whole" in each,
            "alarms" in each,
            "things" in each,
            each.get("asked"),
        )
        for each in shipped("chat.yaml")
    ]


def pleasantry(words: Words) -> Chat | None:
    """Known whole, so that it can be no warning."""
    said = line(word for word in words if word not in _IDLE)
    for entry in entries():
        if entry.whole and entry.cue.search(said, _AROUND):
            return Chat(entry.say, harmless=True, alarms=entry.alarms)
    if courtesy.is_pleasantry(words) and words[0] not in ("is", "are", "do", "did", "have", "was"):
        return Chat(next(say for cues, say in _COURTESIES if cue(cues).search(said)), harmless=True)
    return None


def topic(words: Words, *, asked: bool, of_things: bool, points: bool) -> Chat | None:
    """Known by a cue, which vouches for no other word. `points`: it has "it", "not" or such."""
    said = line(word for word in words if word not in _IDLE)
    for entry in entries():
        fits = not entry.whole and entry.things >= of_things and entry.asked in (None, asked)
        if fits and entry.cue.search(said):
            plain = set(said.split()) <= entry.words | courtesy.IDLE
            plain &= asked or not courtesy.may_warn(words)
            return Chat(entry.say, harmless=plain and not (of_things or points), asked=asked)
    return None
