"""Grounding, search and look-ahead against independent answers, on random problems."""

from collections import deque
from itertools import product

import numpy as np
import pytest

from aci_ext.mind.planning import search as searching
from aci_ext.mind.planning.grounding import TooLarge, ground
from aci_ext.mind.planning.lookahead import Edge, Lookahead
from aci_ext.mind.planning.placing import Placing, weigh
from aci_ext.mind.planning.relaxation import relax
from aci_ext.mind.planning.search import Target, search
from aci_ext.mind.planning.steps import Constraints
from aci_ext.mind.thinking import finish
from aci_ext.mind.world_model.forecast import Forecast, Probe, ProbeForecast, SkillForecast
from aci_ext.mind.world_model.operators import Effects, Operator, bound
from aci_ext.mind.world_model.state import WorldState
from tests.mind.lives import settings

THINGS = ("#a", "#b", "#c")
ATOMS = [("p", "?0"), ("p", "?1"), ("q", "?0"), ("q", "?1"), ("r", "?0", "?1"), ("s",)]
FACTS = sorted({bound(atom, args) for atom in ATOMS for args in product(THINGS, repeat=2)})
FREE = Constraints({}, {})


def problem(seed):
    rng = np.random.default_rng(seed)

    def some(items, count):
        return tuple(items[n] for n in rng.choice(len(items), count, replace=False))

    operators = [
        Operator(
            f"skill{n}",
            ("thing", "thing"),
            tuple((atom, bool(rng.random() < 0.75)) for atom in some(ATOMS, 2)),
            Effects(some(ATOMS, 1), some(ATOMS, 1)),
        )
        for n in range(4)
    ]
    *wanted, unwanted = some([fact for fact in FACTS if fact[0] != "r"], 3)
    return operators, frozenset(some(FACTS, 6)), frozenset(wanted), unwanted


def apply(operator, args, facts):
    if all((bound(atom, args) in facts) == holds for atom, holds in operator.needs):
        deleted = facts - {bound(atom, args) for atom in operator.effects.deletes}
        return deleted | {bound(atom, args) for atom in operator.effects.adds}
    return None


def fewest(operators, start, wanted, unwanted, things):
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        facts, depth = queue.popleft()
        if wanted <= facts and unwanted not in facts:
            return depth
        for operator, args in product(operators, product(things, repeat=2)):
            if (after := apply(operator, args, facts)) is not None and after not in seen:
                seen.add(after)
                queue.append((after, depth + 1))
    return None


def planned(operators, start, wanted, unwanted, constraints):
    state = WorldState(dict.fromkeys(THINGS, ("thing",)), start)
    task = finish(ground(operators, state, constraints, 10_000))
    if not (wanted - start) | ({unwanted} & start) <= task.bits.keys():
        return None
    target = Target(task.mask(wanted), task.mask([unwanted]))
    return finish(search(finish(relax(task)), task.start, target))


@pytest.mark.parametrize(("careful", "barred"), [(True, ()), (False, ()), (True, ("#c",))])
def test_it_finds_a_sound_plan_exactly_when_there_is_one(careful, barred, monkeypatch):
    monkeypatch.setattr(searching, "_CAREFUL_WORK", 10**9 * careful)
    allowed, solved, excess = [thing for thing in THINGS if thing not in barred], 0, 0
    for seed in range(40):
        operators, facts, wanted, unwanted = problem(seed)
        least = fewest(operators, facts, wanted, unwanted, allowed)
        constraints = Constraints(dict.fromkeys(barred, "it is barred"), {})
        plan = planned(operators, facts, wanted, unwanted, constraints)
        assert (plan is None) == (least is None), seed
        for step in plan or ():
            assert set(step.action.args) <= set(allowed)
            facts = apply(step.operator, step.action.args, facts)
        if plan is not None:
            assert wanted <= facts
            assert unwanted not in facts
            solved, excess = solved + 1, excess + len(plan) - least
    assert 5 < solved < 35
    assert excess <= (1 if careful else solved)


def test_too_many_ways_to_act_are_refused():
    state = WorldState({f"#{n}": ("thing",) for n in range(30)})
    anything = Operator("skill", ("thing",) * 3, (), Effects((("p", "?0"),)))
    with pytest.raises(TooLarge):
        finish(ground([anything], state, FREE, 1000))


@pytest.mark.parametrize("states", [6, 250])
def test_looking_ahead_agrees_with_value_iteration(states):
    rng, actions, discount = np.random.default_rng(states), 3, 0.9
    targets = rng.integers(states, size=(states, actions, 2))
    chances = rng.dirichlet(np.ones(3), (states, actions))[..., :2]
    terms, weights = rng.normal(size=(states, actions, 2)), np.array([1.0, 0.3])
    graph, values = Lookahead(2, discount), np.zeros(states)
    for s in range(states):
        results = [list(zip(chances[s, a], targets[s, a].tolist(), strict=True)) for a in range(3)]
        graph.expand(s, [Edge(terms[s, a], results[a]) for a in range(actions)])
    finish(graph.solve(weights))
    for _ in range(300):
        worths = terms @ weights + discount * (chances * values[targets]).sum(axis=2)
        values = worths.max(axis=1)
    assert np.array([graph.worths(s) @ weights for s in range(states)]) == pytest.approx(worths)


@pytest.mark.parametrize(("accuracy", "right"), [(1.0, 1.0), (0.8, 0.8), (0.6, 0.7), (0.5, 0.7)])
def test_a_probe_is_worth_what_it_adds_to_the_chance_of_being_right(accuracy, right):
    likelihood = np.array([[accuracy, 1 - accuracy, 0.5], [1 - accuracy, accuracy, 0.5]])
    probe = Probe("test")
    forecast = Forecast(
        np.array([0.7, 0.3, 0.0]), np.zeros(2), ((), ()), {probe: ProbeForecast(likelihood, 0.0)}
    )
    seconds = {probe: 0.0, None: 0.0}
    placing = Placing(forecast, np.zeros(2), np.zeros(2, bool), SkillForecast(1.0), seconds, 0, 1)
    values = finish(weigh(placing, settings().cycle, 10.0, {}))
    assert [terms["utility"] for terms in values.deliveries] == pytest.approx([0.7, 0.3])
    assert values.probes[probe]["utility"] == pytest.approx(right)
    assert sum(values.probes[probe].values()) == pytest.approx(right)


@pytest.mark.parametrize("seed", range(5))
def test_many_conditions_on_neighbours_are_grounded_exactly_and_without_multiplying(seed):
    rng, things = np.random.default_rng(seed), [f"#{name}" for name in "abcde"]
    marks = [f"mark{n}" for n in range(9)]
    marked = {(mark, thing) for mark in marks for thing in things if rng.random() < 0.8}
    needs = tuple((("!some", (mark, "?y"), ("r", "?0", "?y")), True) for mark in marks)
    operators = [
        Operator("tie", ("thing", "thing"), (), Effects((("r", "?0", "?1"),))),
        Operator("ring", ("thing",), needs, Effects((("rung", "?0"),))),
    ]
    state = WorldState(dict.fromkeys(things, ("thing",)), frozenset(marked))
    task = finish(ground(operators, state, FREE, 200))
    rings = [step for step in task.steps if step.action == ("ring", ("#a",))]
    for held in product([False, True], repeat=4):
        tied = [thing for thing, holds in zip(things[1:], held, strict=True) if holds]
        mask = task.mask(("r", "#a", thing) for thing in tied)
        expected = all(any((mark, thing) in marked for thing in tied) for mark in marks)
        assert any(step.applies(mask) for step in rings) == expected
