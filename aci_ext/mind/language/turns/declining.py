"""What to say to words that it cannot act on, and what it could do instead."""

from typing import NamedTuple

from aci_ext.mind.language.answering.looking import whereabouts
from aci_ext.mind.language.cues import cue, line
from aci_ext.mind.language.grounding import known_things, matching, places_named
from aci_ext.mind.language.paraphrase import listed, noun_phrase
from aci_ext.mind.language.reading import mentions
from aci_ext.mind.language.reading.questions import CUE_WORDS
from aci_ext.mind.language.reading.speller import is_english
from aci_ext.mind.language.text import meanings, split
from aci_ext.mind.language.tree import Order, Unparsed, Where
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import spoken

_MOVING = "throw|move|put|shift|place|slide|nudge|set|take|pick|lift|bring"
_BIDS = (
    f"please, ^ can|could|would|will|let|go|come|do|make|tell|{_MOVING}, ^ _ me|us|a|the|my|some"
)
_WAYS = "Name a place, or a thing to put it on or next to."
_DIRECTIONS = (
    "to|towards|toward the? left|right|front|back|edge|corner|side|centre|center|middle $,"
    "left|right|forward~|backward~|closer|nearer|further|higher|between|cm|inches|centimetres $,"
    "across|closer|nearer|further|between|forward~|backward~|corner|edge|cm|inches,"
    "middle|centre|center of"
)


class Declined(NamedTuple):
    text: str
    offer: Order | None = None  # that a yes would start
    lists: bool = False  # its abilities follow


def decline(node: Unparsed, situation: Situation) -> Declined:
    words = [word for word in node.words if word.isalpha()]
    if not node.unable and 2 * sum(map(is_english, split(node.text))) <= len(words):
        return Declined("I did not understand that. I read plain English.", lists=True)
    if particular := _of_the_scene(node, situation):
        return particular
    if node.unable and not node.unable.startswith("do something"):
        return Declined(f"I cannot {node.unable}.", lists=True)
    said = line(words)
    if node.text.endswith("?") and cue("^ will|would you be|ever|still").search(said):
        return Declined("I do not know. That is up to whoever runs me.")
    if cue(f"^ please? {_MOVING}|weigh|stack|sort up? $").search(said):
        return Declined(f"What should I {said.replace('please', '').strip()}?")
    remarks = cue(f"^ {mentions.SPEAKERS}").search(said) and not node.text.endswith("?")
    things = [each.things for each in node.mentions if each.things.words and not each.is_place]
    if things:
        if cue("do something|anything").search(said):
            return Declined(f"What should I do with {noun_phrase(things[0])}?", lists=True)
        if cue(f"^ please? can|could? you? {_MOVING}").search(said):
            return Declined(f"I cannot do it that way. {_WAYS}")
        lead = "I see." if remarks else not_understood(node)
        return Declined(
            f"{lead} Do you want me to do something with {noun_phrase(things[0])}?",
            lists=not remarks,
        )
    if remarks or not (node.mentions or node.text.endswith("?") or cue(_BIDS).search(said)):
        return Declined(
            "I see. I know little beyond my work, but tell me if you want anything done."
        )
    lead = (
        not_understood(node)
        if node.mentions
        else "I am sorry, that is beyond what I can do or talk about."
    )
    return Declined(lead, lists=True)


def not_understood(node: Unparsed) -> str:
    new = [word for word in dict.fromkeys(node.unknown) if word not in CUE_WORDS]
    unknown = listed((f"'{word}'" for word in new[:3]), "or")
    return f"I did not understand that{f': I do not know {unknown}' * bool(new)}."


def _of_the_scene(node: Unparsed, situation: Situation) -> Declined | None:
    def has(phrases: str) -> bool:
        return bool(cue(phrases).search(line(node.words)))

    things = [each.things for each in node.mentions if not each.is_place]
    pool = known_things(situation).values()
    found = matching(things[-1 if has("spy") else 0], pool, situation) if things else []
    if found and has(
        "point|show|identify|indicate, can|do not find|see, look at, i spy, looking for"
    ):
        where = " ".join(whereabouts(entity.id, situation) for entity in found[:5])
        return Declined(f"{'I cannot point. ' * has('point')}{where}")
    if has("not|never") or not situation.places:
        return None
    if has(
        "hand|give|pass|bring|fetch|get me|us, hand|give|pass|bring * to me|us $,"
        "in|into my hand, hand * over, can|could|may i have"
    ):
        surface = next((p.name for p in situation.places.values() if not (p.final or p.types)), "")
        if not (surface and found):
            return (
                Declined("I cannot hand things over.", lists=True) if found or has("it") else None
            )
        order = Order("move", (things[0],), Where("named", (meanings(surface),), link="on"))
        return Declined(
            f"I cannot hand things over. Shall I put it on the {spoken(surface)}?", order
        )
    first = next(iter(node.mentions), None)
    if (
        first
        and first.is_place
        and has(f"^ please? can|could? you? {_MOVING} up? the _? bin~|pad|drawer")
    ):
        named = listed(
            f"the {spoken(name)}" for name in places_named(first.things.words, situation)
        )
        return Declined(
            f"I cannot move {named}. I move only things, and places stay where they are."
        )
    if has(_MOVING) and has(f"{_DIRECTIONS}, away from") and not has("bin|pad"):
        return Declined(f"I cannot place a thing by direction or distance. {_WAYS}")
    if has(
        f"^ if|when|unless|once * {_MOVING}, {_MOVING} * if|unless|until,"
        f"{_MOVING} * in _ seconds|minutes"
    ):
        return Declined(
            "I cannot make an order wait on that. Ask me, or wait, and then give it plainly."
        )
    return None
