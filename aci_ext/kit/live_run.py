"""A session that follows Kit's timeline, whoever presses Play, Pause and Stop."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from enum import Enum, auto

from aci_ext.kit.omni_app import KitApp
from aci_ext.kit.simulator import IsaacSimulator
from aci_ext.kit.view_model import ViewModel
from aci_ext.run.session import Plan, Session


class Phase(Enum):
    BETWEEN = auto()  # the next episode is laid out as soon as the timeline has stopped
    EPISODE = auto()  # laid out, running or paused
    ASLEEP = auto()  # saved, with the scene left as it was
    FAILED = auto()  # the arm is held, until a reset


class LiveRun:
    def __init__(self, app: KitApp, plan: Plan, view: ViewModel) -> None:
        self._app, self._view = app, view
        self._go_on = False  # play the next episode without being asked
        self.phase = Phase.BETWEEN
        with ExitStack() as stack:
            simulator = IsaacSimulator(app, plan.scene, plan.pool, plan.config)
            self._simulator = stack.enter_context(closing(simulator))
            self.session = stack.enter_context(closing(Session(plan, simulator)))
            view.show_run(self.session)
            self._resources = stack.pop_all()

    @property
    def finished(self) -> bool:
        return self.phase is not Phase.FAILED and not self.session.episodes_left

    def advance(self) -> None:
        """Once a frame, outside any physics step."""
        self._guarded(self._advance)

    def play(self) -> None:
        if self.phase is Phase.EPISODE:
            self._app.play()
        else:
            self.reset()
            self._go_on = True

    def pause(self) -> None:
        self._go_on = False
        if self._app.playing:
            self._app.pause()

    def reset(self) -> None:
        """Sleep, save and start the next episode, running if this one was."""
        self._go_on = self._app.playing and self.phase is Phase.EPISODE
        self._guarded(self._end_episode)
        self._app.stop()

    def sleep(self) -> None:
        """Sleep and save, and leave the scene to be looked at."""
        if self.phase is Phase.EPISODE and self._simulator.time:
            self.pause()
            self._guarded(self._end_episode)
            self.phase = Phase.ASLEEP

    def close(self) -> None:
        with self._resources:
            self._end_episode()

    def _advance(self) -> None:
        stopped = self._simulator.take_stop()
        self._simulator.raise_failure()
        if self.phase is Phase.BETWEEN:
            if not stopped:  # PhysX has until the next frame to put the last episode back
                self._begin_episode()
        elif stopped:
            self._end_episode()
        elif self.phase is Phase.ASLEEP and self._app.playing:
            self.play()
        elif self.phase is Phase.EPISODE and self.session.episode_over:
            self.reset()
        else:
            self._simulator.after_render()

    def _begin_episode(self) -> None:
        if not self._app.stopped:  # Play came before the objects were laid out
            self._go_on = self._go_on or self._app.playing
            self._app.stop()
            return
        self.session.begin_episode()
        self.phase = Phase.EPISODE
        self._simulator.listen(self._on_step)
        if self._go_on:
            self._go_on = False
            self._app.play()

    def _end_episode(self) -> None:
        self._simulator.listen(None)
        # An episode that an error cut short is no outcome, and one that never ran is nothing.
        sound = self.phase is Phase.EPISODE and not self._simulator.failed
        self.phase = Phase.BETWEEN
        if sound and self._simulator.time:
            self.session.end_episode()
            self._view.show_episode_end(self.session)
        else:
            self.session.abandon_episode()

    def _on_step(self) -> bool:
        going = self.session.on_step()
        self._view.show_tick(self.session)
        return going

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception:
            self.phase, self._go_on = Phase.FAILED, False
            self._simulator.hold()
            raise
