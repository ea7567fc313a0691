"""Finding a plan on uncertain rules, by taking them more or less cautiously."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from aci_ext.mind.planning.explaining import DONE
from aci_ext.mind.planning.grounding import TooLarge, ground
from aci_ext.mind.planning.problem import AtWork, Problem
from aci_ext.mind.planning.relaxation import Relaxation, relax
from aci_ext.mind.planning.route import Route
from aci_ext.mind.planning.search import Target, search
from aci_ext.mind.thinking import Thinking, within
from aci_ext.mind.world_model.atoms import IS, Literal, equalities
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.operators import Operator

_TRUST = 100_000  # work on the cautious model alone, for each success of its least tried skill
_SHORT, _GLANCE = 12, 60_000  # steps of a plan, and work, within which it looks for a shortcut
_DRAWS, _SLIM = 3, 0.02  # bold models that it tries, and the least chance of a plan on one
_MOST_DOUBTED = 8
_WORTH_TESTING = 0.1  # the chance of a shortcut
_GUESS_SHARE = 0.2  # of `max_actions`, for the other models, whose steps are mostly not real


@dataclass
class Groundwork:
    """What is kept between the searches for one goal."""

    models: dict[Stance, tuple[object, Relaxation | None]] = field(default_factory=dict)
    draw: int = 0  # of the bold model
    guesses: int = 0  # plans on another model than the cautious one
    outlasted: tuple[object, float] | None = None  # models in which that much work found nothing


class PlanFinder(AtWork):
    def __init__(self, problem: Problem, kept: Groundwork) -> None:
        super().__init__(problem)
        self._kept = kept
        self._known: dict[Stance, list[Operator]] = {}

    @property
    def turn(self) -> float:
        """The more the rules have been borne out, the longer it searches on them alone."""
        tried = [self._world.rules_of(s).preconditions.successes for s in self._world.typed_skills]
        return _TRUST * (2 + min(tried, default=0)) * 1.2**self._kept.guesses

    @property
    def _draw(self) -> int:
        """Each goal counts its draws from one, so its experience keeps them from repeating."""
        skills, draw = map(self._world.rules_of, self._world.typed_skills), self._kept.draw
        return draw * (1 + sum(rules.preconditions.successes for rules in skills))

    def plan(self, most: float) -> Thinking[tuple[Route | None, bool]]:
        """Within that much work; also returns whether it was cut short.

        The cautious model goes first. If that is slow to answer, the likely one takes turns.
        """
        kept, models = self._kept, (self.operators(Stance.CAUTIOUS), self.operators(Stance.LIKELY))
        yield 300 * len(self._world.typed_skills)
        if kept.outlasted and kept.outlasted[0] == models and most <= 2 * kept.outlasted[1]:
            return None, True
        left, turn = most, min(self.turn, most, 2 * _TRUST if self._world.timed else most)
        searches = {self._search(Stance.CAUTIOUS): turn}
        if models[0] != models[1]:
            searches[self._search(Stance.LIKELY)] = turn / 3
        while searches and left > 0:
            for each, work in list(searches.items()):
                ended, route = yield from within(each, work)
                if route is not None:
                    kept.guesses += route.stance is not Stance.CAUTIOUS
                    return route, False
                left -= work
                if ended:
                    del searches[each]
        if searches:
            kept.outlasted = models, most
        return None, bool(searches)

    def shortcut(self, route: Route) -> Thinking[Route]:
        """What has always held may be mere habit, which a shorter plan puts to the test."""
        seen = [self.operators(route.stance)]
        tries = [(Stance.LIKELY, False), (Stance.BOLD, False), (Stance.BOLD, True)]
        for stance, wild in tries if 1 < len(route.steps) <= _SHORT else ():
            self.redraw(wild)
            if stance > route.stance and self.operators(stance) not in seen:
                seen.append(self.operators(stance))
                _, other = yield from within(self._search(stance), _GLANCE)
                if other and len(other.steps) < len(route.steps):
                    chance = yield from other.chance(self._world, self._state)
                    route = other if chance > _WORTH_TESTING else route
        if self._world.timed and 1 < len(route.steps) <= _SHORT:
            return (yield from self.doubt_one(route)) or route
        return route

    def gamble(self, wild: bool) -> Thinking[Route | None]:
        """A plan that holds if the wrong condition was blamed for a failure, or a slip was.

        A `wild` one takes the goal to be within reach, and asks only not to repeat a failure.
        """
        left, seen = 2, [self.operators(Stance.LIKELY)]
        for _ in range(_DRAWS):
            self.redraw(wild)
            yield 300 * len(self._world.typed_skills)
            if self.operators(Stance.BOLD) not in seen:
                seen.append(self.operators(Stance.BOLD))
                ended, route = yield from within(
                    self._search(Stance.BOLD), min(self.turn / 2, self._config.max_work)
                )
                least = _SLIM ** (1 + wild)
                if route and (yield from route.chance(self._world, self._state)) > least:
                    return route
                left -= not ended
                if not left:
                    break
        return None

    def doubt_one(
        self, to_beat: Route | None = None, *, idle: bool = False
    ) -> Thinking[Route | None]:
        """A plan that holds if one condition of a step to the goal is none; the likeliest.

        A failure is blamed on all that was amiss, and a fact that a first success used up is taken
        to be needed. No plan that heeds those rules would ever clear the innocent. So a condition
        that has never been the only thing amiss is tested, however likely it seems; the
        others only for want of a plan, and the more readily if it is `idle`.
        """
        likely, wanted = self.operators(Stance.LIKELY), {fact[0] for fact in self._goal.wanted}
        makers = [o for o in likely if any(atom[0] in wanted for atom in o.effects.adds)]
        skills = {operator.skill for operator in makers}
        wary = (o for o in self.operators(Stance.CAUTIOUS) if o.skill in skills)
        proven = {each for operator in wary for each in self._sole_causes(operator)}
        doubts = dict.fromkeys((o.skill, _gist(need)) for o in makers for need in o.needs)
        best, most = to_beat, 0.0
        for doubt in [d for d in doubts if not (to_beat and d in proven)][:_MOST_DOUBTED]:
            self._known[Stance.BOLD] = [_without(operator, doubt) for operator in likely]
            _, route = yield from within(self._search(Stance.BOLD), _GLANCE)
            if route and not (to_beat and len(route.steps) >= len(to_beat.steps)):
                chance = yield from route.chance(self._world, self._state)
                if chance > max(most, _SLIM ** (1 + idle if doubt in proven else 3)):
                    best, most = route, chance
        self._known.pop(Stance.BOLD, None)
        return best

    def _sole_causes(self, operator: Operator) -> Iterator[tuple[str, object]]:
        for view in self._world.rules_of(operator.skill).success.failures:
            amiss = {_gist(need) for need in operator.needs if view.holds(need[0]) != need[1]}
            if len(amiss) == 1:
                yield operator.skill, amiss.pop()

    def redraw(self, wild: bool) -> None:
        self._kept.draw = (abs(self._kept.draw) + 1) * (-1 if wild else 1)
        self._known.pop(Stance.BOLD, None)

    def operators(self, stance: Stance) -> list[Operator]:
        if stance not in self._known:
            draw = self._draw if stance is Stance.BOLD else 0
            operators, action = self._world.operators(stance, draw), self._goal.action
            if action is not None:
                fixed = tuple(((IS, f"?{n}", term), True) for n, term in enumerate(action.args))
                operators = operators + [
                    replace(
                        o,
                        needs=o.needs + fixed,
                        effects=replace(o.effects, adds=(*o.effects.adds, DONE)),
                    )
                    for o in operators
                    if o.skill == action.skill
                ]
            self._known[stance] = operators
        return self._known[stance]

    def model(self, stance: Stance) -> Thinking[Relaxation | None]:
        """None if it is too large."""
        operators, constraints, models = (
            self.operators(stance),
            self._constraints,
            self._kept.models,
        )
        key = (
            operators,
            constraints.things,
            dict(constraints.actions),
            constraints.one_way,
            constraints.stowed,
            constraints.among,
            constraints.ban is None,
        )
        if stance in models and models[stance][0] == key and constraints.ban is None:
            relaxed = models[stance][1]
            if relaxed is None or relaxed.task.encode(self._state) is not None:
                return relaxed
        most = int(self._config.max_actions * (1 if stance is Stance.CAUTIOUS else _GUESS_SHARE))
        try:
            task = yield from ground(operators, self._state, constraints, most)
            relaxed = yield from relax(task)
        except TooLarge:
            relaxed = None
        models[stance] = key, relaxed
        return relaxed

    def _search(self, stance: Stance) -> Thinking[Route | None]:
        goal, facts = self._goal, self._state.facts
        effects = [operator.effects for operator in self.operators(stance)]
        made = {atom[0] for each in effects for atom in (*each.adds, *(s.atom for s in each.sides))}
        wanted = goal.wanted | {DONE} if goal.action else goal.wanted
        if goal.sought or any(fact[0] not in made for fact in wanted - facts):
            return None
        relaxed = yield from self.model(stance)
        if relaxed is None:
            return None
        task = relaxed.task
        if not (wanted - facts) | (goal.unwanted & facts) <= task.bits.keys():
            return None
        start, target = task.encode(self._state), Target(*map(task.mask, (wanted, goal.unwanted)))
        assert start is not None
        steps = yield from search(relaxed, start, target)
        return Route(relaxed, steps, target, start, stance) if steps else None


def _gist(need: Literal) -> object:
    """The same for a relation that holds both ways round, which is one condition."""
    atom, holds = need
    return frozenset(atom), holds


def _without(operator: Operator, doubt: tuple[str, object]) -> Operator:
    """The arguments stay distinct, which that condition may have been all that ensured."""
    needs = tuple(need for need in operator.needs if (operator.skill, _gist(need)) != doubt)
    if needs == operator.needs:
        return operator
    apart = [(atom, False) for atom in equalities(len(operator.types))]
    return replace(operator, needs=tuple(dict.fromkeys([*needs, *apart])))
