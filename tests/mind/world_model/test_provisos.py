"""Conditions that hold only in some cases."""

import json
from itertools import product

import pytest

from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.lifting import view_of
from tests.mind.world_model.test_learner import ARGS, Trials

STIFF, OILED, CLEAN, WARM = ("stiff", "#x"), ("oiled", "#y"), ("clean", "#x"), ("warm", "#y")
DONE = ("done", "#x")


def works(facts):
    return STIFF not in facts or OILED in facts


def taught(seed):
    trials = Trials(seed)
    for _ in range(60):
        facts = trials.coins(STIFF, OILED, CLEAN, WARM)
        colours = {name: {"colour": str(trials.rng.choice(list("abc")))} for name in "xy"}
        trials.show(trials.state(facts, **colours), [DONE], worked=works(facts))
    return trials


@pytest.mark.parametrize("seed", range(3))
def test_what_only_some_cases_need_is_planned_for_and_is_no_slip(seed):
    trials, restored = taught(seed), Trials()
    restored.model.restore(json.loads(json.dumps(trials.model.state())))
    for each, stiff, oiled in product((trials, restored), ([], [STIFF]), ([], [OILED])):
        state = each.state(stiff + oiled, x={"colour": "a"}, y={"colour": "b"})
        view, operators = view_of(state, ARGS), each.model.operators(Stance.LIKELY)
        planned = any(all(view.holds(atom) == holds for atom, holds in o.needs) for o in operators)
        assert planned == (each.predict(state).works > 0.5) == works(stiff + oiled)
    assert trials.model.rules_of("use").success.slips < 1
    said = [belief.text for belief in trials.beliefs("succeeded")]
    assert any(text.endswith("if stiff(x), also needs that oiled(y).") for text in said)


@pytest.mark.parametrize("seed", range(3))
def test_slips_make_no_proviso(seed):
    trials = Trials(seed)
    for _ in range(60):
        state = trials.state(trials.coins(STIFF, OILED, CLEAN, WARM))
        trials.show(state, [DONE], worked=trials.rng.random() > 0.2)
    assert not trials.model.rules_of("use").success.provisos.known
