from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from aci_ext.mind.cycle.wandering import Wandering
from aci_ext.mind.thought import Source
from aci_ext.resources import CONFIGS
from tests.mind.lives import live
from tests.mind.rig import Rig


class Mind:
    def __init__(self, accepted=None, ids=None, off=(), valence=0.0, calm=True):
        rig, self._ids, self._accepted = Rig(off=off), ids or count(), accepted
        rest = rig.regulation.modulation
        affect = {**rest.affect, "valence": valence}
        self._modulation = replace(rest, affect=affect, wander_gate=calm)
        self._wandering = Wandering(rig.config, rig.context, self)

    def associate(self, node_id, modulation):
        data = {"accepted": self._accepted}
        return SimpleNamespace(id=f"m{next(self._ids)}", text="a memory", data=data)

    def run(self, ticks, idle=True, uncertainty=0.0, interrupted=False):
        state = {"idle": idle, "uncertainty": uncertainty, "interrupted": interrupted}
        steps = [self._wandering.step(self._modulation, **state) for _ in range(ticks)]
        return {tick: musing for tick, musing in enumerate(steps) if musing}


def test_a_bout_has_a_ceiling_and_a_rest_follows():
    musings = Mind().run(60)
    assert list(musings) == [0, 5, 10, 15, 20, 25, 55]
    assert {musing.thought.source for musing in musings.values()} == {Source.IMAGINED}


@pytest.mark.parametrize(
    ("mind", "state", "wanders"),
    [
        ({}, {"idle": False}, False),
        ({"off": ["wandering"]}, {}, False),
        ({"calm": False}, {}, False),
        ({"calm": False}, {"uncertainty": float("nan")}, False),
        ({"calm": False}, {"uncertainty": 0.95}, True),
    ],
)
def test_it_wanders_only_when_idle_and_either_calm_or_very_unsure(mind, state, wanders):
    assert bool(Mind(**mind).run(20, **state)) == wanders


def test_speech_or_danger_ends_a_bout_in_that_very_tick():
    mind = Mind()
    assert list(mind.run(5)) == [0]  # the next tick is due to muse
    assert not mind.run(1, interrupted=True)
    assert not mind.run(29)


def test_it_does_not_ruminate():
    assert len(Mind(accepted=False).run(30)) == 2
    assert len(Mind(ids=iter(lambda: 1, 0)).run(300)) == 2


def test_a_good_memory_is_savoured_in_a_good_mood_and_then_let_go():
    def stages(valence):
        return [m.thought.stage for m in Mind(accepted=True, valence=valence).run(20).values()]

    assert stages(0.5) == ["wandering", "savouring", "savouring", "wandering"]
    assert stages(0.0) == ["wandering"] * 4


def test_it_plans_the_next_order_while_the_arm_finishes_this_one(tmp_path):
    task = (f"scenario={CONFIGS / 'study' / 'three_orders.yaml'}", "episodes=6")
    on, off = (
        live(tmp_path / f"r{n}", *task, f"disable=[{n}]").rows[-1] for n in ("", "wandering")
    )
    assert on["success"] and on["steps"] == off["steps"]
    assert on["sim_seconds"] < off["sim_seconds"]
