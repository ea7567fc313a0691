"""What it sees: which, how many, where, what colour, how heavy, and whether."""

import re
from collections.abc import Sequence
from dataclasses import replace

from aci_ext.interfaces.attributes import measures, qualities
from aci_ext.interfaces.body import Entity
from aci_ext.mind.language import relations
from aci_ext.mind.language.grounding import known_things, matching, needs_weighing, places_named
from aci_ext.mind.language.paraphrase import destination, kind, listed, weight_text
from aci_ext.mind.language.text import spelling
from aci_ext.mind.language.tree import TABLE, Question, Things, Where
from aci_ext.mind.language.words import SIDES
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import called, spoken

_MOST_SEEN = 20
_ATTRIBUTES = {
    "colour": " (?:what|which|many|the)(?: different)? colou?rs? ",
    "shape": " (?:what|which|many|the)(?: different)? shapes? (?!is (?:the )?\\w+est )",
    "size": " (?:(?:what|which|the) sizes?|how (?:big|large|small|tall|wide)) ",
    "weight": " (?:how heavy|how much|weighs?|weight) ",
}
_LINK = re.compile(
    r" (next to|beside|under|underneath|beneath|below|on top of|on|left of|right of) "
)
_WHETHER = ("is", "are", "do", "does", "can", "has", "have")


def scene(question: Question, situation: Situation) -> list[str]:
    if not situation.looked:
        return ["I do not know: I am not looking at a table now."]
    line = f" {' '.join(question.words)} "
    link = _LINK.search(line)
    things = [each.things for each in question.mentions if not each.is_place]
    if re.search(" how (?:heavy|big|large|small|light) ", line):
        things = things[1:]
    if (link and link[1].endswith(" of")) or re.search(" (?:is|are|s) left | left on ", line):
        things = [each for each in things if each.words or each.rank not in SIDES]
    if re.search(" (?:holding|your (?:hand|gripper)) ", line):
        held = [entity for entity in situation.entities.values() if entity.held]
        return [f"I am holding {_names(held)}."]
    if re.search(" table (?:clear|empty) ", line):
        left = [entity for entity in situation.entities.values() if not entity.place]
        return [f"{'No' if left else 'Yes'}. On the table I see {_names(left)}."]
    if not things and (answer := _of_places(question, line, situation)):
        return [answer]
    places = [each.things.words for each in question.mentions if each.is_place]
    at = TABLE if re.search(" (?:is|are) left | left on | still out ", line) else ()
    at = places[0] if places and " where " not in line and " which bin " not in line else at
    pool = list(known_things(situation).values())
    if (
        things
        and (" than " in line or " or " in line)
        and (answer := _compare(things, line, situation))
    ):
        return [answer]
    if (
        link
        and things
        and (things[1:] or re.search(f" (?:what|anything) (?:is )?(?:to the )?{link[1]} ", line))
    ):
        anchor = things[-1]
        if anchor.words and not (places and link[1] == "on"):
            pool, things = (
                _around(link[1], matching(anchor, pool, situation), situation),
                things[:-1],
            )
            if not things:
                return [f"I see {_names(pool)} {link[1]} the {kind(anchor)}."]
            if question.words[0] in _WHETHER:
                found = matching(things[0], pool, situation)
                return [
                    f"{'Yes, it is' if found else 'No, it is not'} {link[1]} the {kind(anchor)}."
                ]
    nouns = [each for each in things if each.words]
    if nouns[1:] and " where " in line:
        named = (entity for each in nouns for entity in matching(each, pool, situation))
        return [whereabouts(entity.id, situation) for entity in named] or ["I see neither."]
    if nouns and not places and re.search(" what is (?:inside|in) ", line):
        return [f"I do not know: I cannot see inside the {kind(nouns[0])}."]
    if nouns[1:] and re.search(" (?:between|more|fewer|less|same|alike|common|differ\\w*) ", line):
        return _contrast(nouns[:2], line, situation)
    whether = question.words[0] in _WHETHER and not re.search(" (?:there|see|any\\w*|tell) ", line)
    subject, *rest = things or [Things()]
    subject = replace(subject, words=subject.words + question.strange)
    said = Things(tuple(w for each in rest for w in each.words), at=at)
    said = replace(said, rank=next((each.rank for each in rest if each.rank), ""))
    if whether and not (rest or at or question.unknown) and len(subject.words) > 1:
        subject, said = replace(subject, words=subject.words[:-1]), Things(subject.words[-1:])
    both = replace(said, words=subject.words + said.words, rank=subject.rank or said.rank)
    asked = next((name for name, cue in _ATTRIBUTES.items() if re.search(cue, line)), "")
    weighed = [entity for entity in pool if _weight(entity)]
    if re.search(" (?:heavier|lighter) ", line) and len(weighed) == 2:
        pool = weighed
    by_sight = matching(replace(subject, rank=""), pool, situation, wary=needs_weighing(both))
    told = any(situation.told.get(e.id, frozenset()) & set(both.words) for e in by_sight)
    if needs_weighing(both) and not told and (unweighed := [e for e in by_sight if not _weight(e)]):
        return [_unweighed(unweighed)]
    if same := re.search(" same (colour|size|shape|weight) ", line):
        return _alike(same[1], matching(both, pool, situation), line)
    if whether and (meant := matching(subject, pool, situation)) and (rest or at or said.words):
        yes = all(entity in matching(said, pool, situation) for entity in meant)
        placed = at or " table " in line
        facts = [whereabouts(e.id, situation) for e in meant[:3]] if placed else []
        return ["Yes." if yes else "No.", *(facts or [f"I see {_names(meant)}."])]
    if " not " in line and things:
        both = replace(subject if rest else Things(), without=(things[-1],), at=at)
    found = matching(both, pool, situation)
    if not found:
        lead = "No. " * (question.words[0] in _WHETHER)
        shut = [
            name
            for name in relations.shut_places(situation)
            if not at or name in places_named(at, situation)
        ]
        unseen = f", but I cannot see into {listed(f'the {spoken(name)}' for name in shut)}"
        return [f"{lead * (not shut)}I see no {kind(both)}{unseen * bool(shut)}."]
    if asked:
        return [_attribute(asked, found, line)]
    if question.unknown and (whether or question.words[0] in ("who", "whose", "whom", "would")):
        return [f"I do not know. All that I can tell is that I see {_names(found)}."]
    if re.search(" (?:where|which bin|show|about) ", line) and things:
        return [whereabouts(entity.id, situation) for entity in found[:_MOST_SEEN]]
    found.sort(key=lambda entity: -(entity.position or (0, 0))[1])
    shown = [f"the {called(e)}{_in_brief(e, situation)}" for e in found[:_MOST_SEEN]]
    shown += [f"{len(found) - _MOST_SEEN} more"] * (len(found) > _MOST_SEEN)
    if both.rank:
        return [
            f"{_names(found).capitalize()}{', equally, as far as I can tell' * bool(found[1:])}."
        ]
    yes = question.words[0] in _WHETHER and not re.search(" (?:what|which|how|count) ", line)
    return [f"{'Yes. ' * yes}I see {len(found)}: {listed(shown)}."]


