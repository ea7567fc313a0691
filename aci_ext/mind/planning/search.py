"""Best-first search for a sequence of steps that meets a goal."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate, count, islice
from math import log
from typing import NamedTuple

from aci_ext.mind.planning.grounding import Step, ones
from aci_ext.mind.planning.relaxation import Estimate, Relaxation
from aci_ext.mind.thinking import Thinking, within

_UNPROVEN = 0.3  # steps, so that of two equal plans it takes the one by skills that it knows
_CAREFUL_WORK = 30_000  # spent on looking for a shortest plan, before looking for any
_BOOST = 60  # turns for the helpful steps, after each advance

Parents = dict[int, tuple[int, tuple[int, ...]] | None]  # a state's parent, and the steps between


class Target(NamedTuple):
    wanted: int
    unwanted: int

    def met(self, state: int) -> bool:
        return state & self.wanted == self.wanted and not state & self.unwanted


def search(relaxed: Relaxation, start: int, target: Target) -> Thinking[list[Step] | None]:
    """None once it is sure that there is no plan."""
    relaxed.aim(*target)
    yield 10 * relaxed.pass_work
    ended, plan = yield from within(_shortest(relaxed, start, target), _CAREFUL_WORK)
    if not ended:
        plan = yield from _greedy(relaxed, start, target)
    if plan is None:
        return None
    steps = [relaxed.task.steps[number] for number in plan]
    if not ended:
        steps = yield from _shortened(steps, start, target)
        steps = yield from _straightened(relaxed, steps, start)
    return steps


def reaches(plan: Sequence[Step], state: int, target: Target) -> bool:
    for step in plan:
        if not step.applies(state):
            return False
        state = step.after(state)
    return target.met(state)


def successors(relaxed: Relaxation, state: int, ready: int) -> Iterator[tuple[int, int]]:
    """Each step that applies, and its result. There is none where the episode would end."""
    steps = relaxed.task.steps
    for number in ones(ready & ~relaxed.fatal):
        step = steps[number]
        if not step.blocks or step.applies(state):
            yield number, step.after(state)


def is_fatal(relaxed: Relaxation, state: int, ready: int) -> bool:
    return any(relaxed.task.steps[n].applies(state) for n in ones(ready & relaxed.fatal))


def _shortest(relaxed: Relaxation, start: int, target: Target) -> Thinking[list[int] | None]:
    """A*, in which an unlikely outcome costs more."""
    parents: Parents = {start: None}
    costs, order = {start: 0.0}, count()
    queue: list[tuple[float, int, int, float, int, Estimate | None]] = [
        (0.0, 0, 0, 0.0, start, None)
    ]
    while queue:
        *_, cost, state, estimate = heappop(queue)
        if target.met(state):
            return _path(parents, state)
        if cost > costs[state]:
            continue
        ready = estimate.ready if estimate else relaxed.ready(state)
        if estimate and is_fatal(relaxed, state, ready):
            continue
        for number, child in successors(relaxed, state, ready):
            operator = relaxed.task.steps[number].operator
            total = cost + 1 - 2 * log(operator.chance) + _UNPROVEN * (operator.successes < 3)
            if total < costs.get(child, float("inf")):
                parents[child], costs[child] = (state, (number,)), total
                estimate, work = relaxed.estimate(child)
                if estimate:
                    left = len(estimate.plan)
                    heappush(queue, (total + left, left, next(order), total, child, estimate))
                yield work + 5
    return None


def _greedy(relaxed: Relaxation, start: int, target: Target) -> Thinking[list[int] | None]:
    """Three queues take turns: all states, those that helpful steps lead to, and novel ones.

    A state is judged only when it is taken up, and until then goes by its parent's estimate.
    """
    parents: Parents = {start: None}
    queues: list[list[tuple[float, int, int]]] = [[(0, 0, start)], [], []]
    turns, order = [0, 0, 0], count(1)
    closed: set[int] = set()
    seen: dict[int, int] = {}  # for each estimate, the facts that have held with it
    best = float("inf")
    while queues[0]:
        turn = min((n for n in range(3) if queues[n]), key=turns.__getitem__)
        turns[turn] += 1
        state = heappop(queues[turn])[2]
        if state in closed:
            continue
        closed.add(state)
        if target.met(state):
            return _path(parents, state)
        estimate, work = relaxed.estimate(state)
        if estimate and not (state != start and is_fatal(relaxed, state, estimate.ready)):
            left, helpful = len(estimate.plan), {number for number, _ in estimate.plan}
            if left < best:
                best, turns[1] = left, turns[1] - _BOOST
            leap, steps = (state, ()) if relaxed.fatal else _leap(relaxed, state, estimate, target)
            work += 3 * left + len(steps) * (10 + left // 3)
            if len(steps) > 1 and leap not in parents:
                parents[leap] = (state, steps)
                for queue in queues[:2]:
                    heappush(queue, (left - 0.5, next(order), leap))
            for number, child in successors(relaxed, state, estimate.ready):
                work += 3
                if child not in closed:
                    entry = (left, next(order), child)
                    if child not in parents:
                        parents[child] = (state, (number,))
                        heappush(queues[0], entry)
                    if number in helpful:
                        heappush(queues[1], entry)
                    if child & ~seen.get(left, 0):
                        seen[left] = seen.get(left, 0) | child
                        heappush(queues[2], entry)
        yield work + 10
    return None


def _leap(
    relaxed: Relaxation, state: int, estimate: Estimate, target: Target
) -> tuple[int, tuple[int, ...]]:
    """Follow the relaxed plan for as long as it can really be followed, mending it on the way."""
    steps, size = relaxed.task.steps, len(relaxed.task.facts)
    left, taken, visited = estimate.plan, [], {state}

    def take(number: int) -> bool:
        nonlocal state
        step = steps[number]
        if not step.applies(state):
            return False
        child = step.after(state)
        if child in visited or state & target.wanted & ~child:
            return False
        state = child
        visited.add(child)
        taken.append(number)
        return True

    while left:
        ready = [entry for entry in left if state & steps[entry[0]].needs == steps[entry[0]].needs]
        shared, needed = 0, 0
        for number, _ in ready:
            shared, needed = shared | needed & steps[number].needs, needed | steps[number].needs
        # What spoils no other step goes first, or it would move on before it had finished here.
        harmless = [entry for entry in ready if not steps[entry[0]].deletes & shared]
        ready.sort(key=lambda entry: (steps[entry[0]].deletes & shared).bit_count())
        done = [entry for entry in harmless if take(entry[0])]
        done = done or list(islice((entry for entry in ready if take(entry[0])), 1))
        if not done:
            now = relaxed.ready(state)
            unmet = (entry for entry in left if entry[1] < size and not state >> entry[1] & 1)
            mended = (e for e in unmet if any(map(take, ones(relaxed.makers[e[1]] & now)[:3])))
            if not (done := list(islice(mended, 1))):
                break
        left = [entry for entry in left if entry not in done]
    return state, tuple(taken)


def _path(parents: Parents, state: int) -> list[int]:
    path: list[int] = []
    while link := parents[state]:
        state, steps = link
        path[:0] = steps
    return path


def _shortened(plan: list[Step], state: int, target: Target) -> Thinking[list[Step]]:
    """Drop each step that the plan can do without, along with those that depended on it."""
    done: list[Step] = []
    while plan:
        kept, end = [], state
        for step in plan[1:]:
            if step.applies(end):
                kept.append(step)
                end = step.after(end)
        yield len(plan)
        if target.met(end):
            plan = kept
        else:
            done.append(plan[0])
            state, plan = plan[0].after(state), plan[1:]
    return done


def _straightened(relaxed: Relaxation, plan: list[Step], state: int) -> Thinking[list[Step]]:
    """Take one step wherever the plan took several to reach the same state."""
    states = list(accumulate(plan, lambda before, step: step.after(before), initial=state))
    order, straight = {each: number for number, each in enumerate(states)}, list[Step]()
    while (number := order[state]) < len(plan):
        step = plan[number]
        for other, child in successors(relaxed, state, relaxed.ready(state)):
            sure = relaxed.task.steps[other].operator.chance >= step.operator.chance
            if sure and order.get(child, 0) > order[step.after(state)]:
                step = relaxed.task.steps[other]
        straight.append(step)
        state = step.after(state)
        yield 3 * relaxed.pass_work + 50
    return straight
