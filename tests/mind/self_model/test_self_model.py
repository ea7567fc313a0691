import numpy as np
import pytest

from aci_ext.mind.modulation import Stimulus
from aci_ext.mind.self_model.calibration import Calibration
from aci_ext.mind.self_model.clocks import Clocks, Phase
from aci_ext.mind.self_model.facets import FACETS, coherence_of
from aci_ext.mind.self_model.stability import LyapunovMonitor
from aci_ext.mind.thought import Proposition
from tests.mind.rig import WORKING, Rig, delivery, settings


@pytest.fixture(scope="module")
def lives():
    return Rig().life(8), Rig(off=["self_model"]).life(8)


def test_the_self_model_cuts_drift_and_prediction_error(lives):
    on, off = lives
    assert np.median(on["drift"]) < 0.85 * np.median(off["drift"])
    assert on["spe"].mean() < 0.75 * off["spe"].mean()
    assert on["spe"].mean() < 0.9 * on["spe_naive"].mean()  # not by steadying alone


def test_the_forecaster_beats_assuming_that_drift_stays(lives):
    drift, forecast = (lives[0][name].reshape(8, -1)[3:] for name in ("drift", "drift_forecast"))
    later = drift[:, 10:]
    assert ((forecast[:, :-10] - later) ** 2).mean() < 0.8 * ((drift[:, :-10] - later) ** 2).mean()


def test_steadying_never_damps_danger():
    def jolt(event, off):
        rig = Rig(off=off).wake()
        rig.tick(Stimulus(reward=1.0))
        before = rig.hold(0.3).affect["arousal"]
        return rig.hold(0.1, event).affect["arousal"] - before

    for event, low, high in ((Stimulus(danger=1), 0.98, 1.02), (Stimulus(surprise=1), 0.4, 0.9)):
        assert low < jolt(event, []) / jolt(event, ["self_model"]) < high


def test_coherence_counts_support_against_contradiction():
    chain = [Proposition("serves", "g", support) for support in (1.0, 0.8, 0.0, -1.0)]
    assert (coherence_of(chain), coherence_of([])) == (0.25, 0.0)


def test_identity_favours_the_coherent_the_aligned_and_the_steady():
    rig = Rig()
    rig.life(5)
    usual, incoherent = delivery(0.95), delivery(0.95, support=-1.0)
    unlike_me, doomed = delivery(0.95, discovery=5.0), delivery(0.05)
    rig.wake().tick(chosen=usual)
    rig.hold(2)
    rig.regulation.appraise([usual, incoherent, unlike_me, doomed])
    for other in (incoherent, unlike_me, doomed):
        assert 0 < usual.terms["identity"] - other.terms["identity"] < 0.06
    assert usual.drift_risk < doomed.drift_risk < 0.15  # it has learned what a rejection does

    off = Rig(off=["self_model"]).wake()
    off.regulation.appraise([usual])
    assert usual.terms["identity"] == usual.drift_risk == 0.0


def test_each_phases_variance_converges_on_the_true_one():
    calibration, rng = Calibration(settings().self_model.calibration), np.random.default_rng(0)
    true = np.geomspace(0.001, 0.02, len(FACETS))
    for _ in range(10):
        for _ in range(20):
            calibration.observe(rng.normal(0, 10 * true), Phase.DUE)
        losses = [calibration.observe(rng.normal(0, true), Phase.UNDER_WAY)[1] for _ in range(100)]
        calibration.sleep()
    assert np.sqrt(calibration.predicted) == pytest.approx(true, rel=0.3)
    assert np.mean(losses) == pytest.approx(np.log(true).mean() + 0.5, abs=0.1)
    assert calibration.divergence < 0.01
    calibration.observe(true, Phase.DUE)
    assert np.sqrt(calibration.predicted) == pytest.approx(10 * true, rel=0.3)


def test_overconfidence_inflates_the_variance():
    calibration = Calibration(settings().self_model.calibration)
    usual = calibration.variance[Phase.DUE].copy()
    calibration.observe(np.sqrt(usual) * np.resize([1.9, 2.1], len(FACETS)), Phase.BETWEEN)
    calibration.observe(np.zeros(len(FACETS)), Phase.DUE)
    assert (calibration.predicted / usual)[:2] == pytest.approx([1.0, 1.5])


def test_seen_frequencies_correct_a_wrong_model_of_error_events():
    calibration = Calibration(settings().self_model.calibration)
    always = np.full(len(FACETS), 0.004)  # a Gaussian this wide passes the tolerance 62% of ticks
    losses = [calibration.observe(always, Phase.DUE)[0] for _ in range(100)]
    assert losses[0] > 0.3 and losses[-1] < 0.01


@pytest.mark.parametrize(
    ("drifts", "mitigates"),
    [
        (np.full(80, 0.01), False),
        (np.linspace(0.03, 0.01, 80), False),
        (np.linspace(0.01, 0.02, 45), True),  # three rising windows
        (np.full(15, 0.09), True),  # above the band
        (np.arange(8) * 0.03, True),  # one class keeps raising V
    ],
)
def test_the_lyapunov_monitor_steps_in_only_when_unrest_grows(drifts, mitigates):
    monitor = LyapunovMonitor(settings().self_model.stability)
    mitigating = []
    for drift in drifts:
        monitor.step(drift, 0.0, 0.0, "memory_expansion")
        mitigating.append(monitor.mitigating)
    assert any(mitigating) == mitigates


def test_a_mitigation_steadies_fully_shuts_the_wander_gate_and_ends():
    rig = Rig("neuromod.wander_above=0").wake()
    ticks = (rig.tick(Stimulus(reward=(-1.0) ** (n // 5), surprise=0.3)) for n in range(60))
    assert any(metrics["excursion"] for metrics in ticks)
    assert rig.tick(WORKING)["steadying"] == rig.config.self_model.max_steadying
    assert not rig.modulation.wander_gate
    assert rig.hold(8).wander_gate


def test_each_slow_clock_models_and_modulates_the_one_below():
    clocks = Clocks(life_episodes=2)
    for _ in range(2):
        clocks.wake()
        clocks.begin_action(0)
        clocks.tick(0.02)
        clocks.end_action(0, 1.0, judged=True)
        clocks.end_episode()
    clocks.wake()
    assert clocks.outlook > 0 and clocks.expected_reward == clocks.life_reward > 0
    clocks.begin_action(0)
    assert 0 < clocks.braced_drift < 0.02
    clocks.end_action(0, -1.0, judged=True)
    assert clocks.habit_trust < 1.0


def test_a_good_stretch_of_life_raises_the_next_episodes_confidence():
    def confidence(accuracy):
        rig = Rig("self_model.life_episodes=2")
        rig.life(2, accuracy=accuracy, ticks_an_action=3)
        return rig.wake().hold(3).affect["confidence"]

    assert confidence(1.0) > confidence(0.0) + 0.1
