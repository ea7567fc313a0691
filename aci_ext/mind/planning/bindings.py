"""The arguments that are worth thinking about for a skill: all of them, or the best connected.

Skills act on things that facts tie together. So where there are too many choices to list, a beam
grows the tuples among which the most facts hold, and then shuffles the best.
"""

from collections import Counter
from functools import lru_cache
from itertools import islice, product
from math import prod

from aci_ext.interfaces.body import Fact
from aci_ext.mind.world_model.lifting import Args
from aci_ext.mind.world_model.state import ENTITY, WorldState

_ALL = 64  # choices up to which every one is listed
_WIDTHS = (20, 8, 5)  # of the beam, by how many arguments repeat an earlier one
_ALIKE = 3  # tuples with the same facts that the beam keeps: they may differ in what comes next
_SHUFFLED = 2
_ORDERS = 256
_About = tuple[tuple[str, frozenset[Fact]], ...]


def bindings(state: WorldState, domains: tuple[tuple[str, ...], ...]) -> tuple[Args, ...]:
    if prod(map(len, domains)) <= _ALL:
        return _every(domains)
    terms = dict.fromkeys(term for domain in domains for term in domain)
    return _connected(domains, tuple([(term, state.about[term]) for term in terms]))


def cost(domains: tuple[tuple[str, ...], ...]) -> int:
    """In the planner's units."""
    return 5 if prod(map(len, domains)) <= _ALL else 600 * len(domains)


@lru_cache(maxsize=256)
def _every(domains: tuple[tuple[str, ...], ...]) -> tuple[Args, ...]:
    return tuple(product(*domains))


@lru_cache(maxsize=4096)
def _connected(domains: tuple[tuple[str, ...], ...], about: _About) -> tuple[Args, ...]:
    things = dict(about)
    links = {term: _links(term, facts, frozenset(things)) for term, facts in about}
    rarity = Counter(fact[0] for _, facts in about for fact in facts)
    own = {t: sum(sorted(1 / rarity[fact[0]] for fact in facts)) for t, facts in about}
    near = {t: max((own[o] for _, others in links[t][1] for o in others), default=0) for t in links}
    # Less than one fact's worth: it only breaks ties, towards where rare things are the case.
    draw = {term: 0.02 * min(own[term] + near[term] / 2, 4.0) for term in links}

    order = sorted(range(len(domains)), key=lambda position: len(domains[position]))
    beam: list[tuple[float, Args, object]] = [(0.0, (), ())]
    for position in order:
        grown: list[tuple[float, Args, object]] = []
        for score, chosen, pattern in beam:
            gains = _gains(chosen, links)
            for term in domains[position]:
                if term in chosen:
                    grown.append((score, (*chosen, term), (pattern, chosen.index(term))))
                else:
                    alone, tied = links[term][0], gains.get(term, ())
                    gain = len(alone) + len(tied) + draw[term]
                    grown.append((score + gain, (*chosen, term), (pattern, alone, frozenset(tied))))
        beam = _diverse(grown, 1 if position == order[-1] else _ALIKE)

    found = [tuple(chosen[order.index(n)] for n in range(len(order))) for _, chosen, _ in beam]
    sets = list(dict.fromkeys(map(frozenset, found)))
    sizes = range(len(domains), len(domains) - len(_WIDTHS), -1)
    for members in [m for size in sizes for m in [s for s in sets if len(s) == size][:_SHUFFLED]]:
        choices = product(*([term for term in domain if term in members] for domain in domains))
        found += [args for args in islice(choices, _ORDERS) if len(set(args)) == len(members)]
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=1 << 14)
def _links(
    term: str, facts: frozenset[Fact], things: frozenset[str]
) -> tuple[frozenset[Fact], list[tuple[Fact, frozenset[str]]]]:
    """Its facts that name no other entity, without its name; and the rest, with those others."""
    alone, shared = [], []
    for fact in facts:
        others = frozenset(each for each in fact[1:] if each != term and each[0] == ENTITY)
        if not others:
            alone.append(tuple("" if each == term else each for each in fact))
        elif others <= things:
            shared.append((fact, others))
    return frozenset(alone), shared


def _gains(
    chosen: Args, links: dict[str, tuple[frozenset[Fact], list[tuple[Fact, frozenset[str]]]]]
) -> dict[str, set[tuple[object, ...]]]:
    """For each thing, the facts that it would complete."""
    gains: dict[str, set[tuple[object, ...]]] = {}
    places = {term: index for index, term in enumerate(chosen)}
    members = frozenset(chosen)
    for term in members:
        for fact, others in links[term][1]:
            if len(new := others - members) == 1:
                (thing,) = new
                lifted = tuple([-1 if each == thing else places.get(each, each) for each in fact])
                gains.setdefault(thing, set()).add(lifted)
    return gains


def _diverse(
    grown: list[tuple[float, Args, object]], alike: int
) -> list[tuple[float, Args, object]]:
    numbers: dict[object, int] = {}
    counts: Counter[int] = Counter()
    kept: list[tuple[float, Args, object]] = []
    room = dict(enumerate(_WIDTHS))
    for score, chosen, pattern in sorted(grown, key=lambda entry: -entry[0]):
        repeats = len(chosen) - len(set(chosen))
        if room.get(repeats):
            number = numbers.setdefault(pattern, len(numbers))
            counts[number] += 1
            if counts[number] <= alike:
                kept.append((score, chosen, number))
                room[repeats] -= 1
    return kept
