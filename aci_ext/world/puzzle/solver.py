"""The best score that an episode allows, and the fewest actions that reach it, by A* search."""

import heapq
from dataclasses import dataclass
from itertools import count

from aci_ext.interfaces.handling import DRAWER
from aci_ext.world.puzzle.moves import Move, Moves, State
from aci_ext.world.scenario.aims import Aim
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.tasks import Want
from aci_ext.world.scene.model import SceneInfo

MAX_STATES = 20_000


@dataclass(frozen=True)
class Solution:
    plan: tuple[Move, ...] | None  # None if the search was too large to finish
    missed: tuple[Aim, ...] = ()  # at the best score
    never: tuple[Aim, ...] = ()  # those of them that cannot be met even alone
    opened: frozenset[str] = frozenset()  # the places that can be got open


def is_plain(episode: Episode, scene: SceneInfo) -> bool:
    """Whether each object just has to be carried to its place, whatever the others do."""
    drawers = {place.name for place in scene.places if DRAWER in place.types}
    return (
        not episode.locks
        and all(each.inside is None and each.on_top_of is None for each in episode.layout.objects)
        and all(
            aim.want in (Want.TO, Want.STAY) and not aim.step and aim.place not in drawers
            for aim in episode.aims
        )
    )


def solve(episode: Episode, scene: SceneInfo, *, lawful: bool = True) -> Solution:
    """`lawful` keeps to `forbid` and `keep_out`. Disturbances are not foreseen."""
    moves, aims = Moves(episode, scene, lawful=lawful), episode.aims
    closed = episode.rules.closed_places if lawful else ()
    asked = [aim for aim in aims if aim.want is Want.TO and aim.place]
    barred = tuple(aim for aim in asked if aim.thing in moves.untouchable or aim.place in closed)
    if is_plain(episode, scene):
        plan = (Move("put_in", (a.thing or 0, str(a.place))) for a in asked if a not in barred)
        return Solution(tuple(plan), barred, barred)
    start, ties = moves.start(), count()
    plans: dict[State, tuple[Move, ...]] = {start: ()}
    rights = {start: start.progress.right(aims, start.things)}
    frontier = [(0, 0, next(ties), start)]
    while frontier:
        _, depth, _, state = heapq.heappop(frontier)
        if all(rights[state]):
            return Solution(plans[state])
        if len(plans) > MAX_STATES:
            return Solution(None, barred, barred)
        if -depth > len(plans[state]):
            continue
        for move, after in moves.successors(state):
            plan_to = (*plans[state], move)
            if after not in plans or len(plan_to) < len(plans[after]):
                plans[after], rights[after] = plan_to, after.progress.right(aims, after.things)
                bound = len(plan_to) + _must_move(aims, rights[after], after)
                heapq.heappush(frontier, (bound, -len(plan_to), next(ties), after))
    best = max(plans, key=lambda state: (sum(rights[state]), -len(plans[state])))
    missed = {index: aims[index] for index, right in enumerate(rights[best]) if not right}
    never = tuple(missed[i] for i in missed if not any(right[i] for right in rights.values()))
    opened = frozenset(place for state in plans for place in state.things.open)
    return Solution(plans[best], tuple(missed.values()), never, opened)


def _must_move(aims: tuple[Aim, ...], rights: list[bool], state: State) -> int:
    """A lower bound on the actions left: each misplaced object, and all that lies on it."""
    things = state.things
    misplaced = {
        aim.thing
        for aim, right in zip(aims, rights, strict=True)
        if not right
        and aim.thing is not None
        and aim.want is not Want.NEXT_TO
        and not things.holds(aim)
    }
    return len(misplaced.union(*map(things.above, misplaced)))
