"""What it sees: which, how many, where, what colour, how heavy, and whether."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aci_ext.interfaces.attributes import measures, qualities
from aci_ext.interfaces.body import Entity
from aci_ext.mind.language import relations
from aci_ext.mind.language.answering import about_layout, about_likeness
from aci_ext.mind.language.answering.looking import (
    MOST_SEEN,
    Look,
    Unweighed,
    names,
    place_names,
    sentence,
    weight,
    weights,
)
from aci_ext.mind.language.grounding import known_things
from aci_ext.mind.language.paraphrase import kind, listed
from aci_ext.mind.language.text import meaning
from aci_ext.mind.language.tree import Things
from aci_ext.mind.language.words import SIDES
from aci_ext.mind.wording import called, spoken

_ATTRIBUTES = {
    "colour": "what|which|many|the|its|each different? colour~|color~",
    "shape": "what|which|many|the|its|each different? shape|shapes, kinds|types|sorts of",
    "size": "what|which|many|the|its|each different? size|sizes,how big|large|small|tall|wide|high",
    "weight": "how heavy|much, weigh|weighs|weight|weights, the total $,"
    "heavy or light, light or heavy, in|many grams|ounces|pounds|kg|kilo~",
}
_UNITS = {
    "ounces": 35.274,
    "pounds": 2.2046,
    "kilograms": 1.0,
    "kilos": 1.0,
    "kg": 1.0,
}  # in a kilogram
_EXISTS = "there|any|anything|see|got, do you have, one of"
_ALL_OF_IT = "describe|about|what, tell me, look like"


def scene(look: Look) -> str:
    """Raises Unweighed. What is not recognised gets all that is known of the things named."""
    if look.has("^ is it|that still? in? there, ^ is the * still there $"):
        return " ".join(map(look.where, look.named)) or "Which thing do you mean?"
    if look.has("holding, in your hand|gripper"):
        look.about = [entity for entity in look.pool if entity.held]
        return f"I am holding {names(look.about)}."
    if absent := next(
        (m for m in look.things if m.things.words and not _here(look, m.things)), None
    ):
        return _none(look, absent.things)
    for handler in (*about_likeness.HANDLERS, *about_layout.HANDLERS, _unknown, _asked, _whether):
        if text := handler(look):
            look.about = look.about or next(iter(look.groups), [])
            return text
    return _which(look)


def _here(look: Look, things: Things) -> bool:
    """A quality that is only asked about, as in "Is it pink?", need not be of anything."""
    subject = things == look.things[0].things and not look.pointed
    try:
        return not subject or len(things.words) > 2 or bool(look.find(replace(things, rank="")))
    except Unweighed:
        return True


def _none(look: Look, things: Things) -> str:
    at = look.places[0] if look.places else None
    shut = [name for name in relations.shut_places(look.situation) if at is None or name in at]
    unseen = f", but I cannot see into {place_names(shut)}" * bool(shut)
    return f"{'No. ' * (look.whether and not shut)}I see no {kind(things)}{unseen}."


def _unknown(look: Look) -> str:
    """Only what it was told can bear on words that it has no use for."""
    question = look.question
    inside = look.has("what is inside|in, contain~|contents") and look.named and not look.places
    hollow = look.named and not look.places and look.has("empty|full|open|shut")
    if not (
        question.unknown or inside or look.has("^ why|who|whose, made of|from, for $") or hollow
    ):
        return ""
    if question.strange and not look.named and look.has(f"where|many, {_EXISTS}"):
        where = " I know only what is in front of me." * look.has("where")
        return _none(look, Things(question.strange[:1])) + where
    asked = {meaning(word) for word in question.unknown}
    look.about = look.named or [
        entity for entity in look.pool if asked & {*map(meaning, _words(look.told(entity)))}
    ]
    if told := [line for entity in look.about[:3] for line in look.told(entity)]:
        return " ".join(dict.fromkeys(told))
    if inside and look.named:
        return f"I do not know: I cannot see inside {names(look.named)}."
    if _attribute_asked(look) and not look.whether:
        return ""
    seen = f" I see {names(look.named or look.pool)}." * bool(look.named or look.has("table"))
    seen = f" {look.described(look.named[0])}" if len(look.named) == 1 else seen
    return (
        f"I do not know. I can tell only how things look, where they are and what they weigh.{seen}"
    )


def _words(lines: Sequence[str]) -> list[str]:
    return [word.strip(".,") for line in lines for word in line.lower().split()]


def _attribute_asked(look: Look) -> str:
    return next((name for name, cues in _ATTRIBUTES.items() if look.has(cues)), "")


def _asked(look: Look) -> str:
    name = _attribute_asked(look)
    ranked = any(each.things.rank and not each.things.words for each in look.things)
    if not name or (name != "colour" and ranked and not look.has("how")):
        return ""
    found = look.about = look.chosen()
    if not found:
        return ""
    if name == "weight":
        return _weight(look, found)
    values = [qualities(entity.attributes).get(name) for entity in found]
    distinct = list(dict.fromkeys(filter(None, values)))
    if not distinct:
        return f"I do not know: I cannot see the {name} of {names(found)}."
    if look.has("most|commonest|common"):
        counts = Counter(filter(None, values))
        most = [value for value in counts if counts[value] == max(counts.values())]
        return sentence(f"{listed(most)}: {counts[most[0]]}{' each' * bool(most[1:])}")
    if look.has("how many * each"):
        return sentence(listed(f"{value}: {values.count(value)}" for value in distinct))
    if look.has("how many"):
        return f"{len(distinct)}: {listed(distinct)}."
    if len(found) > 3 and not look.has("each"):
        return sentence(listed(distinct))
    return sentence(listed(map(_quality, found, [name] * len(found), values)))


def _quality(entity: Entity, name: str, value: str | None) -> str:
    edge = measures(entity.attributes).get("edge") if name == "size" else None
    across = f", about {100 * edge:.2g} cm across" if edge else ""
    return f"the {called(entity)} is {'a ' * (name == 'shape')}{value or 'unknown to me'}{across}"


def _weight(look: Look, found: Sequence[Entity]) -> str:
    told = [line for e in found if not weight(e) for line in look.told(e) if " weigh" in line]
    if len(told) == len(found):
        return " ".join(told)
    each = sentence(
        listed(f"the {called(e)} is {w}" for e, w in zip(found, weights(found), strict=True))
    )
    masses = [measures(entity.attributes).get("mass") for entity in found]
    if None in masses:
        return each
    total = sum(filter(None, masses))
    if unit := next((name for name in _UNITS if look.has(name)), ""):
        return f"{total * _UNITS[unit]:.2g} {unit}{' in all' * bool(found[1:])}. {each}"
    if look.has("average"):
        return f"{1000 * total / len(found):.0f} g on average."
    return (
        f"{1000 * total:.0f} g in all." if look.has("total|altogether|together|combined") else each
    )


def _whether(look: Look) -> str:
    if not look.whether or look.has(_EXISTS):
        return ""
    if look.named and look.has("between|far|near|close|touching|side|end, left or, right or"):
        return " ".join(map(look.where, look.named[:2]))
    said = [each.things for each in look.things]
    joints = [each.joint for each in look.things]
    first = 0 if look.pointed else 1 + len(list(_leading(joints[1:])))
    if first == len(said) == 1 and len(said[0].words) > 1 and not look.has("table|bin|pad"):
        said = [replace(said[0], words=said[0].words[:-1]), Things(said[0].words[-1:])]
        joints = ["", ""]
    elif first == len(said) == 1 and said[0].words and said[0].rank in SIDES:
        said, joints = [replace(said[0], rank=""), Things(rank=said[0].rank)], ["", ""]
    meant = look.pointed or [e for each in said[:first] for e in look.find(each)] or look.pool
    if look.has("all|everything") and first == len(said) == 1 and not look.places:
        meant, first = (meant, 1) if look.has("table") else (look.pool, 0)
    look.about = meant
    if "or" in joints[first:]:
        return sentence(f"{'they are' if meant[1:] else 'it is'} {names(meant)}")
    if look.places or look.has("table, all of them, still there|out"):
        done = look.has("all of them") and not look.places
        inside = [e.place in (look.places[0] if look.places else [None]) for e in meant]
        if done:
            left = [entity for entity in look.pool if not entity.place]
            return f"{'No' if left else 'Yes'}. On the table I see {names(left)}."
        lead = "Yes." if all(inside) else "No."
        odd = [e for e, fits in zip(meant, inside, strict=True) if not fits] or meant
        return " ".join([lead, *map(look.where, odd[:5])])
    if not said[first:]:
        return ""
    if (
        look.has("^ is that|this a")
        and not look.pointed
        and said[first:] == [Things(rank=said[-1].rank)]
    ):
        meant = look.about = look.find(said[-1])
        said = [said[0], said[0]]
    ranked = any(each.rank for each in said[first:])
    fits = [look.find(each, None if ranked else meant) for each in said[first:]]
    yes = all(entity in found for found in fits for entity in meant) != (joints[first] == "not")
    weighs = f" It is {weight(meant[0])}." * bool(look.has("heavy|light") and weight(meant[0]))
    return (
        f"{'Yes' if yes else 'No'}. {'They are' if meant[1:] else 'It is'} {names(meant)}.{weighs}"
    )


def _leading(joints: Sequence[str]) -> Sequence[str]:
    return joints[: next((n for n, joint in enumerate(joints) if joint != "and"), len(joints))]


def _which(look: Look) -> str:
    asks = look.has("what|which|many|list|see|there|count|describe|name|where|any~|show|tell")
    if not (asks or look.question.mentions or look.pointed):
        return "I do not know. I know only what is in front of me."
    if look.has("how many * and") and look.groups[1:]:
        counts = zip(look.groups, look.things, strict=False)
        return sentence(
            listed(f"{len(g)} {kind(m.things)}{'s' * (len(g) != 1)}" for g, m in counts)
        )
    found = look.about = look.chosen()
    if not found:
        words = tuple(word for each in look.things for word in each.things.words)
        at = next((each.things.words for each in look.question.mentions if each.is_place), ())
        if look.has("left, still") and not (words or at):
            return "Nothing is left on the table."
        return _none(look, Things(words + look.question.strange, at=at))
    if look.has("at|on the end|ends $") and found[1:]:
        look.about = [found[0], found[-1]]
        return f"At the left end is {names(found[:1])}, and at the right end {names(found[-1:])}."
    ranks = [each.things.rank for each in look.things if each.things.rank]
    if ranks and not look.has("where, how many"):
        felt = f", at {weight(found[0])}" * (ranks[0] in ("heavy", "light"))
        return sentence(f"{names(found)}{', equally' * bool(found[1:])}{felt}")
    particular = look.named and not look.has("how many, count, there")
    if particular and (look.has("where|show|point, which|what bin|place") or len(found) == 1):
        yes = "Yes. " * (look.whether and look.has(_EXISTS))
        describe = (
            look.where if look.has("where|side") and not look.has(_ALL_OF_IT) else look.described
        )
        return yes + " ".join(map(describe, found[:MOST_SEEN]))
    shown = [f"the {called(entity)}{_in_brief(entity, look)}" for entity in found[:MOST_SEEN]]
    shown += [f"{len(found) - MOST_SEEN} more"] * (len(found) > MOST_SEEN)
    number = next((w for w in map(meaning, look.question.words) if w.isdecimal() and w != "1"), "")
    lead = ("No. " if number not in ("", str(len(found))) else "Yes. ") * (
        look.whether and look.has(_EXISTS)
    )
    order = ", from the left" * look.has("left to right, order")
    return f"{lead}I see {len(found)}{order}: {listed(shown)}."


def _in_brief(entity: Entity, look: Look) -> str:
    under = known_things(look.situation).get(relations.resting(look.situation).get(entity.id, ""))
    where = "held" if entity.held else entity.place
    return f" (on the {called(under)})" if under else f" ({spoken(where)})" if where else ""
