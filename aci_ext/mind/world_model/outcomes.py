"""What a skill changes: the few distinct outcomes that account for all of its transitions.

An effect may be hidden, when its fact was already so, or ambiguous, when one thing fills two
arguments. So an outcome keeps every reading that is still possible, and two transitions have the
same outcome if some reading fits both.
"""

from dataclasses import dataclass, field
from functools import cached_property
from math import isclose

from aci_ext.interfaces.body import Fact
from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import (
    ANY,
    DERIVED,
    OTHER,
    TYPE,
    Atom,
    family_of,
    is_measure,
    kind_of,
)
from aci_ext.mind.world_model.lifting import Args, Signature, liftings, others
from aci_ext.mind.world_model.operators import Effects, SideEffect
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.state import NAME, NUMBER, WorldState

Readings = frozenset[Atom]  # the atoms that one fact may have been
_MOST_BYSTANDERS = 100
_NOISE = 0.15


@dataclass(frozen=True)
class Outcome:
    added: frozenset[Readings]
    deleted: frozenset[Readings]
    true_after: frozenset[Atom]  # every time
    kept: frozenset[Readings]  # facts that were true afterwards at least once
    # For each change to a thing that is no argument, what all such things had in common.
    elsewhere: dict[tuple[Atom, bool], Signature] = field(default_factory=dict)
    bystanders: tuple[tuple[Signature, Signature], ...] = ()  # other things, before and after

    @classmethod
    def between(cls, before: WorldState, after: WorldState, args: Args) -> "Outcome":
        was, now = _readings(before, args), _readings(after, args)
        steady = _steady(was.keys() ^ now.keys())
        then, later = others(before, args), others(after, args)
        pairs = {(then[term], later.get(term, frozenset())) for term in then}
        elsewhere: dict[tuple[Atom, bool], Signature] = {}
        for earlier, latest in pairs:
            for atom in earlier ^ latest:
                if atom[0] not in DERIVED and not is_measure(atom) and _is_general(atom, args):
                    key = (atom, atom in latest)
                    elsewhere[key] = elsewhere.get(key, earlier) & earlier
        return cls(
            added=frozenset(now[fact] for fact in now.keys() - was.keys() - steady),
            deleted=frozenset(was[fact] for fact in was.keys() - now.keys() - steady),
            true_after=frozenset(
                atom for atoms in now.values() for atom in atoms if atom[-1] != ANY
            ),
            kept=frozenset(now.values()),
            elsewhere=elsewhere,
            bystanders=tuple(sorted(pairs, key=lambda pair: (sorted(pair[0]), sorted(pair[1])))),
        )

    @property
    def changes(self) -> bool:
        return bool(self.added or self.deleted or self.elsewhere)

    def has_spared(self, tie: Atom) -> bool:
        """Whether that has ever held of another thing both before and after."""
        return any(tie in before and tie in after for before, after in self.bystanders)

    def joined(self, other: "Outcome") -> "Outcome | None":
        """The one outcome that both may be; None if there is none."""
        for ours, theirs in ((self, other), (other, self)):
            if any(map(theirs.true_after.isdisjoint, ours.added)):
                return None
        elsewhere = other.elsewhere | {
            key: common & other.elsewhere.get(key, common) for key, common in self.elsewhere.items()
        }
        both = Outcome(
            self.added | other.added,
            self.deleted | other.deleted,
            self.true_after & other.true_after,
            self.kept | other.kept,
            elsewhere,
            tuple(dict.fromkeys(self.bystanders + other.bystanders))[-_MOST_BYSTANDERS:],
        )
        possible = all(readings & both.true_after for readings in both.added)
        possible = possible and all(readings - both._spared for readings in both.deleted)
        reached = (
            common <= passed for k, common in elsewhere.items() for passed in both._passed(k)
        )
        return both if possible and not any(reached) else None

    @cached_property
    def effects(self) -> Effects:
        deletes = {atom for atoms in self._deletes for atom in atoms}
        sides = tuple(
            SideEffect(*key, self._selector(key, common))
            for key, common in sorted(self.elsewhere.items(), key=lambda item: item[0])
        )
        return Effects(tuple(sorted(self._adds)), tuple(sorted(deletes)), sides)

    @cached_property
    def used_up(self) -> dict[Atom, float]:
        """The chance that it deletes each atom: the readings of one fact share it."""
        shares: dict[Atom, float] = {}
        for atoms in self._deletes:
            shares.update({atom: max(1 / len(atoms), shares.get(atom, 0.0)) for atom in atoms})
        return shares

    @cached_property
    def _deletes(self) -> list[frozenset[Atom]]:
        """For each fact, its readings; but none where a narrower case has already settled it."""
        possible = {frozenset(_best(readings - self._spared)) for readings in self.deleted}
        return [atoms for atoms in possible if not any(other < atoms for other in possible)]

    @cached_property
    def _adds(self) -> frozenset[Atom]:
        return frozenset(a for readings in self.added for a in _best(readings & self.true_after))

    @cached_property
    def _spared(self) -> frozenset[Atom]:
        """What cannot have been deleted, since it was true afterwards and had not been added."""
        return frozenset().union(*filter(self._adds.isdisjoint, self.kept))

    def _passed(self, key: tuple[Atom, bool]) -> list[Signature]:
        """The other things that this change did not reach."""
        atom, becomes = key
        return [before for before, after in self.bystanders if (atom in after) != becomes]

    def _selector(self, key: tuple[Atom, bool], common: Signature) -> tuple[Atom, ...]:
        """A few of the shared atoms, enough to tell the things that it reaches from the rest."""
        chosen = [atom for atom in sorted(common) if atom[0] == TYPE][:1] + [key[0]] * (not key[1])
        passed = [each for each in self._passed(key) if each.issuperset(chosen)]
        ranked = sorted(common, key=lambda atom: (kind_of(atom) not in ("relation", "alike"), atom))
        while passed and ranked:
            best = min(ranked, key=lambda atom: sum(atom in each for each in passed))
            ranked.remove(best)
            chosen.append(best)
            passed = [each for each in passed if best in each]
        return tuple(chosen) or tuple(atom for atom in ranked if OTHER in atom)[:1]

    def state(self, packer: Packer) -> State:
        groups = {
            name: [packer.atoms(each) for each in sorted(map(sorted, getattr(self, name)))]
            for name in ("added", "deleted", "kept")
        }
        return groups | {
            "true_after": packer.atoms(self.true_after),
            "elsewhere": [
                [packer.atoms([atom]), becomes, packer.atoms(self.elsewhere[atom, becomes])]
                for atom, becomes in sorted(self.elsewhere)
            ],
            "bystanders": [list(map(packer.atoms, pair)) for pair in self.bystanders],
        }

    @classmethod
    def restored(cls, state: State, unpacker: Unpacker) -> "Outcome":
        atoms = unpacker.atoms
        added, deleted, kept = (
            frozenset(map(atoms, state[n])) for n in ("added", "deleted", "kept")
        )
        elsewhere = {
            (next(iter(atoms(atom))), bool(becomes)): atoms(common)
            for atom, becomes, common in state["elsewhere"]
        }
        bystanders = tuple((atoms(before), atoms(after)) for before, after in state["bystanders"])
        return cls(added, deleted, atoms(state["true_after"]), kept, elsewhere, bystanders)


