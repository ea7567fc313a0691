"""What it knows of its own success: which kinds of goal have defeated it, and for how long.

A kind is hopeless once experiments on it have discovered nothing for far longer than a success has
ever taken. It is then tried briefly, after waits that double, so none is given up for good.
"""

from dataclasses import asdict, dataclass
from math import inf

from aci_ext.mind.context import State
from aci_ext.mind.self_model.config import CompetenceConfig

_DEFEATS = 2  # episodes, before any kind is hopeless
_MARGIN = 2.0  # on the longest that a success has taken
_LEAST_TRY = 20.0  # seconds
_KEPT = 200  # kinds


@dataclass
class _Record:
    """Of one kind of goal, since it was last met."""

    defeats: int = 0
    barren: float = 0.0  # seconds of experiments since the last discovery
    last: int = 0  # the episode of the last try
    wait: int = 0  # episodes until the next


class Competence:
    def __init__(self, config: CompetenceConfig) -> None:
        self._config = config
        self._records: dict[str, _Record] = {}
        self._longest = 0.0  # barren seconds that have ended in a success

    @property
    def _limit(self) -> float:
        return max(self._config.hopeless_seconds, _MARGIN * self._longest)

    def defeats(self, kind: str) -> int:
        return self._records.get(kind, _Record()).defeats

    def allowance(self, kind: str, episode: int) -> float:
        """The seconds with no discovery that are worth spending on it in this episode."""
        record = self._records.get(kind, _Record())
        if record.wait:
            return max(_LEAST_TRY, self._longest) * (episode - record.last > record.wait)
        return inf if record.defeats < _DEFEATS else max(_LEAST_TRY, self._limit - record.barren)

    def succeed(self, kind: str, barren: float) -> None:
        self._longest = max(self._longest, self._records.pop(kind, _Record()).barren + barren)

    def fail(self, kind: str, episode: int, barren: float, discovered: bool) -> None:
        """After a real try. `barren` seconds of it came after its last discovery, if any."""
        record = self._records[kind] = self._records.pop(kind, _Record())
        record.defeats, record.last = record.defeats + 1, episode
        record.barren = barren + record.barren * (not discovered)
        hopeless = record.defeats >= _DEFEATS and record.barren >= self._limit
        record.wait = max(2, 2 * record.wait) * hopeless
        if len(self._records) > _KEPT:
            del self._records[next(iter(self._records))]

    def take_heart(self) -> None:
        """It has been told to try again, or that things have changed."""
        self._records.clear()

    def state(self) -> State:
        records = [[kind, asdict(record)] for kind, record in self._records.items()]
        return {"records": records, "longest": self._longest}

    def restore(self, state: State) -> None:
        self._records = {kind: _Record(**record) for kind, record in state.get("records", ())}
        self._longest = float(state.get("longest", 0.0))
