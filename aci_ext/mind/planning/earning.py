"""Earning reward: look ahead over the states that the rules foresee.

What no rule foresees is valued as the best that is known, and a little more. So it goes to find
out wherever that could change what is best, and stops as its rules stop being surprised.
"""

from collections import Counter, deque
from collections.abc import Mapping
from functools import partial
from itertools import product
from math import exp, log

import numpy as np

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning import bindings, explaining
from aci_ext.mind.planning.config import PlanningConfig
from aci_ext.mind.planning.lookahead import BRANCHES, Edge, Lookahead
from aci_ext.mind.planning.steps import Action, Advice, Constraints, FirstStep
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.thought import PlanStep
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.forecast import Probe
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.skill_rules import Prediction, SkillRules
from aci_ext.mind.world_model.state import ATTRIBUTE, WorldState

Key = frozenset[Fact]
Choice = tuple[Action, View, float]  # with the chance that it works
REWARD, UNFORESEEN, UNTRIED, SPREAD, ENDS = range(5)  # an edge's terms
_UNLIKELY = 0.01
_NOTHING, _TURN = 1e-3, 0.05  # of a usual reward
_GROWTH_WORK = 400_000  # on new states, for one decision
_EDGES_A_STATE = 4  # with `max_states`, bounds the graph
_STALE = 1.25  # by which experience may grow before every prediction is made anew
_OFFERED, _SPELT_OUT = 6, 4


