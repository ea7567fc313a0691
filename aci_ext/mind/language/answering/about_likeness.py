"""How things compare: more or fewer, larger or heavier, alike or not."""

from collections import Counter
from collections.abc import Sequence

from aci_ext.interfaces.body import Entity
from aci_ext.mind.language.answering.looking import Look, names, sentence, weight, weights
from aci_ext.mind.language.paraphrase import kind, listed
from aci_ext.mind.language.tree import Things
from aci_ext.mind.wording import called, looks

_RANKS = {
    "heavy": "weigh~ * more|most",
    "light": "weigh~ * less|least",
}
_SIDES = {"left": "further|more to? the? left", "right": "further|more to? the? right"}
_MORE = {
    "left": "further left",
    "right": "further right",
    "heavy": "heavier",
    "large": "larger",
    "small": "smaller",
    "light": "lighter",
}


def _ranked(look: Look) -> str:
    said = (
        each.things.rank for each in look.things if each.things.rank in _MORE.keys() - _SIDES.keys()
    )
    implied = next((rank for rank, cues in (_RANKS | _SIDES).items() if look.has(cues)), "")
    if look.question.strange or look.has("than _ grams|g|kg|kilo~|pounds"):
        return ""
    implied = implied or "heavy" * bool(look.pointed and look.has("^ is that|it more than"))
    rank, sides = implied or next(said, ""), look.groups
    if look.has("from * to, in order, by weight|size, rank") and (rank or look.has("weight|size")):
        return _in_order(look, rank or ("heavy" if look.has("weight") else "large"))
    if not rank or not (implied or sides[1:] or look.has("than")):
        return ""
    if look.has("than") and len(sides) == 1:  # "is anything larger than the red cube?"
        look.about = [e for e in look.pool if look.find(Things(rank=rank), [e, *sides[0]]) == [e]]
        return f"I see {names(look.about)} {_MORE[rank]} than {names(sides[0])}."
    among = look.named or look.pool
    most = look.about = look.find(Things(rank=rank), among)
    lead = ("Yes: " if set(map(id, most)) <= set(map(id, sides[0])) else "No: ") if sides else ""
    lead *= look.whether and not look.has("or")
    if len(most) == len(among):
        alike = (
            f"weigh the same, {weights(among)[0]}" if rank in ("heavy", "light") else "are one size"
        )
        return sentence(f"{lead}they {alike}")
    return sentence(f"{lead}{names(most)} {'are' if most[1:] else 'is'} {_MORE[rank]}")


def _in_order(look: Look, rank: str) -> str:
    left, tiers = look.named or look.pool, []
    while left and (first := look.find(Things(rank=rank), left)):
        tiers.append(names(first) + " alike" * bool(first[1:]))
        left = [entity for entity in left if entity not in first]
    return f"The {_MORE[rank]} first: {'; then '.join(tiers)}."


def _counted(look: Look) -> str:
    if not look.has("more|fewer|less, as many") or len(look.groups) < 2:
        return ""
    one, other = map(len, look.groups[:2])
    yes = one == other if look.has("as many") else one > other if look.has("more") else one < other
    lead = ("Yes. " if yes else "No. ") * (look.whether and not look.has("or"))
    pairs = zip((one, other), look.things, strict=False)
    return f"{lead}I see {listed(f'{n} {kind(m.things)}' + 's' * (n != 1) for n, m in pairs)}."


def _values(entities: Sequence[Entity], name: str) -> list[str]:
    return (
        weights(entities)
        if name == "weight"
        else [looks(e.attributes).get(name, "") for e in entities]
    )


def _alike(look: Look) -> str:
    if look.places or not look.has(
        "same|alike|similar|common|differ~|identical|equal|odd|compare|match"
    ):
        return ""
    if look.has("many|what different, most common"):
        return ""
    among = look.about = look.named or look.pool
    cued = {
        "colour": "colour~|color~",
        "size": "size~|height|width",
        "shape": "shape~",
        "weight": "weigh~",
    }
    asked = [name for name, cues in cued.items() if look.has(cues)]
    traits = asked or sorted({name for entity in among for name in looks(entity.attributes)})
    traits += ["weight"] * (not asked and all(map(weight, among)))
    values = {name: _values(among, name) for name in traits}
    shared = [each[0] for each in values.values() if len(set(each)) == 1]
    if look.has("odd"):
        return _odd(among, values)
    if len(among) == 1:
        kin = [e for e in look.pool if all(_values([e], n) == values[n] for n in traits)]
        look.about = [entity for entity in kin if entity is not among[0]]
        return f"I see {names(look.about)} of the same {listed(traits)} as {names(among)}."
    if look.has("any|two, ^ which|what _? _? are|have the? same|alike") and len(among) > 2:
        return _pairs(look, among, traits)
    same = len(shared) == len(traits)
    lead = ("Yes. " if same != look.has("differ~") else "No. ") * look.whether
    differing = [
        f"{name} ({listed(dict.fromkeys(each))})"
        for name, each in values.items()
        if len(set(each)) > 1
    ]
    alike = listed(f"{name} ({each[0]})" for name, each in values.items() if len(set(each)) == 1)
    common = f"they have the same {alike}" * bool(shared)
    apart = f"they differ in {listed(differing)}" * bool(differing)
    return lead + sentence("; ".join(filter(None, (common, apart))))


def _pairs(look: Look, among: Sequence[Entity], traits: Sequence[str]) -> str:
    kinds = list(zip(*(_values(among, name) for name in traits), strict=True))
    sets = [
        [e for e, own in zip(among, kinds, strict=True) if own == k] for k in dict.fromkeys(kinds)
    ]
    alike = [names(each) for each in sets if each[1:]]
    if not alike:
        return f"{'No. ' * look.whether}No two have the same {listed(traits)}."
    return f"{'Yes. ' * look.whether}These have the same {listed(traits)}: {'; '.join(alike)}."


def _odd(among: Sequence[Entity], values: dict[str, list[str]]) -> str:
    for name, each in values.items():
        counts = Counter(each)
        if len(counts) == 2 and len(among) > 2 and (rare := counts.most_common()[-1])[1] == 1:
            return f"The {called(among[each.index(rare[0])])}: no other has that {name}."
    return f"None stands out alone in {listed(values, 'or')}. I see {names(among)}."


HANDLERS = (_ranked, _counted, _alike)
