"""The real extension in the double's GUI, worked through its window and Kit's own buttons."""

import gc
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

from aci_ext.kit.view_model import ViewModel
from aci_ext.mind.agent import Agent
from aci_ext.mind.brain.store import BrainStore
from aci_ext.report.folder import RunFolder
from aci_ext.resources import SCENES
from tests.isaac.marks import one_version
from tests.robots.arms import urdf
from tests.support import ROOT


class Gui:
    def __init__(self, kit, folder):
        self.kit, self.out, self.brain = kit, folder / "out", folder / "my brain's.db"
        self.link = folder / "aci_ext"
        self.link.symlink_to(ROOT)
        self.topics_before = kit.bus.topics()
        kit.enable(self.link)

    def __getitem__(self, name):
        (window,) = self.kit.windows
        return window[name]

    def press(self, button, frames=4):
        self[button].click()
        self.kit.update(frames)

    def load(self, settings="", scenario="fetch"):
        chooser = self["scenario"]
        chooser.model.get_item_value_model().set_value(chooser.items.index(scenario))
        self["brain"].model.set_value(str(self.brain))
        self["settings"].model.set_value(f"out={self.out} {settings}")
        self.press("Load", 6)

    def start(self, settings=""):
        self.load(settings)
        self.press("Run", 20)
        assert (self["error"].text, self["status"].text[-8:]) == ("", "running.")

    def until(self, happened, frames=1500):
        for _ in range(frames):
            if happened():
                return
            self.kit.update()
            assert not self["error"].text
        raise AssertionError(f"It never happened. {self['status'].text}")

    def lived(self):
        store = BrainStore.open(self.brain, write=False)
        count = store.episodes_lived
        store.close()
        return count

    def joints(self):
        return self.kit.world.articulation.qpos


@pytest.fixture
def gui(monkeypatch, kit, tmp_path, request):
    """`monkeypatch` comes first, so that it outlasts Kit, whose shutdown writes a report."""
    if "report" not in request.node.name:
        monkeypatch.setattr("aci_ext.report.page.write_run_report", lambda folder: None)
    return Gui(kit, tmp_path)


@pytest.fixture
def sleeps(monkeypatch):
    calls, sleep = [], Agent.sleep
    monkeypatch.setattr(Agent, "sleep", lambda self: calls.append(sleep(self)))
    return calls


def test_a_run_shows_the_mind_and_writes_the_outputs_and_report(gui, sleeps):
    gui.start("episodes=2")
    gui.until(lambda: gui["reasons"].text and gui["goals"].text and gui["thought"].text)
    assert gui["plan"].text.startswith("1. ")
    assert "operator: Put the" in gui["conversation"].text
    assert 0 < gui["DA"].model.get_value_as_float() < 1
    gui.until(lambda: "Saved in" in gui["notes"].text)

    folder = RunFolder(gui.out)
    assert [(row["success"], row["simulator"]) for row in folder.rows] == [(1, "isaac")] * 2
    assert folder.summary["status"] == "finished"
    assert (gui.out / "report.html").stat().st_size and (gui.out / "speech.jsonl").stat().st_size
    assert (gui.lived(), len(sleeps)) == (2, 2)
    assert gui["score"].text.startswith("1.00 in episode 2")
    assert "95% interval" in gui["beliefs"].text and "move" in gui["rules"].text.lower()
    assert not gui["Run"].enabled
    assert not gui.kit.manager.callbacks
    assert not gui.kit.stage.GetPrimAtPath("/AciPool")
    assert not gui.kit.stage.GetRootLayer().dirty


@one_version
def test_the_robot_answers_what_is_typed(gui):
    gui.start()
    gui["words"].model.set_value("What is 12 times 12?")
    gui.press("Say", 1)
    assert "What is 12 times 12?" in gui["conversation"].text
    gui.until(lambda: "144" in gui["conversation"].text.partition("robot:")[2], frames=120)


def test_pause_holds_the_episode_and_kits_own_play_goes_on(gui):
    gui.start()
    gui.press("Pause")
    steps = gui.kit.world.steps
    gui.kit.update(5)
    assert (gui.kit.world.steps, gui["status"].text) == (steps, "Episode 1 of 20: paused.")
    gui.kit.timeline.play()
    gui.kit.update(5)
    assert gui.kit.world.steps > steps
    assert (gui["status"].text, gui.lived()) == ("Episode 1 of 20: running.", 0)


@pytest.mark.parametrize("way", ["Stop", "Reset", "Sleep now"])
def test_ending_an_episode_sleeps_and_saves(gui, sleeps, way):
    gui.start()
    callbacks, first = len(gui.kit.manager.callbacks), gui.kit.world.starts
    if way == "Stop":
        gui.kit.timeline.stop()
        gui.kit.update(4)
    else:
        gui.press(way)
    assert (gui.lived(), len(sleeps), len(RunFolder(gui.out).rows)) == (1, 1, 1)
    assert gui.kit.timeline.is_playing() == (way == "Reset")
    gui.press("Run", 6)
    assert gui["status"].text == "Episode 2 of 20: running."
    assert gui.kit.world.starts != first
    assert (len(gui.kit.manager.callbacks), gui.lived()) == (callbacks, 1)


