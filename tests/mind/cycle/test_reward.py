import pytest

from aci_ext.mind.cycle.reward import PerformanceDelta, SelfReward
from tests.mind.rig import settings


def weights_after(ticks, **multiples):
    config = settings().self_model.reward
    reward = SelfReward(config)
    metrics = {name: multiples.get(name, 1) * value for name, value in vars(config.targets).items()}
    reward.means = dict(metrics)
    for _ in range(ticks):
        reward.step(metrics | {"calibration_kl": 0.0, "coherence_gain": 0.0})
    return reward.weights


def test_a_penalty_over_its_target_gains_weight_and_so_does_a_gain_under_its_own():
    weights = weights_after(20, drift=3, volatility=1 / 3, cf_adv=1 / 3)
    assert weights["drift"] == pytest.approx(0.6 * 3**0.25)
    assert weights["volatility"] == pytest.approx(0.3 / 3**0.25)
    assert weights["cf_adv"] == pytest.approx(0.5 * 3**0.25)
    assert weights["band"] == 0.3
    assert weights_after(19, drift=3)["drift"] == 0.6


def test_weights_cannot_run_away():
    weights = weights_after(1000, drift=100, band=0)
    assert (weights["drift"], weights["band"]) == (2.5, 0.05)


def test_dense_rewards_use_the_running_mean():
    delta, rewards = PerformanceDelta(settings().self_model.reward), [0.2, 0.4, 0.6] * 20
    for reward in rewards:
        delta.step(reward)
    mean = sum(0.05 * 0.95**age * reward for age, reward in enumerate(reversed(rewards)))
    assert delta.step(0.5) == pytest.approx(0.05 * (0.5 - mean) / mean, rel=1e-4)
    assert delta.robust == pytest.approx((0.5 - 0.4) / 0.2, rel=1e-4)


def test_sparse_rewards_use_the_robust_form_which_stays_bounded():
    delta = PerformanceDelta(settings().self_model.reward)
    found = [delta.step(reward) for reward in [0.0] * 20 + [1.0, 0.0, -1.0]]
    assert found[-3:] == [1.0, 0.0, -1.0]
