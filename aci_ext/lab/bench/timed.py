"""A real run, with a stopwatch on each call of the mind."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from aci_ext.config import Config
from aci_ext.interfaces.body import Percept
from aci_ext.interfaces.mind import Mind, Tick
from aci_ext.run.plan import prepare
from aci_ext.run.session import Session

Times = dict[str, list[float]]  # "tick", "choice", "wake", "sleep" and "save" -> seconds

_WARM_UP = 1  # episodes that go untimed: first calls import and allocate


def live_episode(session: Session) -> None:
    session.begin_episode()
    session.drive()
    session.end_episode()


class TimedRun:
    def __init__(self, config: Config, timer: Callable[[], float]) -> None:
        config.episodes = (config.episodes or 0) + _WARM_UP
        self.session = Session(prepare(config), report=False)
        for _ in range(_WARM_UP):
            live_episode(self.session)
        self.times: Times = defaultdict(list)
        self.session.mind = _TimedMind(self.session.mind, timer, self.times)

    def live(self) -> None:
        live_episode(self.session)

    def finish(self) -> Times:
        self.session.close()
        return dict(self.times)


class _TimedMind:
    def __init__(self, mind: Mind, timer: Callable[[], float], times: Times) -> None:
        self._mind, self._timer, self._times = mind, timer, times

    def tick(self, percept: Percept) -> Tick:
        tick: Tick = self._timed("tick", percept)
        if "decision" in tick.trace:
            self._times["choice"].append(self._times["tick"][-1])
        return tick

    def wake(self, life_episode: int) -> None:
        self._timed("wake", life_episode)

    def sleep(self) -> None:
        self._timed("sleep")

    def save(self, record: Mapping[str, Any]) -> None:
        self._timed("save", record)

    def work_done(self) -> dict[str, int]:
        return self._mind.work_done()

    def describe(self) -> dict[str, Any]:
        return self._mind.describe()

    def close(self) -> None:
        self._mind.close()

    def _timed(self, method: str, *arguments: object) -> Any:
        call, began = getattr(self._mind, method), self._timer()
        result = call(*arguments)
        self._times[method].append(self._timer() - began)
        return result
