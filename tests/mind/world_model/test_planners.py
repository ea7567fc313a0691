import numpy as np
import pytest

from aci_ext.errors import InputError
from aci_ext.mind.world_model.efe import Pomdp, choose_planner, evaluate


def test_a_reading_that_names_the_place_is_worth_the_whole_entropy():
    belief = np.array([0.5, 0.5, 0.0])
    telling, mute = np.array([[1.0, 0, 0], [0, 1, 1]]), np.ones((1, 3))
    values = evaluate(Pomdp(belief, (telling, mute), 0.9))
    gains = values.epistemic[1:, 0] - values.epistemic[0, 0]
    assert gains == pytest.approx([np.log(2), 0.0])
    assert values.pragmatic[0] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("seed", range(8))
def test_the_fast_planner_agrees_with_pymdp(seed):
    pytest.importorskip("pymdp", reason="needs the pymdp extra")
    rng = np.random.default_rng(seed)
    states = int(rng.integers(3, 7))
    probes = tuple(rng.dirichlet(np.ones(rng.integers(1, 5)), states).T for _ in range(seed % 3))
    pomdp = Pomdp(rng.dirichlet(np.ones(states)), probes, rng.uniform(0.6, 0.99))
    ours, theirs = evaluate(pomdp), choose_planner("pymdp")(pomdp)
    assert ours.pragmatic == pytest.approx(theirs.pragmatic, abs=1e-5)
    assert ours.epistemic == pytest.approx(theirs.epistemic, abs=1e-5)


def test_an_unknown_planner_is_named_with_the_nearest():
    with pytest.raises(InputError, match=r"'pymd' is unknown.*pymdp"):
        choose_planner("pymd")
