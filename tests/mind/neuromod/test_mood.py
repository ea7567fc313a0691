"""Haste and unease, which outlast an episode."""

from aci_ext.mind.modulation import Stimulus
from tests.mind.lives import SORT, live
from tests.mind.rig import Rig


def after_an_episode(rig, seconds=30.0, undone=0, rewards=()):
    rig.wake()
    for reward in rewards:
        rig.tick(Stimulus(reward=reward))
    rig.context.time = seconds
    rig.tick(busy=bool(undone), open_goals=undone)
    rig.regulation.sleep()
    return rig.wake().regulation.modulation


def test_haste_comes_with_a_time_limit_and_goes_once_that_is_outlasted():
    rig = Rig()
    rest = after_an_episode(rig)
    pressed = after_an_episode(rig, undone=3)
    assert pressed.haste > rest.haste == 0 and pressed.levels["TST"] > rest.levels["TST"]
    assert 0 < after_an_episode(rig, seconds=28).haste < pressed.haste
    assert after_an_episode(rig, seconds=35).haste == 0
    for fixed in (Rig(off=["neuromod"]), Rig("neuromod.clamp.testosterone=0.5")):
        assert after_an_episode(fixed, undone=3).haste == 0


def test_a_run_of_setbacks_shortens_waits_unless_setbacks_are_usual():
    def patience(history, off=()):
        rig = Rig(off=off)
        for _ in range(20):
            after_an_episode(rig, rewards=history)
        return after_an_episode(rig, rewards=[1, -1, -1, -1]).patience

    clean, noisy = [1, 1, 1], [1, -1, -1]
    assert patience(clean) < 0.1 and patience(noisy) > 0.9
    assert patience(noisy, off=["homeostasis"]) < 0.1
    assert patience(clean, off=["affect"]) == 1


def test_the_temperament_sets_the_wait_too():
    bold, cautious = (Rig(f"temperament={n}").regulation.modulation for n in ("bold", "cautious"))
    assert bold.patience < 0.8 and cautious.patience > 1.25


def test_mood_is_saved_and_an_older_brain_has_none():
    rig, again = Rig(), Rig()
    pressed, state = after_an_episode(rig, undone=2), rig.regulation.state()
    again.regulation.restore(state)
    assert again.wake().regulation.modulation.haste == pressed.haste
    older = Rig()
    older.regulation.restore({k: v for k, v in state.items() if k not in ("mood", "competence")})
    assert older.wake().regulation.modulation.haste == 0


def test_in_a_rush_it_skips_tests_and_gets_more_done(tmp_path):
    shift = {
        "episodes": 8,
        "objects": [{"count": 4, "colour": "red", "hidden": {"fault": [True, *[False] * 3]}}],
        "signals": [{"place": "pad", "name": "light", "when": {"fault": True}}],
        "say": SORT,
        "goal": [{"when": {"fault": True}, "to": "left_bin"}, {"to": "right_bin"}],
        "phases": [{"from_episode": 6, "time_limit": 20}],
    }
    on, off = (live(tmp_path / f"r{n}", f"disable=[{n}]", **shift) for n in ("", "neuromod"))
    assert sum(r["moved"] for r in on.rows[6:]) > sum(r["moved"] for r in off.rows[6:])