def whereabouts(name: str, situation: Situation) -> str:
    things = known_things(situation)
    entity, under = things[name], things.get(relations.resting(situation).get(name, ""))
    row = _row(situation)
    if entity.held:
        where = "in my hand"
    elif under:
        where = f"on the {called(under)}"
    elif entity.place:
        where = destination(Where("named", (spelling(entity.place),)))
    elif entity in row[1:]:
        where = f"on the table, right of the {called(row[row.index(entity) - 1])}"
    else:
        where = (
            f"on the table{', furthest left' * bool(entity in row and row[1:])}"
            if situation.places
            else "in view"
        )
    return f"The {called(entity)} {'is' if name in situation.entities else 'was last'} {where}."


def _of_places(question: Question, line: str, situation: Situation) -> str:
    named = [places_named(each.things.words, situation) for each in question.mentions]
    if not named or re.search(
        " (?:what is|what are|anything|is there|are there) (?:in|on|inside) ", line
    ):
        return ""
    if not named[0]:
        return f"I know no {' '.join(question.mentions[0].things.words)}."
    names, shut = [f"the {spoken(name)}" for name in named[0]], relations.shut_places(situation)
    if state := re.search(" (open|shut|closed|locked|empty|full) ", line):
        facts, truths = [], []
        for place, name in zip(named[0], names, strict=True):
            inside = [e for e in known_things(situation).values() if e.place == place]
            if state[1] in ("empty", "full"):
                unseen = place in shut and not inside
                facts.append(
                    f"{name} {'is shut, so I cannot tell' if unseen else f'holds {_names(inside)}'}"
                )
                truths.append(
                    None
                    if unseen or (inside and state[1] == "full")
                    else (state[1] == "empty") != bool(inside)
                )
            else:
                facts.append(f"{name} is {'shut' if place in shut else 'open'}")
                truths.append(
                    None if state[1] == "locked" else (state[1] == "open") != (place in shut)
                )
        sure = question.words[0] in _WHETHER and None not in truths
        lead = ("Yes: " if (any if " any " in line else all)(truths) else "No: ") * sure
        return (lead + listed(facts)).capitalize() + "."
    if re.search(" colou?rs? ", line):
        colours = (situation.places[name].attributes.get("colour") for name in named[0])
        return (
            listed(
                f"{n} is {c or 'of no colour that I have seen'}"
                for n, c in zip(names, colours, strict=True)
            ).capitalize()
            + "."
        )
    if re.search(" (?:in|on|inside) ", line) and " how many bins " not in line:
        return ""
    if question.unknown:
        return f"I do not know that of {listed(names)}."
    if re.search(" (?:most|fullest|fewest) ", line):
        held = [[e for e in known_things(situation).values() if e.place == n] for n in named[0]]
        return (
            listed(f"{n} holds {len(h)}" for n, h in zip(names, held, strict=True)).capitalize()
            + "."
        )
    if not re.search(" (?:many|count) ", line):
        final = situation.places[named[0][0]].final
        use = "What goes in stays there" if final else "What is put there can be taken again"
        return f"I know {listed(names)}. {use}."
    return f"There {'are' if names[1:] else 'is'} {len(names)}: {listed(names)}."


