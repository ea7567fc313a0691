"""One suite for both simulators; and it must notice a simulator that is wrong."""

from dataclasses import replace

import numpy as np
import pytest

from aci_ext.checks import conformance
from aci_ext.checks.conformance_bench import POOL, Bench, Nonconforming
from aci_ext.checks.conformance_checks import CHECKS
from aci_ext.checks.conformance_report import Report
from aci_ext.world.mujoco.simulator import MujocoSimulator
from aci_ext.world.scenario.reader import read_scenario
from tests.isaac.marks import one_version
from tests.support import config


def test_mujoco_conforms(tmp_path, capsys):
    assert conformance.main(["sim=mujoco", f"out={tmp_path}"]) == 0, capsys.readouterr().out
    (report,) = tmp_path.glob("doctor-mujoco-*.md")
    assert report.read_text().count(": ok\n") == len(CHECKS) == 8


def test_the_adapter_conforms(kit, tmp_path, capsys, monkeypatch):
    from aci_ext.kit.job import Order
    from aci_ext.kit.work import carry_out

    if kit.version == "5.1":  # the long check makes no call that the others do not
        monkeypatch.delitem(CHECKS, "learning")
    report = tmp_path / "report.md"
    order = Order(["sim=isaac"], 0, [], False, 0, str(report), False, False)
    assert carry_out(order, lambda: None) == 0, capsys.readouterr().out
    assert f"Isaac Sim: {kit.version} (test double)" in report.read_text()
    assert not kit.manager.callbacks
    assert not kit.renderer.products


@one_version
def test_a_server_gpu_gets_the_ray_cast_camera(kit, isaac, monkeypatch):
    monkeypatch.setattr("aci_ext.kit.simulator.gpu_name", lambda: "NVIDIA H100 80GB HBM3")
    bench = isaac()
    assert "camera=raycast" in bench.simulator.warnings[0]
    assert not kit.renderer.products
    CHECKS["camera geometry"](bench)


class Slow(MujocoSimulator):
    def reset(self, layout):
        super().reset(layout)
        self.model.opt.timestep = 1 / 400


class Crossed(MujocoSimulator):
    def set_targets(self, positions):
        super().set_targets(positions[[2, 1, 0, 3, 4, 5, 6, 7, 8]])


class Miscalibrated(MujocoSimulator):
    def take_frame(self):
        frame = super().take_frame()
        return frame and replace(
            frame, intrinsics=frame.intrinsics * [[1.1, 1, 1], [1] * 3, [1] * 3]
        )


class Numb(MujocoSimulator):
    def touched_objects(self):
        return frozenset()


class Forgetful(MujocoSimulator):
    def reset(self, layout):
        before = getattr(self, "data", None)
        super().reset(layout)
        if before:
            self.data.qvel[:7] = before.qvel[:7]


class Backwards(MujocoSimulator):
    def joints(self):
        state = super().joints()
        return replace(state, effort=np.negative(state.effort))


class Stuck(MujocoSimulator):
    def lock(self, places):
        pass

    def displace(self, index, position):
        pass


class Blind(MujocoSimulator):
    def travel(self):
        return dict.fromkeys(super().travel(), 0.0)


class Unlatched(MujocoSimulator):
    def reset(self, layout):
        super().reset(replace(layout, locked=frozenset()))


def bench_of(kind, *overrides, scenario="fetch"):
    settings = config(*overrides)
    scene = read_scenario(scenario, settings.stage).scene
    return Bench(settings, scene, kind(scene, POOL))


@pytest.mark.parametrize(
    ("check", "kind", "words"),
    [
        ("step rate", Slow, "a step is 2.50 ms"),
        ("joint tracking", Crossed, "rad off"),
        ("camera geometry", Miscalibrated, "where"),
        ("contacts", Numb, "said to touch"),
        ("reset", Forgetful, "differs"),
        ("stack", Stuck, "a displaced cube"),
        ("grasp", Backwards, "felt light"),
    ],
)
def test_each_check_catches_its_fault(check, kind, words):
    with pytest.raises(Nonconforming, match=words):
        CHECKS[check](bench_of(kind))


@pytest.mark.parametrize(
    ("check", "kind", "words"),
    [
        ("lid", Stuck, "once unlocked"),
        ("drawer", Unlatched, "locked"),
        ("button", Blind, "only 0%"),
    ],
)
def test_each_check_of_a_part_catches_its_fault(check, kind, words):
    bench = bench_of(kind, scenario="tower")
    with pytest.raises(Nonconforming, match=words):
        conformance.checks_for(bench.scene)[check](bench)


@one_version
def test_the_workshops_parts_conform_on_physx(kit, isaac):
    bench = isaac("scenario=tower", "camera=raycast")
    checks = conformance.checks_for(bench.scene)
    assert list(checks)[len(CHECKS) :] == ["lid", "drawer", "button"]
    for name in ("lid", "drawer", "button"):
        checks[name](bench)


def test_an_agent_that_guesses_fails_the_learning_check():
    with pytest.raises(Nonconforming, match="did not learn"):
        CHECKS["learning"](bench_of(MujocoSimulator, "agent=random"))


def test_a_crash_is_reported_and_the_other_checks_go_on(tmp_path, monkeypatch):
    checks = {"first": lambda bench: 1 / 0, "reset": CHECKS["reset"]}
    monkeypatch.setattr(conformance, "CHECKS", checks)
    report = Report(tmp_path / "report.md")
    assert conformance.examine(config(), MujocoSimulator, report, {}) == 1
    text = report.path.read_text()
    assert "ZeroDivisionError" in text
    assert "Reset: ok" in text
    assert "Failed: first." in text
