import numpy as np
import pytest

from aci_ext.errors import InputError
from aci_ext.mind.modulation import Stimulus
from tests.mind.rig import Rig, leaves, settings

REST = Stimulus()


def test_at_rest_the_balanced_temperament_changes_nothing():
    modulation = Rig().regulation.modulation
    assert set(modulation.weights.values()) == set(modulation.relations.values()) == {1.0}
    assert modulation.vigour == modulation.recall_breadth == modulation.consolidation == 1.0


@pytest.mark.parametrize(
    ("event", "name", "sign"),
    [
        (Stimulus(reward_error=1.0), "DA", 1),
        (Stimulus(reward_error=-1.0), "DA", -1),
        (Stimulus(danger=1.0), "5HT", 1),
        (Stimulus(surprise=1.0), "NE", 1),
        (Stimulus(social=1.0), "OXT", 1),
        (Stimulus(failure=1.0), "TST", -1),
    ],
)
def test_an_event_moves_its_transmitter_which_then_returns(event, name, sign):
    rig = Rig().wake()
    rig.tick(event)
    assert sign * (rig.hold(0.5, REST).levels[name] - 0.5) > 0.04
    assert rig.hold(25, REST).levels[name] == pytest.approx(0.5, abs=0.015)


def test_decay_follows_simulated_time_and_not_the_tick_rate():
    levels = []
    for hz in (5, 20):
        rig = Rig(f"tick_hz={hz}", off=["self_model", "homeostasis"]).wake()
        rig.tick(Stimulus(social=1.0))
        levels.append(rig.hold(6, REST).levels["OXT"] - 0.5)
    assert levels[0] == pytest.approx(levels[1], rel=0.05)


def test_receptors_saturate_then_lose_sensitivity_and_recover_in_sleep():
    rig, flood = Rig(off=["homeostasis", "self_model"]).wake(), Stimulus(social=1.0)
    early = rig.hold(2, flood).levels["OXT"]
    late = rig.hold(40, flood).levels["OXT"]
    assert 0.8 < late < early - 0.01 < 0.95
    used_to = rig.regulation.state()["neuromod"]["tolerance"][:, 3]
    rig.regulation.sleep()
    assert (rig.regulation.state()["neuromod"]["tolerance"][:, 3] < 0.6 * used_to).all()


def test_homeostasis_cuts_volatility_and_time_out_of_band():
    on, off = Rig().life(4), Rig(off=["homeostasis"]).life(4)
    assert on["volatility"].std() < 0.8 * off["volatility"].std()

    def violation(rig):
        return sum(rig.tick(Stimulus(danger=float(n % 10 == 0)))["band"] for n in range(100))

    assert violation(Rig().wake()) < 0.5 * violation(Rig(off=["homeostasis"]).wake())


def test_the_actor_and_the_edges_learn_to_lower_volatility():
    def late(*overrides):
        rig = Rig(*overrides, off=["self_model"])
        rig.life(30, ticks_an_action=12)
        return rig.life(6, ticks_an_action=12)["volatility"].mean(), rig.regulation.state()

    (trained, state), (frozen, _) = late(), late("neuromod.homeostasis.learning_rate=0")
    assert trained < 0.98 * frozen
    assert np.ptp(state["neuromod"]["edges"][0], axis=0).max() > 0.01  # each edge has its own
    assert (state["neuromod"]["critic"][[0, 2], 1] < 0).all()  # DA and NE pulses predict cost


def test_an_online_update_changes_under_a_twentieth_of_the_edge_weights():
    rig = Rig().wake()
    changed = []
    for tick in range(100):
        before = rig.regulation.state()["neuromod"]["edges"]
        rig.tick(Stimulus(surprise=float(tick % 7 == 0)))
        changed.append((rig.regulation.state()["neuromod"]["edges"] != before).mean())
    assert 0 < max(changed) < 0.05


@pytest.mark.parametrize("temperament", ["balanced", "cautious", "bold"])
def test_no_nap_is_due_in_an_ordinary_episode(temperament):
    rig = Rig(f"temperament={temperament}").wake()
    assert not any(rig.hold(1).sleep_due for _ in range(90))


def test_a_long_day_depletes_histamine_and_a_nap_restores_it():
    rig = Rig("neuromod.waking_seconds=20").wake()
    assert rig.hold(30).sleep_due and rig.modulation.levels["HA"] < 0.25
    rig.regulation.sleep(nap=True)
    assert not any(rig.hold(1).sleep_due for _ in range(10))
    assert rig.modulation.levels["HA"] > 0.3


def test_switched_off_levels_and_affect_stay_at_rest_and_learn_nothing():
    for module, field in (("neuromod", "levels"), ("affect", "affect")):
        rig = Rig(off=[module]).wake()
        rest = getattr(rig.regulation.modulation, field)
        assert getattr(rig.hold(1, Stimulus(reward=1, danger=1)), field) == rest
        assert module not in rig.context.work
    trained = Rig()
    trained.episode()
    for module, part in (("neuromod", "neuromod"), ("self_model", "self_model")):
        rig = Rig(off=[module])
        rig.regulation.restore(trained.regulation.state())
        rig.episode()
        assert leaves(rig.regulation.state()[part]) == leaves(trained.regulation.state()[part])


@pytest.mark.parametrize(
    "override",
    [
        "neuromod.clamp.dopamine=1.5",
        "neuromod.waking_seconds=nan",
        "neuromod.homeostasis.band_low=0.9",
        "temperament.baseline.orexin=0",
        "self_model.drift_ticks=0",
        "self_model.reward.targets.drift=0",
    ],
)
def test_a_bad_setting_is_refused_by_name(override):
    with pytest.raises(InputError, match=override.split("=")[0]):
        settings(override)
