"""The benchmarks' own measures, against answers that are known."""

from itertools import product

import pytest

from aci_ext.world.outside.pddl_reader import read_pddl
from benchmarks.amlgym.scramble import Scrambler
from benchmarks.rewards.truth import Truth, race
from tests.support import ROOT

UP, RIGHT, DOWN = 0, 1, 2


def along_the_cliff(row):
    def policy(state):
        return DOWN if state % 12 == 11 else UP if state // 12 > row else RIGHT

    return policy


def test_a_policys_return_is_exact():
    cliff = Truth("cliff")
    assert cliff.optimal == cliff.value(along_the_cliff(2)) == -13
    assert cliff.value(along_the_cliff(1)) == -15
    assert cliff.value(lambda state: UP) == -200
    assert [cliff.near(value) for value in (-14, -15)] == [True, False]
    assert not cliff.near(cliff.value(lambda state: None))
    # With no limit on its steps, the best chance of crossing the slippery lake is 14 in 17.
    assert 14 / 17 - 0.01 < Truth("lake").optimal < 14 / 17


@pytest.mark.parametrize(
    ("values", "steps"), [([-20, -13, -13, -20, -13, -13, -13], 500), ([-20] * 9, None)]
)
def test_a_learner_must_stay_near_the_optimum(values, steps):
    class Scripted:
        frozen_value = iter(values).__next__

        def episode(self):
            return 100, 0.0

    assert race(Truth("cliff"), Scripted(), limit=600).steps == steps


def states_by_depth(domain, problem):
    """How many there are at each distance from the start, up to the goal's."""
    names = [name for name, _ in problem.objects]
    actions = [
        (o, args) for o in domain.operators for args in product(names, repeat=len(o.parameters))
    ]
    layers = [{problem.start}]
    while not any(map(problem.solved, layers[-1])):
        after = {problem.after(state, *action) for state in layers[-1] for action in actions}
        layers.append(after.difference([None], *layers))
    return list(map(len, layers))


def test_scrambling_changes_every_name_and_not_the_task(tmp_path):
    files = [ROOT / "examples/pddl/doors" / name for name in ("domain.pddl", "p2.pddl")]
    scrambler, mixed = Scrambler("seed"), [tmp_path / path.name for path in files]
    mixed[0].write_text(scrambler.domain(files[0].read_text()))
    mixed[1].write_text(scrambler.problem(files[1].read_text()))
    (domain, (problem,)), (new_domain, (new_problem,)) = read_pddl(*files), read_pddl(*mixed)
    assert states_by_depth(new_domain, new_problem) == states_by_depth(domain, problem)
    for name in ("walk", "locked", "room", "dock", "brass"):
        assert name in repr((domain, problem))
        assert name not in repr((new_domain, new_problem))
