"""What the window's buttons do, and what happens when the stage or the app goes away."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable

from aci_ext.config import Config
from aci_ext.errors import AciError, InputError
from aci_ext.kit.choices import Choices
from aci_ext.kit.live_run import LiveRun, Phase
from aci_ext.kit.omni_app import KitApp
from aci_ext.kit.view_model import ViewModel
from aci_ext.run.plan import prepare
from aci_ext.run.resume import compose_run
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.scene.reader import read_stage

_LOG = logging.getLogger(__name__)  # Kit shows Python's logging in its console


class Controller:
    """Buttons only queue their work, since Kit is drawing when they are pressed."""

    def __init__(self, app: KitApp) -> None:
        self.view = ViewModel()
        self.on_change: Callable[[], None] | None = None
        self.keep_open = False
        self._app = app
        self._queue: deque[Callable[[], None]] = deque()
        self._run: LiveRun | None = None
        self._opening: tuple[asyncio.Future[None], Config] | None = None
        self._warned_of_edits = False
        app.watch(update=self._update, leaving=lambda: self._shown(self._unload))

    def load(self, choices: Choices) -> None:
        self._queue.append(lambda: self._load(choices))

    def play(self) -> None:
        self._ask(LiveRun.play)

    def pause(self) -> None:
        self._ask(LiveRun.pause)

    def reset(self) -> None:
        self._ask(LiveRun.reset)

    def sleep(self) -> None:
        self._ask(LiveRun.sleep)

    def say(self, text: str) -> None:
        if self._run and text.strip():
            self._run.session.hear("operator", text.strip())
            self.view.show_typed(text.strip())

    def close(self) -> None:
        self._app.stop_watching()
        self.on_change = None
        self._queue.clear()
        if self._opening:
            self._opening[0].cancel()
        self._unload()

    def _ask(self, command: Callable[[LiveRun], None]) -> None:
        self._queue.append(lambda: command(self._run) if self._run else None)

    def _update(self) -> None:
        while self._queue:
            self.view.error = ""
            self._shown(self._queue.popleft())
        self._shown(self._advance)
        self.view.status, self.view.loaded = self._status(), self._run is not None
        if self.on_change:
            self.on_change()

    def _advance(self) -> None:
        if self._opening and self._opening[0].done():
            (opened, config), self._opening = self._opening, None
            opened.result()
            self._attach(config)
        elif self._run and self._run.finished:
            self._unload()
        elif self._run:
            self._run.session.keep_open = self.keep_open
            self._run.advance()

    def _load(self, choices: Choices) -> None:
        if self._opening:
            return
        config = compose_run(choices.overrides())
        # Bad input must cost neither the run nor the stage.
        scene = prepare(config, self._open_scene(config) if choices.open_stage else None).scene
        if not choices.open_stage and self._app.has_unsaved_edits and not self._warned_of_edits:
            self._warned_of_edits = True
            raise InputError("The stage has unsaved changes. Press Load again to discard them.")
        self._warned_of_edits = False
        self._unload()
        self._app.stop()
        self._opening = self._app.stage_soon(None if choices.open_stage else scene.path), config

    def _open_scene(self, config: Config) -> SceneInfo:
        if self._app.stage is None:
            raise InputError("No stage is open.")
        return read_stage(self._app.stage, config.stage, robot=config.robot_choice)

    def _attach(self, config: Config) -> None:
        self._app.stop()
        plan = prepare(config, self._open_scene(config))
        self._run = LiveRun(self._app, plan, self.view)

    def _unload(self) -> None:
        run, self._run = self._run, None
        if run:
            run.close()
            self.view.show_closed(run.session)

    def _status(self) -> str:
        if self._run is None:
            return "Opening the scene." if self._opening else "Choose a scenario, and press Load."
        if self._run.phase is Phase.FAILED:
            return "The arm is held. Reset starts this episode again."
        if self._run.phase is Phase.ASLEEP:
            return "Slept and saved. Run starts the next episode."
        state = "running" if self._app.playing else "ready" if self._app.stopped else "paused"
        return f"Episode {self._run.session.episode} of {self._run.session.plan.episodes}: {state}."

    def _shown(self, work: Callable[[], None]) -> None:
        """Kit would only log an error in a callback, where nobody looks."""
        try:
            work()
        except AciError as error:
            self.view.error = str(error)
        except Exception as error:  # noqa: BLE001  (shown and logged; Kit must go on)
            self.view.error = f"{type(error).__name__}: {error} (the console has the traceback)"
            _LOG.exception("ACI failed")
