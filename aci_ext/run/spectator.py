"""Pictures for people: a few photos of the robot at work, and the video."""

from aci_ext.report.folder import MOMENTS, PHOTOS, episode_stem
from aci_ext.run.arena import PhysicsArena
from aci_ext.run.belongings import VIDEO, claim
from aci_ext.run.outputs.video import Video
from aci_ext.run.plan import Plan
from aci_ext.run.trace import write_picture


class Spectator:
    def __init__(self, plan: Plan, arena: PhysicsArena, *, photos: bool) -> None:
        self._plan = plan
        self._arena = arena
        self._size = tuple(plan.config.outputs.picture_size)
        self._photographed = (1, plan.episodes) if photos else ()
        self._video: Video | None = None

    def begin(self, episode: int) -> None:
        self._episode = episode
        self._wants_carry = episode in self._photographed

    def on_tick(self, *, last: bool) -> None:
        if self._plan.config.video:
            self._film()
        if self._wants_carry and self._arena.referee.carrying:
            self._wants_carry = False
            self._photograph(MOMENTS[0])
        if last and self._episode in self._photographed:
            self._photograph(MOMENTS[1])

    def close(self) -> None:
        if self._video:
            self._video.close()

    def _photograph(self, moment: str) -> None:
        path = self._plan.out / PHOTOS / f"{episode_stem(self._episode)}-{moment}.jpg"
        write_picture(path, self._arena.simulator.photograph(*self._size))

    def _film(self) -> None:
        if self._video is None:
            name = VIDEO if self._episode == 1 else f"video-from-{self._episode:05d}.mp4"
            self._video = Video(claim(self._plan.out, name), self._size, self._plan.config.tick_hz)
        self._video.add(self._arena.simulator.photograph(*self._size))