def _readings(state: WorldState, args: Args) -> dict[Fact, Readings]:
    """A fact that ends in a name may also be read as "whatever name stood there"."""
    return {
        fact: frozenset(atoms + [(*family, ANY) for family in map(family_of, atoms) if family])
        for fact, atoms in liftings(state, args).items()
    }


def _steady(changed: set[Fact]) -> set[Fact]:
    """The measures among them that have only been taken anew, and not really changed."""
    families: dict[Fact, list[Fact]] = {}
    for fact in (fact for fact in changed if len(fact) > 1 and fact[-1][0] == NUMBER):
        families.setdefault(fact[:-1], []).append(fact)
    return {
        fact
        for facts in families.values()
        if any(map(is_measure, facts))
        and isclose(float(facts[0][-1][1:]), float(facts[-1][-1][1:]), rel_tol=_NOISE)
        for fact in facts
    }


def _is_general(atom: Atom, args: Args) -> bool:
    return not any(term in args for term in atom[1:])


def _best(readings: Readings) -> list[Atom]:
    """Those that name the fewest particulars; an argument before "whatever"."""

    def particulars(atom: Atom) -> tuple[int, bool]:
        return sum(term[0] in (NAME, NUMBER) for term in atom[1:]), atom[-1] == ANY

    least = min(map(particulars, readings), default=None)
    return [atom for atom in readings if particulars(atom) == least]
