"""How far a state is from the goal if nothing were ever undone (the FF heuristic).

Sets of steps are bits of one integer, so that a whole layer costs one pass over the facts. That
a fact is false counts as a fact of its own, where a step or the goal asks for it.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from aci_ext.mind.planning.grounding import Grounded, ones
from aci_ext.mind.thinking import Thinking

_RIVALS = 6  # achievers of a fact that are compared


class Estimate(NamedTuple):
    plan: list[tuple[int, int]]  # a step, and the fact that it is for; the earliest first
    ready: int  # steps whose needs are met now


class Relaxation:
    """Build it with `relax`."""

    def __init__(self, task: Grounded) -> None:
        self.task, self._size = task, len(task.facts)
        self.owner = list(range(len(task.steps)))  # a side effect is a step apart, after these
        self.needs: list[list[int]] = []
        self.users, self.makers = [0] * (2 * self._size), [0] * (2 * self._size)
        self.real = (1 << len(task.steps)) - 1
        self.fatal = sum(1 << n for n, step in enumerate(task.steps) if not step.action.skill)
        self.aim(0, 0, prune=False)

    def aim(self, wanted: int, unwanted: int, *, prune: bool = True) -> None:
        """Set the goal, and leave out the steps that cannot serve it."""
        self._goal = ones(wanted | unwanted << self._size)
        relevant, useful = set(self._goal), self.fatal
        if prune:
            blocks = reduce(or_, (block for step in self.task.steps for block in step.blocks), 0)
            fatal = reduce(or_, (self.task.steps[n].needs for n in ones(self.fatal)), 0)
            relevant.update(ones((blocks | fatal) << self._size))
            agenda = sorted(relevant)
            while agenda:
                new = reduce(or_, (self.makers[fact] for fact in agenda), 0) & ~useful
                useful |= new
                agenda = [
                    f for f, users in enumerate(self.users) if users & new and f not in relevant
                ]
                relevant.update(agenda)
            for number in ones(useful & ~self.real):
                useful |= 1 << self.owner[number]
        self._useful = useful if prune else (1 << len(self.owner)) - 1
        self._facts = [
            (fact, 1 << fact, users, self.makers[fact])
            for fact, users in enumerate(self.users)
            if users & self._useful or fact in relevant
        ]
        self._unit = 0.12 + len(self.owner) / 12000

    def ready(self, state: int) -> int:
        """The useful steps whose needs are met; blocks have yet to be checked."""
        true = state | ~state << self._size
        unmet = [users for _, bit, users, _ in self._facts if not true & bit]
        return self._useful & self.real & ~reduce(or_, unmet, 0)

    @property
    def pass_work(self) -> int:
        return 5 + int(len(self._facts) * self._unit)

    def estimate(self, state: int) -> tuple[Estimate | None, int]:
        """None if the goal is out of reach; and the work that it took."""
        true = (state | ~state << self._size) & (1 << 2 * self._size) - 1
        missing = [entry for entry in self._facts if not true & entry[1]]
        goals = [fact for fact in self._goal if not true >> fact & 1]
        open_goals, layers, level, work = (
            set(goals),
            list[int](),
            dict[int, int](),
            len(self._facts),
        )
        while open_goals or not layers:
            ready = self._useful & ~reduce(or_, [entry[2] for entry in missing], 0)
            layers.append(ready)
            new = [entry[0] for entry in missing if entry[3] & ready]
            work += 2 * len(missing) + 20
            if open_goals and not new:
                return None, int(work * self._unit)
            level.update(dict.fromkeys(new, len(layers)))
            open_goals.difference_update(new)
            missing = [entry for entry in missing if entry[0] not in level]
        plan = self._extract(goals, layers, level)
        work = int(work * self._unit) + 6 * len(plan)
        return Estimate(plan, layers[0] & self.real), work

    def _extract(
        self, goals: list[int], layers: list[int], level: dict[int, int]
    ) -> list[tuple[int, int]]:
        wanted: list[dict[int, None]] = [{} for _ in range(len(layers) + 1)]
        for fact in goals:
            wanted[level[fact]][fact] = None
        chosen, plan = 0, []
        for depth in range(len(layers), 0, -1):
            for fact in wanted[depth]:
                options = self.makers[fact] & layers[depth - 1]
                if not options & chosen:
                    best = self._easiest(options, level)
                    chosen |= 1 << best
                    plan.append((self.owner[best], fact))
                    for need in self.needs[best]:
                        wanted[level.get(need, 0)][need] = None
        return plan[::-1]

    def _easiest(self, options: int, level: dict[int, int]) -> int:
        best, least = 0, -1
        for _ in range(_RIVALS):
            number = options.bit_length() - 1
            options ^= 1 << number
            if least < 0 and not options:
                return number
            effort = sum([level.get(need, 0) for need in self.needs[number]])
            if least < 0 or effort < least:
                best, least = number, effort
            if not options:
                break
        return best


def relax(task: Grounded) -> Thinking[Relaxation]:
    relaxed, size = Relaxation(task), len(task.facts)
    entries = [
        (s.needs | s.shuns << size, s.adds | (s.deletes & ~s.adds) << size) for s in task.steps
    ]
    for number, step in enumerate(task.steps):
        for condition, adds, deletes in step.sides:
            entries.append((entries[number][0] | condition, adds | deletes << size))
            relaxed.owner.append(number)
    rows = [[bytearray(len(entries) // 8 + 1) for _ in range(2 * size)] for _ in range(2)]
    for number, masks in enumerate(entries):
        needs, makes = map(ones, masks)
        relaxed.needs.append(needs)
        for table, facts in zip(rows, (needs, makes), strict=True):
            for fact in facts:
                table[fact][number >> 3] |= 1 << (number & 7)
        yield 3 + len(needs) + len(makes)
    relaxed.users, relaxed.makers = ([int.from_bytes(row, "little") for row in t] for t in rows)
    relaxed.aim(0, 0, prune=False)
    return relaxed