@one_version
def test_play_straight_after_stop_gets_a_new_layout(gui):
    gui.start()
    first = gui.kit.world.starts
    gui.kit.timeline.stop()
    gui.kit.timeline.play()
    gui.kit.update(8)
    assert (gui["status"].text, gui.lived()) == ("Episode 2 of 20: running.", 1)
    assert gui.kit.world.starts != first


@pytest.mark.parametrize("event", ["new stage", "closed stage", "hot reload", "quit"])
def test_leaving_saves_and_leaves_no_callback(gui, event):
    kit = gui.kit
    gui.start()
    gui.press("Reset", 12)
    extension = weakref.ref(kit.extensions[0]._controller)
    {
        "new stage": lambda: kit.open_stage(SCENES / "panda.usda"),
        "closed stage": kit.close_stage,
        "hot reload": kit.disable,
        "quit": kit.quit,
    }[event]()
    assert (gui.lived(), RunFolder(gui.out).summary["status"]) == (2, "stopped")
    assert not (kit.manager.callbacks or kit.renderer.products)

    kit.disable()
    assert kit.bus.topics() == gui.topics_before
    assert not (kit.windows or kit.menus["Window"])
    if event == "hot reload":
        gc.collect()
        assert extension() is None
        kit.enable(gui.link)
        gui.start("resume=true")
        assert gui["status"].text == "Episode 3 of 20: running."


@one_version
def test_a_failed_start_leaves_no_callback(kit, tmp_path, monkeypatch):
    (tmp_path / "aci_ext").symlink_to(ROOT)
    before = kit.bus.topics()
    monkeypatch.setattr("omni.ui.Window", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        kit.enable(tmp_path / "aci_ext")
    assert kit.bus.topics() == before


def test_an_error_in_a_tick_holds_the_arm_and_is_shown(gui, monkeypatch):
    gui.start()
    home = gui.joints()
    gui.until(lambda: np.abs(gui.joints() - home).max() > 0.2)
    with monkeypatch.context() as patch:
        patch.setattr(Agent, "tick", lambda self, percept: 1 / 0)
        gui.kit.update(7)
    assert "ZeroDivisionError" in gui["error"].text
    assert "held" in gui["status"].text
    gui.kit.update(20)
    held = gui.joints()
    gui.kit.update(20)
    assert np.abs(gui.joints() - held).max() < 1e-3

    gui.press("Reset")
    assert (gui["status"].text, gui["error"].text) == ("Episode 1 of 20: ready.", "")
    assert gui.lived() == 0


@one_version
def test_the_workshop_loads_with_another_arm_and_again_while_its_lids_are_open(gui, tmp_path):
    (tmp_path / "my arm.urdf").write_text(urdf())
    gui["robot"].model.set_value(str(tmp_path / "my arm.urdf"))
    gui.load("camera=raycast", "tower")
    gui.press("Run")
    assert (gui["error"].text, next(iter(gui.kit.world.dofs))) == ("", "joint1")
    assert gui.kit.world.bodies["/World/left_bin/lid"].entity_pose.p[1] > 0.6
    gui["robot"].model.set_value("")
    gui["open_stage"].model.set_value(True)
    gui.load("camera=raycast overwrite=true", "tower")
    assert (gui["error"].text, gui["status"].text[-6:]) == ("", "ready.")
    assert not gui.kit.stage.GetRootLayer().GetAttributeAtPath(
        "/World/left_bin/lid.xformOp:translate"
    )


def test_a_plan_is_shown_step_by_step():
    steps = [{"text": "press b", "purpose": "so that d opens"}, {"text": "open d", "purpose": ""}]
    decision = {"why": "", "options": [], "plan": steps}
    view = ViewModel()
    view.show_tick(SimpleNamespace(last_trace={"decision": decision}, speech=[]))
    assert view.plan == "1. press b, so that d opens\n2. open d"


@one_version
def test_bad_settings_are_shown_and_cost_no_run(gui):
    gui.start()
    for settings, words in (("epsiodes=3", "'episodes'"), ("seed='1", "quotation")):
        gui.load(settings)
        assert words in gui["error"].text
        assert (gui["status"].text, gui.lived()) == ("Episode 1 of 20: running.", 0)


@one_version
def test_unsaved_edits_survive_one_load_and_can_be_used(gui):
    kit = gui.kit
    kit.open_stage(SCENES / "tabletop.usda")
    kit.stage.DefinePrim("/World/mine")
    gui.load()
    assert "unsaved changes" in gui["error"].text
    gui["open_stage"].model.set_value(True)
    gui.start()
    kit.disable()
    assert kit.stage.GetPrimAtPath("/World/mine")
    assert kit.stage.GetEditTarget().GetLayer() == kit.stage.GetRootLayer()


@one_version
def test_an_open_stage_that_lacks_a_robot_says_so(gui):
    gui["open_stage"].model.set_value(True)
    gui.load()
    assert gui["error"].text
    assert not gui.out.exists()
