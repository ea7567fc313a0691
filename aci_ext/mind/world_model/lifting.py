"""From a state and an action's arguments to the atoms that hold of them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations, product

from aci_ext.interfaces.body import Fact
from aci_ext.mind.world_model.atoms import (
    EQUAL,
    IS,
    MORE,
    OTHER,
    SAME,
    SOME,
    TYPE,
    Atom,
    View,
)
from aci_ext.mind.world_model.deeds import places_done_to
from aci_ext.mind.world_model.state import (
    ATTRIBUTE,
    ENTITY,
    LASTING,
    NAME,
    NUMBER,
    UNSEEN,
    WorldState,
)

Args = tuple[str, ...]  # terms
Signature = frozenset[Atom]  # what holds of one other thing, which is called OTHER in it
_Facts = frozenset[Fact]
_FEW_ATTRIBUTES = 4  # with more, a thing is not described by each pair of them
_UNTYPED = ("entity",)


def direct_view(state: WorldState, args: Args) -> View:
    """What holds of the arguments alone, and of lasting names."""
    about, things = state.about, state.things
    own = tuple([about.get(term, frozenset()) for term in args])
    return _direct(args, tuple([things.get(term, ()) for term in args]), own, about[LASTING])


def view_of(state: WorldState, args: Args) -> View:
    direct = direct_view(state, args)
    kinds = set(filter(_counts, others(state, args).values()))
    deeds = [
        (SOME, (did, OTHER), (attribute, OTHER, value))
        for did, attributes in places_done_to(state)
        for attribute, _, value in attributes
    ]
    return View(direct.atoms.union(deeds, *map(_quantified, kinds))) if kinds or deeds else direct


def liftings(state: WorldState, args: Args) -> dict[Fact, list[Atom]]:
    """Each fact that names no other entity, and the atoms that it makes true."""
    facts = state.about[LASTING].union(*(state.about.get(term, ()) for term in args))
    names = _names(args)
    return {fact: atoms for fact in facts if (atoms := _lifted(fact, names))}


def others(state: WorldState, args: Args) -> dict[str, Signature]:
    """Each entity that is no argument."""
    about, found = state.about, {}
    own = tuple([_values(term, about.get(term, frozenset())) for term in args])
    linked = {term for arg in args for fact in about.get(arg, ()) for term in fact[1:]}
    for term, types in state.things.items():
        if term[0] == ENTITY and term not in args:
            signature = _signature(term, types, about[term], args if term in linked else ())
            found[term] = signature | _alike(own, _values(term, about[term]))
    return found


@lru_cache(maxsize=1 << 15)
def _direct(
    args: Args, types: tuple[tuple[str, ...], ...], own: tuple[_Facts, ...], lasting: _Facts
) -> View:
    names, atoms = _names(args), []
    for fact in lasting.union(*own):
        atoms += _lifted(fact, names)
    values = [dict(_values(term, facts)) for term, facts in zip(args, own, strict=True)]
    for index, term in enumerate(args):
        atoms += [(TYPE, f"?{index}", NAME + name) for name in types[index]]
        if term[0] == NAME:
            atoms.append((IS, f"?{index}", term))
    for first, second in combinations(range(len(args)), 2):
        if args[first] == args[second]:
            atoms.append((EQUAL, f"?{first}", f"?{second}"))
        if values[first]:
            atoms += _compared(f"?{first}", values[first], f"?{second}", values[second])
    return _shared(frozenset(atoms))


@lru_cache(maxsize=1 << 14)
def _shared(atoms: frozenset[Atom]) -> View:
    """Equal views are mostly one object, which a dictionary finds without comparing atoms."""
    return View(atoms)


def _names(args: Args) -> dict[str, list[str]]:
    """What each argument may be called. A place keeps its own name too."""
    names: dict[str, list[str]] = {term: [term] * (term[0] == NAME) for term in args}
    for index, term in enumerate(args):
        names[term].append(f"?{index}")
    return names


def _lifted(fact: Fact, names: Mapping[str, list[str]]) -> list[Atom]:
    choices = []
    for term in fact[1:]:
        if term in names:
            choices.append(names[term])
        elif term[0] == ENTITY:
            return []
        else:
            choices.append([term])
    if fact[0].startswith(ATTRIBUTE):
        choices[1] = [fact[2]]
    return list(product(fact[:1], *choices))


@lru_cache(maxsize=1 << 14)
def _values(term: str, facts: _Facts) -> tuple[tuple[str, str], ...]:
    """(predicate, value) for each fact that gives the thing a name or a number."""
    valued = (fact for fact in facts if len(fact) == 3 and fact[2][0] != ENTITY)
    return tuple(sorted((fact[0], fact[2]) for fact in valued if fact[1] == term))


def _compared(
    one: str, ours: Mapping[str, str], other: str, theirs: Mapping[str, str]
) -> Iterator[Atom]:
    for predicate in ours.keys() & theirs.keys():
        mine, yours = ours[predicate], theirs[predicate]
        if mine == yours:
            yield (SAME, predicate, one, other)
        elif mine[0] == yours[0] == NUMBER:
            more = float(mine[1:]) > float(yours[1:])
            yield (MORE, predicate, *((one, other) if more else (other, one)))


def _alike(
    own: tuple[tuple[tuple[str, str], ...], ...], theirs: tuple[tuple[str, str], ...]
) -> set[Atom]:
    return {
        atom
        for index, ours in enumerate(own if theirs else ())
        for atom in _compared(f"?{index}", dict(ours), OTHER, dict(theirs))
        if atom[1].startswith(ATTRIBUTE) or atom[0] == MORE
    }


@lru_cache(maxsize=1 << 14)
def _signature(term: str, types: tuple[str, ...], facts: _Facts, args: Args) -> Signature:
    names = _names(args) | {term: [OTHER]}
    atoms = [atom for fact in facts for atom in _lifted(fact, names)]
    return frozenset(atoms + [(TYPE, OTHER, NAME + name) for name in types if types != _UNTYPED])


@lru_cache(maxsize=1 << 12)
def _counts(signature: Signature) -> bool:
    """An untyped thing is a condition only while a fact ties it down."""
    return any(atom[0] == TYPE or _ties(atom) for atom in signature)


@lru_cache(maxsize=1 << 12)
def _quantified(signature: Signature) -> frozenset[Atom]:
    atoms = sorted(atom for atom in signature if atom[0] != UNSEEN)
    qualities = [atom for atom in atoms if atom[0] != TYPE and not _ties(atom)]
    few = len(qualities) <= _FEW_ATTRIBUTES
    pairs = [
        (SOME, one, other)
        for tie in (atoms if few else [atom for atom in atoms if atom not in qualities])
        for one, other in (sorted((tie, atom)) for atom in atoms if atom != tie)
        if (one[0], other[0]) != (TYPE, TYPE)
    ]
    alone = [atom for atom in atoms if atom[0] != TYPE and (few or atom not in qualities)]
    some = pairs + [(SOME, atom) for atom in alone]
    # Or the atom would hold of a loose thing too, which no view shows.
    typed = any(atom[0] == TYPE for atom in atoms)
    return frozenset(each for each in some if typed or any(map(_ties, each[1:])))


def _ties(atom: Atom) -> bool:
    return not atom[0].startswith(ATTRIBUTE) and atom[0] not in (TYPE, SAME, MORE)
