"""The learning scheduler: updates run by priority within a share of each tick, or else in sleep."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from aci_ext.mind.bounds import bounded
from aci_ext.mind.context import Context
from aci_ext.mind.self_model.config import LearningConfig

PRIORITIES = {
    "safety": 100, "ilo": 70, "predictor": 60, "forecaster": 55, "projections": 50,
    "homeostasis": 45, "scoring_head": 40, "identity": 35, "visionary": 30, "memory": 25,
}  # fmt: skip
_TICK_SHARES = {"ilo": 0.02, "predictor": 0.05}  # tighter limits than the common budget


@dataclass(frozen=True)
class _Update:
    name: str
    cost_ms: float  # modelled, not timed, so that runs repeat
    run: Callable[[], object]


class Scheduler:
    """Other modules hand in their updates through `Context.updates`."""

    def __init__(self, config: LearningConfig, context: Context) -> None:
        self._config, self._handed_in = config, context.updates
        self._tick_ms = 1000.0 / context.tick_hz
        self.waiting: list[_Update] = []

    def request(self, name: str, operations: int, run: Callable[[], object]) -> None:
        """Queue an update, unless one of that name is waiting already."""
        if all(update.name != name for update in self.waiting):
            self._queue(name, operations, run)

    def run_online(self, latency_pressure: float) -> tuple[list[str], float]:
        """Run what fits in this tick; returns its names, and its cost in ms. Safety always runs."""
        done: list[str] = []
        if not (self.waiting or self._handed_in):
            return done, 0.0
        whole = self._config.tick_share * self._tick_ms
        budget, spent, full = whole * (1.0 - latency_pressure), 0.0, False
        for update in self._take_all():
            if update.name != "safety":
                # One that no tick could hold waits for sleep without blocking the rest.
                own_limit = _TICK_SHARES.get(update.name, 1.0) * self._tick_ms
                oversized = update.cost_ms > min(whole, own_limit)
                full = full or (not oversized and spent + update.cost_ms > budget)
                if oversized or full:
                    self.waiting.append(update)
                    continue
            update.run()
            done.append(update.name)
            spent += update.cost_ms
        return done, spent

    def run_offline(self) -> None:
        while updates := self._take_all():
            for update in updates:
                update.run()

    def _queue(self, name: str, operations: int, run: Callable[[], object]) -> None:
        cost_ms = bounded(operations, 0.0, inf, absent=inf) / self._config.operations_per_ms
        self.waiting.append(_Update(name, cost_ms, run))

    def _take_all(self) -> list[_Update]:
        """By priority, and then by age. A name that PRIORITIES lacks comes last."""
        for request in self._handed_in:
            self._queue(*request)
        self._handed_in.clear()
        updates, self.waiting = self.waiting, []
        return sorted(updates, key=lambda update: -PRIORITIES.get(update.name, 0))
