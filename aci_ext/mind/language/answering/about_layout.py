"""How things lie among one another, and what the places are and hold."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

from aci_ext.interfaces.body import Entity
from aci_ext.mind.language import relations
from aci_ext.mind.language.answering.looking import Look, names, place_names, sentence
from aci_ext.mind.language.cues import cue
from aci_ext.mind.language.paraphrase import listed
from aci_ext.mind.wording import called, spoken

Point = tuple[float, float]

_LINKS = (
    "next to, beside, touching, under, underneath, beneath, below, above, on top of, left of,"
    "right of, behind, in front of, on"
)
_NEAR, _FAR = "closest|nearest|closer|nearer", "furthest|farthest|further|farther"


def _points(look: Look) -> dict[str, Point]:
    """By the words for each thing and place that has a position."""
    extents = {name: place.extent for name, place in look.situation.places.items()}
    points = {
        f"the {spoken(name)}": ((box.low[0] + box.high[0]) / 2, (box.low[1] + box.high[1]) / 2)
        for name, box in extents.items()
        if box
    }
    return points | {names([e]): e.position[:2] for e in look.pool if e.position}


def _distance(look: Look) -> str:
    sided = look.has(f"{_FAR} to|on? the? left|right")
    if sided or not look.has(f"{_NEAR}|{_FAR}|distance, how far|close"):
        return ""
    if look.has(f"{_NEAR}|{_FAR}|far|close to|from me|us"):
        return "I do not know: I cannot see where you are."
    points = _points(look)
    placed = [names([entity]) for entity in look.named or look.pool if entity.position]
    if look.has("which two, which * apart|together") and placed[1:]:
        pairs = {(a, b): dist(points[a], points[b]) for a, b in combinations(placed, 2)}
        pair = (max if look.has(_FAR) else min)(pairs, key=lambda each: pairs[each])
        return sentence(f"{listed(pair)}, about {100 * pairs[pair]:.0f} cm apart")
    said = [[names([e]) for e in group] for group in look.groups]
    said += [[place_names([name]) for name in group] for group in look.places]
    if look.has("^ which|what bin|bins|place"):
        said.sort(key=lambda group: len(group) < 2)
    if look.has("to|from you|yourself") or not said:
        points["me"], said = (0.0, 0.0), [*said, ["me"]]
    *among, anchors = said
    rivals = [name for group in among for name in group] or [names([e]) for e in look.pool]
    if not (anchors and {anchors[0], *rivals} <= points.keys()):
        return "I do not know: I cannot tell where they all are."
    gaps = {n: dist(points[n], points[anchors[0]]) for n in rivals if n != anchors[0]}
    if not gaps:
        return ""
    name = (max if look.has(_FAR) else min)(gaps, key=lambda name: gaps[name])
    joint = "," if gaps.keys() - {name} else " is"
    return sentence(f"{name}{joint} about {100 * gaps[name]:.0f} cm from {anchors[0]}")


def _pile(look: Look) -> str:
    if (
        not look.has("tower|stack|pile|stacked, on top $, at|on the top|bottom $")
        or look.groups[1:]
    ):
        return ""
    under, things = relations.resting(look.situation), {e.id: e for e in look.pool}
    piles = []
    for top in sorted(under.keys() - under.values()):
        pile = [top]
        while pile[-1] in under and under[pile[-1]] not in pile:
            pile.append(under[pile[-1]])
        if not look.groups or any(entity.id in pile for entity in look.named):
            piles.append([things[name] for name in pile if name in things])
    if not piles:
        return "" if look.groups else "Nothing is stacked on anything."
    look.about = [piles[0][-1 if look.has("bottom") else 0]]
    chains = (", which is on ".join(names([each]) for each in pile) for pile in piles)
    told = (
        f"{c.replace(', which', '', 1)}: {len(p)} high" for c, p in zip(chains, piles, strict=True)
    )
    yes = any(entity in look.about for entity in look.named)
    return ("Yes. " if yes else "No. ") * bool(
        look.whether and look.groups and look.has("top|bottom")
    ) + " ".join(map(sentence, told))


def _between(look: Look) -> str:
    if (
        not look.has("between|relative|relation|compared, left or right, right or left")
        or len(look.groups) < 2
    ):
        return ""
    row = relations.row(look.situation)
    one, other = (group[0] if group else None for group in look.groups[-2:])
    if one not in row or other not in row or one is None or other is None:
        return " ".join(map(look.where, look.named))
    first, last = sorted((row.index(one), row.index(other)))
    if not look.has("between"):
        side = "left" if row[first] is one else "right"
        return f"The {called(one)} is to the {side} of the {called(other)}."
    look.about = row[first + 1 : last]
    yes = look.groups[2:] and all(entity in look.about for entity in look.groups[0])
    lead = ("Yes. " if yes or (look.about and not look.groups[2:]) else "No. ") * look.whether
    return f"{lead}Between them I see {names(look.about)}."


def _linked(look: Look) -> str:
    link = cue(_LINKS).search(look.question.line.replace(" on the left of ", " left of "))
    if not (link and look.groups) or look.has("in front of you|me"):
        return ""
    if link == "on" and (
        look.places or look.has("on the table|left|right|far|end, which|what side")
    ):
        return ""
    ends = look.has(f"{link} it|them|that")
    *subjects, anchors = look.groups[::-1] if ends and look.pointed else look.groups
    if look.has("each other") and anchors[1:]:
        subjects, anchors = [anchors[:1]], anchors[1:]
    if not (subjects or look.has(f"what|which|anything|something|many * {link}")):
        return ""
    if not subjects and look.has(f"{link} $"):  # "what is the red cube on?"
        link = {"on": "under", "on top of": "under", "under": "on"}.get(link, link)
    there = relations.around(link, anchors, look.situation)
    if link.endswith("t of") and look.has("immediately|directly|just, ^ what is right|left of"):
        there = there[-1:] if link == "left of" else there[:1]
    if subjects and look.whether:
        yes = any(entity in there for entity in subjects[0])
        return "Yes, it is." if yes else f"No. {look.where(subjects[0][0])}" if subjects[0] else ""
    look.about = [entity for entity in there if not subjects or entity in subjects[0]]
    count = f"{len(look.about)}. " * look.has("how many")
    return f"{count}I see {names(look.about)} {link} {names(anchors)}."


def _places(look: Look) -> str:
    if look.has("table * clear|empty"):
        left = [entity for entity in look.pool if not entity.place]
        return f"{'No' if left else 'Yes'}. On the table I see {names(left)}."
    if look.has("where * put things, where can * put|go, what|which places") and not look.places:
        return f"I can put things in or on {place_names(list(look.situation.places))}."
    if look.has("how many * fit|hold"):
        return "I do not know how many would fit; I find out by trying."
    if not look.places or (look.groups and not look.has("room|space|fit")):
        return ""
    if not look.places[0]:
        return f"I know no {' '.join(look.question.mentions[0].things.words)}."
    places = list(dict.fromkeys(name for group in look.places for name in group))
    if look.has(
        "empty|full|free|room|space|fit|most|fullest|fewest|each|contents, in use,"
        "^ what is in the bins, ^ which bin~ has|have|contain~, is|are * clear"
    ):
        return _holdings(look, places)
    if look.has("open|shut|closed|locked"):
        shut = [name in relations.shut_places(look.situation) for name in places]
        sure = look.whether and not look.has("locked")
        truths = [each != look.has("open") for each in shut]
        facts = (
            f"{place_names([n])} is {'shut' if s else 'open'}"
            for n, s in zip(places, shut, strict=True)
        )
        return sentence(_verdict(look, truths) * sure + listed(facts))
    if look.has("colour~|color~") and not look.has("in|on|inside"):
        colours = (look.situation.places[name].attributes.get("colour") for name in places)
        if not any(look.situation.places[name].attributes.get("colour") for name in places):
            return f"I do not know: I see no particular colour in {place_names(places)}."
        unseen = "plain"
        return sentence(
            listed(
                f"{place_names([n])} is {c or unseen}" for n, c in zip(places, colours, strict=True)
            )
        )
    if look.has("in|on|inside") and not look.has("many bins|places, ^ which bin is on"):
        return ""
    if look.has("many|count"):
        return f"There {'are' if places[1:] else 'is'} {len(places)}: {place_names(places)}."
    ranked = any(each.things.rank for each in look.things)
    if look.has("where|which|called") and not (ranked or look.question.unknown):
        return " ".join(_site(look, name) for name in places)
    if look.has("your left|right"):
        return "Left and right are mine, as I face the table. " + _site(look, places[0])
    lead = "I do not know that. " * bool(ranked or look.question.unknown or look.has("how|why"))
    bins = [name for name in places if look.situation.places[name].final]
    others = [name for name in places if name not in bins]
    uses = [f"I can put things in {place_names(bins)}, and what goes in stays there."] * bool(bins)
    uses += [f"I can put things on {place_names(others)}, and take them off again."] * bool(others)
    return lead + " ".join(uses)


def _holdings(look: Look, places: Sequence[str]) -> str:
    shut = relations.shut_places(look.situation)
    held: dict[str, list[Entity]] = {n: [e for e in look.pool if e.place == n] for n in places}
    unseen = {name for name in places if name in shut and not held[name]}
    contents = {name: f"holds {names(held[name])}" for name in places}
    contents |= dict.fromkeys(unseen, "is shut, so I cannot tell")
    facts = (f"{place_names([name])} {text}" for name, text in contents.items())
    empty, lead = [not held[name] for name in places], ""
    if look.has("^ which|what * empty") and not unseen:
        lead = f"{place_names([n for n in places if not held[n]])}. In all, "
    elif look.whether and not unseen and (look.has("empty|free|clear") or all(empty)):
        lead = _verdict(look, [each != look.has("full|use") for each in empty])
    return sentence(lead + listed(facts))


def _verdict(look: Look, truths: Sequence[bool]) -> str:
    return "Yes: " if (any if look.has("any") else all)(truths) else "No: "


def _site(look: Look, place: str) -> str:
    name = place_names([place])
    if (point := _points(look).get(name)) is None:
        return f"I know {name}, but not where it is."
    side = f"{abs(100 * point[1]):.0f} cm to my {'left' if point[1] > 0 else 'right'}"
    side = "straight ahead" if side.startswith("0 ") else side
    return sentence(f"{name} is about {100 * point[0]:.0f} cm in front of me, and {side}")


HANDLERS = (_distance, _between, _pile, _linked, _places)