def _around(link: str, anchors: Sequence[Entity], situation: Situation) -> list[Entity]:
    row, pool = _row(situation), known_things(situation).values()
    at = [row.index(each) for each in anchors if each in row]
    if link in ("left of", "right of"):
        return [] if not at else row[: min(at)] if link == "left of" else row[max(at) + 1 :]
    held = [e for e in pool if any(relations.holds(link, (e.id, a.id), situation) for a in anchors)]
    neighbours = [e for n, e in enumerate(row) if n - 1 in at or n + 1 in at]
    return held or (neighbours if link in ("next to", "beside") else [])


def _alike(name: str, found: Sequence[Entity], line: str) -> list[str]:
    values = [_weight(e) if name == "weight" else e.attributes.get(name) for e in found]
    if name == "weight" and not all(values):
        return [_unweighed([entity for entity in found if not _weight(entity)])]
    lead = ["No." if len(set(values)) > 1 else "Yes."] if values[1:] and all(values) else []
    return [*lead, _attribute(name, found, line)]


def _contrast(pair: Sequence[Things], line: str, situation: Situation) -> list[str]:
    sides = [matching(each, known_things(situation).values(), situation) for each in pair]
    row = _row(situation)
    at = sorted(row.index(side[0]) for side in sides if side and side[0] in row)
    if " between " in line and " difference " not in line and at[1:]:
        return [f"Between them I see {_names(row[at[0] + 1 : at[1]])}."]
    if re.search(" (?:more|fewer|less) ", line):
        counts = (
            f"{len(side)} of the {kind(each)}s" for each, side in zip(pair, sides, strict=True)
        )
        return [f"I see {listed(counts)}."]
    return [f"One is {_names(sides[0])}, and the other is {_names(sides[1])}."]


def _compare(things: Sequence[Things], line: str, situation: Situation) -> str:
    rank = next((each.rank for each in things if each.rank), "")
    pool = known_things(situation).values()
    sides = [matching(replace(t, rank=""), pool, situation) for t in things if t.words]
    if not rank or not sides or not all(sides) or len(sides) < 1 + (" or " in line):
        return ""
    pair = [entity for side in sides for entity in side] if sides[1:] else list(pool)
    if needs_weighing(Things(rank=rank)) and (unweighed := [e for e in pair if not _weight(e)]):
        return _unweighed(unweighed)
    most = matching(Things(rank=rank), pair, situation)
    lead = (
        ("Yes: " if most == sides[0] else "No: ")
        if line.startswith((" is ", " are ")) and " than " in line
        else ""
    )
    more = {"heavy": "heavier", "large": "larger"}.get(rank, f"{rank}er")
    text = (
        "they are alike in that"
        if len(most) == len(pair)
        else f"{_names(most)} {'are' if most[1:] else 'is'} {more}"
    )
    return f"{lead}{text}.".capitalize()


def _attribute(name: str, found: Sequence[Entity], line: str) -> str:
    values = [_weight(e) if name == "weight" else qualities(e.attributes).get(name) for e in found]
    if not any(values):
        unseen = f"I do not know: I cannot see the {name} of {_names(found)}."
        return _unweighed(found) if name == "weight" else unseen
    masses = [measures(entity.attributes).get("mass") for entity in found]
    if name == "weight" and " total " in line:
        missing = [entity for entity, mass in zip(found, masses, strict=True) if mass is None]
        return _unweighed(missing) if missing else f"{1000 * sum(filter(None, masses)):.0f} g."
    distinct = list(dict.fromkeys(filter(None, values)))
    if " how many " in line:
        return f"{len(distinct)}: {listed(distinct)}."
    if len(found) > 3 and name != "weight":
        return f"{listed(distinct).capitalize()}."
    each = (
        f"the {called(e)} is {'a ' * (name == 'shape')}{v or 'unknown to me'}"
        for e, v in zip(found, values, strict=True)
    )
    return f"{listed(each).capitalize()}."


def _unweighed(entities: Sequence[Entity]) -> str:
    names = "them all" if entities[2:] else _names(entities)
    return f"I do not know: I have not weighed {names}. Ask me to, and I will."


def _weight(entity: Entity) -> str:
    return weight_text(entity.attributes, measures(entity.attributes).get("mass"))


def _row(situation: Situation) -> list[Entity]:
    """What is loose on the table, from the left. The robot's left is +y."""
    loose = (e for e in situation.entities.values() if e.position and not (e.place or e.held))
    return sorted(loose, key=lambda entity: -(entity.position or (0, 0))[1])


def _names(entities: Sequence[Entity]) -> str:
    return listed(f"the {called(entity)}" for entity in entities[:_MOST_SEEN])


def _in_brief(entity: Entity, situation: Situation) -> str:
    under = known_things(situation).get(relations.resting(situation).get(entity.id, ""))
    on_a_table = entity.position or not entity.types  # an abstract world may have no table
    where = "held" if entity.held else entity.place or ("table" if on_a_table else "")
    return f" (on the {called(under)})" if under else where and f" ({spoken(where)})"
