"""The learning scheduler: updates run by priority within a share of each tick, or else in sleep."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from aci_ext.mind.bounds import bounded
from aci_ext.mind.self_model.config import LearningConfig

PRIORITIES = {
    "safety": 100, "ilo": 70, "predictor": 60, "forecaster": 55, "projections": 50,
    "homeostasis": 45, "scoring_head": 40, "identity": 35, "visionary": 30, "memory": 25,
}  # fmt: skip
_TICK_SHARES = {"ilo": 0.02, "predictor": 0.05}  # tighter limits than the common budget


@dataclass(frozen=True)
class Update:
    """A piece of learning that can wait. Its cost is modelled, not timed, so that runs repeat."""

    name: str
    priority: float
    cost_ms: float
    run: Callable[[], object]


class Scheduler:
    def __init__(self, config: LearningConfig, tick_hz: float) -> None:
        self._config = config
        self._tick_ms = 1000.0 / tick_hz
        self.waiting: list[Update] = []
        self.done: Counter[str] = Counter()

    def submit(self, update: Update) -> None:
        self.waiting.append(update)

    def request(self, name: str, operations: int, run: Callable[[], object]) -> None:
        """Queue one of the updates in PRIORITIES, unless it is waiting already."""
        if all(update.name != name for update in self.waiting):
            cost_ms = operations / self._config.operations_per_ms
            self.submit(Update(name, PRIORITIES[name], cost_ms, run))

    def run_online(self, latency_pressure: float) -> float:
        """Run what fits in this tick, and return its cost in ms. Safety always runs."""
        if not self.waiting:
            return 0.0
        whole = self._config.tick_share * self._tick_ms
        budget, spent, full = whole * (1.0 - latency_pressure), 0.0, False
        for update in self._take_all():
            cost = bounded(update.cost_ms, 0.0, 1e9, absent=1e9)
            if update.priority < PRIORITIES["safety"]:
                # One that no tick could hold waits for sleep without blocking the rest.
                oversized = cost > min(whole, _TICK_SHARES.get(update.name, 1.0) * self._tick_ms)
                full = full or (not oversized and spent + cost > budget)
                if oversized or full:
                    self.waiting.append(update)
                    continue
            self._run(update)
            spent += cost
        return spent

    def run_offline(self) -> int:
        """Run all that is waiting, and return how many updates that was."""
        updates = self._take_all()
        for update in updates:
            self._run(update)
        return len(updates)

    def _take_all(self) -> list[Update]:
        updates, self.waiting = self.waiting, []
        return sorted(updates, key=lambda update: -update.priority)

    def _run(self, update: Update) -> None:
        update.run()
        self.done[update.name] += 1
