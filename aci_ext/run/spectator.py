"""Pictures for people: a few photos of the robot at work, and the video."""

from collections.abc import Generator
from importlib.util import find_spec
from typing import Any

from aci_ext.errors import AciError
from aci_ext.report.folder import PHOTOS, episode_stem
from aci_ext.run.arena import PhysicsArena
from aci_ext.run.files import writing
from aci_ext.run.plan import Plan
from aci_ext.run.trace import write_picture


class Spectator:
    def __init__(self, plan: Plan, arena: PhysicsArena, *, photos: bool) -> None:
        if plan.config.video and find_spec("imageio_ffmpeg") is None:
            raise AciError("video=true needs imageio-ffmpeg: pip install imageio-ffmpeg.")
        self._plan = plan
        self._arena = arena
        self._size = tuple(plan.config.outputs.picture_size)
        self._photographed = (1, plan.episodes) if photos else ()
        self._encoder: Generator[None, Any, None] | None = None

    def begin(self, episode: int) -> None:
        self._episode = episode
        self._wants_carry = episode in self._photographed

    def on_tick(self, *, last: bool) -> None:
        if self._plan.config.video:
            self._film()
        if self._wants_carry and self._arena.referee.carrying:
            self._wants_carry = False
            self._photograph("1-at-work")
        if last and self._episode in self._photographed:
            self._photograph("2-end")

    def close(self) -> None:
        if self._encoder:
            self._encoder.close()

    def _photograph(self, moment: str) -> None:
        path = self._plan.out / PHOTOS / f"{episode_stem(self._episode)}-{moment}.jpg"
        write_picture(path, self._arena.simulator.photograph(*self._size))

    def _film(self) -> None:
        if self._encoder is None:
            import imageio_ffmpeg

            name = "video.mp4" if self._episode == 1 else f"video-from-{self._episode:05d}.mp4"
            self._video = self._plan.out / name
            self._encoder = imageio_ffmpeg.write_frames(
                str(self._video), self._size, fps=self._plan.config.tick_hz, macro_block_size=2
            )
            next(self._encoder)
        with writing(self._video):
            self._encoder.send(self._arena.simulator.photograph(*self._size).tobytes())
