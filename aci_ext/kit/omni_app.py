"""Kit itself: the timeline, the stage and the app's events."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import carb.eventdispatcher
import carb.settings
import omni.kit.app
import omni.timeline
import omni.usd
from isaacsim.core.experimental.utils import stage as stage_utils
from isaacsim.core.version import get_version
from pxr import Usd

from aci_ext.errors import InputError
from aci_ext.world.scene.files import link_shipped_files

_PHYSICS_ON = "/app/player/playSimulations"
_ASYNCHRONOUS = (
    "/exts/isaacsim.core.throttling/enable_async",  # or 5.1 turns the next two on after each Stop
    "/app/asyncRendering",
    "/app/asyncRenderingLowLatency",
)
_CHECKED = ("5.1", "6.0")


class KitApp:
    def __init__(self) -> None:
        self._app = omni.kit.app.get_app()
        self._timeline = omni.timeline.get_timeline_interface()
        self._context = omni.usd.get_context()
        self._settings = carb.settings.get_settings()
        self._subscriptions: list[Any] = []  # Kit keeps each for as long as we do

    @property
    def versions(self) -> dict[str, str]:
        return {"Isaac Sim": get_version()[0], "Kit": self._app.get_build_version()}

    @property
    def warnings(self) -> tuple[str, ...]:
        version = get_version()[0]
        if re.split(r"\D+", version)[:2] in [checked.split(".") for checked in _CHECKED]:
            return ()
        return (
            f"Isaac Sim {version} is unchecked: ACI is written for {' and '.join(_CHECKED)}. "
            "`aci doctor sim=isaac` tries it.",
        )

    @property
    def stage(self) -> Usd.Stage | None:
        return self._context.get_stage()

    @property
    def has_unsaved_edits(self) -> bool:
        return bool(self._context.has_pending_edit())

    @property
    def running(self) -> bool:
        return bool(self._app.is_running())

    @property
    def playing(self) -> bool:
        return bool(self._timeline.is_playing())

    @property
    def stopped(self) -> bool:
        return bool(self._timeline.is_stopped())

    def open_stage(self, path: Path) -> None:
        self._adopt(stage_utils.open_stage(str(path))[0], path)

    def stage_soon(self, path: Path | None) -> asyncio.Future[None]:
        """Done in a later frame, once this file is open. None keeps the stage that is open."""

        async def open_it() -> None:
            if path:
                self._adopt((await stage_utils.open_stage_async(str(path)))[0], path)
            await self._app.next_update_async()

        return asyncio.ensure_future(open_it())

    def play(self) -> None:
        self._timeline.set_looping(True)  # or the timeline's end would pause the episode
        self._timeline.play()
        self._timeline.commit()

    def pause(self) -> None:
        self._timeline.pause()
        self._timeline.commit()

    def stop(self) -> None:
        self._timeline.stop()
        self._timeline.commit()

    def render(self) -> None:
        """One update of the app with no physics. Only for whoever owns the loop."""
        self._settings.set_bool(_PHYSICS_ON, False)
        try:
            self._app.update()
        finally:
            self._settings.set_bool(_PHYSICS_ON, True)

    @contextmanager
    def rendering_in_step(self) -> Iterator[None]:
        """Replicator skips frames when rendering is asynchronous, as it is in the window."""
        before = {key: self._settings.get_as_bool(key) for key in _ASYNCHRONOUS}
        for key in before:
            self._settings.set_bool(key, False)
        try:
            yield
        finally:
            for key, value in before.items():
                self._settings.set_bool(key, value)

    def watch(self, *, update: Callable[[], None], leaving: Callable[[], None]) -> None:
        """Call `update` every frame, and `leaving` just before the stage or the app goes."""
        self._observe(omni.kit.app.GLOBAL_EVENT_UPDATE, update)
        self._observe(self._context.stage_event_name(omni.usd.StageEventType.CLOSING), leaving)
        # Isaac Sim quits by a fast path that shuts no extension down.
        if hasattr(omni.kit.app, "GLOBAL_EVENT_POST_QUIT"):
            self._observe(omni.kit.app.GLOBAL_EVENT_POST_QUIT, leaving)
        else:
            self._subscriptions.append(
                self._app.get_shutdown_event_stream().create_subscription_to_pop_by_type(
                    omni.kit.app.POST_QUIT_EVENT_TYPE, lambda _: leaving(), name="aci_ext"
                )
            )

    def stop_watching(self) -> None:
        self._subscriptions.clear()

    def _observe(self, event: str, listener: Callable[[], None]) -> None:
        self._subscriptions.append(
            carb.eventdispatcher.get_eventdispatcher().observe_event(
                event_name=event, on_event=lambda _: listener(), observer_name="aci_ext"
            )
        )

    def _adopt(self, opened: bool, path: Path) -> None:
        if not opened:
            raise InputError(f"Isaac Sim could not open {path}. Its log says why.")
        link_shipped_files(self.stage)