class Earning:
    """Lives for one goal, and keeps its graph for as long as the rules keep their form."""

    def __init__(self, world: WorldModel, config: PlanningConfig) -> None:
        self._world, self._config = world, config
        self._basis: object = None
        self._clear()
        self._experience = 0.0
        self._best_value = 0.0
        self._idled: Counter[Action] = Counter()
        self._last: tuple[str, View] | None = None

    def _clear(self) -> None:
        self._graph: Lookahead[Key] = Lookahead(5, self._config.discount)
        self._states: dict[Key, tuple[WorldState, float]] = {}  # with the chance of going on
        self._actions: dict[Key, list[Choice]] = {}
        self._alike: dict[tuple[str, View], list[tuple[Key, int]]] = {}
        self._frontier: deque[Key] = deque()

    def advise(
        self, state: WorldState, constraints: Constraints, weights: Mapping[str, float], keen: float
    ) -> Thinking[Advice]:
        """`keen` scales the value of finding things out; at 0 it only exploits."""
        self._constraints, self._curious = constraints, keen > 0
        yield from self._refresh(state)
        yield from self._grow(state)
        graph, here = self._graph, state.facts
        actions = self._actions[here]
        if not actions:
            return Advice((), "there is nothing that I may do")
        best, usual = self._scale()
        utility = np.array([1.0, max(best, self._best_value), 0.0, 0.0, 0.0]) / usual
        discovery = keen * np.array([0.0, 1.0, 2 * max(best / usual, 1.0), 0.0, 0.0])
        information = keen * np.eye(5)[SPREAD] / usual
        columns = {"utility": utility, "discovery": discovery, "information": information}
        mixed = sum(weights.get(name, 1.0) * column for name, column in columns.items())
        yield from graph.solve(np.asarray(mixed))
        self._best_value = max(self._best_value, float(graph.values[:, REWARD].max()))
        worths = graph.worths(here)
        first = worths[(worths @ mixed).argmax()]
        barren = (
            self._curious and first @ mixed < _NOTHING and first[ENDS] + first[UNFORESEEN] < 0.05
        )
        if barren and (first @ mixed < -_NOTHING or self._idled.total() > self._config.patience):
            return Advice((), "I know of nothing more to earn, and of nothing left to try")
        # Where nothing is to be had or lost, it takes each action in turn: a reward may be rare.
        turns = np.array([barren * _TURN / (1 + self._idled[action]) for action, *_ in actions])
        self._barren = barren
        ranked = np.argsort(-np.round(worths @ mixed + turns, 9), kind="stable")[:_OFFERED].tolist()
        steps = []
        for index in ranked:
            action, view, chance = actions[index]
            terms = {name: float(worths[index] @ column) for name, column in columns.items()}
            terms["discovery"] += float(turns[index])
            role = "perform" if self._world.rules_of(action.skill).tried[view] else "probe"
            plan = self._in_words(state, index, np.asarray(mixed), index == ranked[0])
            steps.append(
                FirstStep(action, role, terms, chance, plan, partial(self._adopt, action, view))
            )
        yield 1500
        return Advice(tuple(steps))

    def _adopt(self, action: Action, view: View) -> None:
        self._last = (action.skill, view)
        self._idled[action] += self._barren

    def _refresh(self, state: WorldState) -> Thinking[None]:
        world, learner = self._world, self._world.learner
        rules = [world.rules_of(skill) for skill in world.typed_skills]
        constraints = self._constraints
        basis = (
            [each.form for each in rules],
            learner.ends.era.best.hypothesis,
            (state.things, constraints.things, dict(constraints.actions), constraints.ban is None),
        )
        experience = sum(each.attempts for each in rules)
        lost = state.facts not in self._graph.spans and self._is_full()
        if basis != self._basis or experience > _STALE * self._experience + 1 or lost:
            self._basis, self._experience = basis, experience
            self._clear()
        for key, index in self._alike.get(self._last, ()) if self._last else ():
            action, view, _ = self._actions[key][index]
            rules_of = world.rules_of(action.skill)
            (prediction,) = rules_of.predict([view], learner.slip(rules_of))
            self._actions[key][index] = (action, view, prediction.works)
            edge = self._edge(self._states[key][0], action, view, rules_of, prediction)
            self._graph.replace(self._graph.spans[key][index], edge)
            yield 150
        self._last = None

    def _is_full(self) -> bool:
        most = self._config.max_states
        return len(self._graph.spans) >= most or self._graph.size >= _EDGES_A_STATE * most

    def _grow(self, state: WorldState) -> Thinking[None]:
        world, spent = self._world, 0
        self._know(state)
        self._frontier.appendleft(state.facts)
        while self._frontier and spent < _GROWTH_WORK:
            key = self._frontier.popleft()
            if key in self._graph.spans:
                continue
            if self._is_full() and key != state.facts:
                break
            there, actions, edges = self._states[key][0], list[Choice](), []
            for skill, types in world.typed_skills.items():
                rules = world.rules_of(skill)
                choices = bindings.bindings(there, tuple(map(there.of_type, types)))
                allowed = [
                    a
                    for args in choices
                    if self._constraints.allows(a := Action(skill, args), there, rules)
                ]
                views = [view_of(there, action.args) for action in allowed]
                predictions = rules.predict(views, world.learner.slip(rules))
                for action, view, prediction in zip(allowed, views, predictions, strict=True):
                    self._alike.setdefault((skill, view), []).append((key, len(actions)))
                    actions.append((action, view, prediction.works))
                    edges.append(self._edge(there, action, view, rules, prediction))
                work = len(allowed) * (150 + 6 * len(there.things))
                spent += work
                yield work
            self._actions[key] = actions
            self._graph.expand(key, edges)

    def _know(self, state: WorldState) -> float:
        """Returns the chance that the episode goes on from there."""
        if state.facts not in self._states:
            goes_on = 1 - self._world.learner.ending(view_of(state, ()))
            self._states[state.facts] = (state, goes_on)
            self._frontier.append(state.facts)
        return self._states[state.facts][1]

    def _edge(
        self, state: WorldState, action: Action, view: View, rules: SkillRules, expected: Prediction
    ) -> Edge:
        results: dict[Key, float] = {}
        for number, chance in expected.outcomes.items():
            if chance * expected.works >= _UNLIKELY:
                after = rules.after(number, state, action.args, view)
                for share, shown in self._readings(after, action):
                    self._know(shown)
                    results[shown.facts] = results.get(shown.facts, 0.0) + share * chance
        likeliest = sorted(results.items(), key=lambda item: -item[1])[: BRANCHES - 1]
        known = sum(chance for _, chance in likeliest)
        # What it has seen stands in for what it has not; with nothing seen, nothing happens.
        scale = expected.works / known if known > 0.5 else expected.works
        reached = [(chance * scale, key) for key, chance in likeliest]
        unknown = self._unknown(view, rules, expected) * self._curious
        going = [((1 - unknown) * p * self._states[key][1], key) for p, key in reached]
        stays = (1 - unknown) * (1 - known * scale)
        ends = 1 - unknown - stays - sum(chance for chance, _ in going)
        spread = self._curious * expected.spread / (expected.tries + 1) ** 0.5 / 2
        terms = (
            (1 - unknown) * expected.reward,
            unknown,
            unknown * (not expected.tries),
            spread,
            ends,
        )
        return Edge(terms, [*going, (stays, state.facts)])

    def _unknown(self, view: View, rules: SkillRules, expected: Prediction) -> float:
        """How much of the edge is taken to lead to something new."""
        if expected.tries:
            return rules.unforeseeable(view)
        if not rules.has_worked:
            return expected.hope * (expected.hope > 0.01)
        horizon, works = 3 * self._config.horizon, expected.works
        about_effects = works * max(rules.doubt, 1 - sum(expected.outcomes.values())) * horizon
        about_needs = expected.hope * works * (0.9 - works) * horizon / 3
        return min(1.0, max(about_effects * min(1.0, 10 * expected.hope), about_needs))

    def _readings(self, state: WorldState, action: Action) -> list[tuple[float, WorldState]]:
        """The states of knowledge that the action may leave."""
        world = self._world
        names = world.readings.reveals.get(Probe(action.skill).key) if action.args else None
        if not names:
            return [(1.0, state)]
        term, attributes = action.args[0], state.attributes(action.args[0])
        options = [
            [
                ((ATTRIBUTE + name, term, v), p)
                for v, p in world.readings.values(name, world.looks(attributes)).items()
            ]
            for name in names
            if name not in attributes
        ]
        return [
            (float(np.prod([p for _, p in each])), state.changed(fact for fact, _ in each))
            for each in product(*filter(None, options[:2]))
        ]

    def _scale(self) -> tuple[float, float]:
        """The best reward so far, if above zero, and the usual size of one."""
        world = self._world
        amounts = [
            a for skill in world.typed_skills for a in world.rules_of(skill).amounts.values()
        ]
        sized = [(abs(total / times), times) for total, times in amounts if total]
        usual = (
            exp(sum(log(size) * n for size, n in sized) / sum(n for _, n in sized))
            if sized
            else 1.0
        )
        return max([0.0] + [total / times for total, times in amounts]), usual

    def _in_words(
        self, state: WorldState, index: int, mixed: np.ndarray, far: bool
    ) -> tuple[PlanStep, ...]:
        """The likeliest course of events, for a few steps."""
        graph, plan, key = self._graph, list[PlanStep](), state.facts
        while len(plan) < (_SPELT_OUT if far else 1):
            action, view, _ = self._actions[key][index]
            worth, there = graph.worths(key)[index], self._states[key][0]
            rules = self._world.rules_of(action.skill)
            purpose = f"because I expect a reward of {worth[REWARD]:.3g} from there on"
            if not rules.tried[view]:
                purpose = "to find out what it does there"
            elif worth[UNFORESEEN] > 0.5:
                purpose = "on the way to something that I have yet to find out"
            if far and not plan:
                plan.append(explaining.stated(self._world, action, there, purpose))
            else:
                plan.append(PlanStep(explaining.action_text(action, there), purpose))
            following = graph.likeliest(graph.spans[key][index])
            if not rules.tried[view] or following is None or not graph.spans.get(following):
                break
            key = following
            index = int((graph.worths(key) @ mixed).argmax())
        return tuple(plan)
