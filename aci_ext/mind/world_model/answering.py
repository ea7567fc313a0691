"""How the world answers a delivery: whether a verdict comes, how late, or a reward instead."""

from collections.abc import Sequence

from aci_ext.mind.context import State

_RATE = 0.3  # at which the share of deliveries that are answered follows each
_EXPECTED = 0.3
_KEPT = 8  # delays


class Answering:
    def __init__(self) -> None:
        self._answered = 0.6
        self._delays: list[float] = []
        self._range: list[float] = []  # of an episode's reward, once there has been any
        self.piecemeal = False  # each delivery earns its own reward

    @property
    def expected(self) -> bool:
        return self._answered > _EXPECTED

    @property
    def pays(self) -> bool:
        """Deliveries have earned something, or may yet."""
        return self.expected or bool(self._range)

    @property
    def delay(self) -> float:
        """Seconds: the longest of late."""
        return max(self._delays, default=0.0)

    def is_always_within(self, seconds: float) -> bool:
        return len(self._delays) == _KEPT and self.delay <= seconds

    def note(self, delay: float | None) -> None:
        """None: no verdict came."""
        self._answered += _RATE * ((delay is not None) - self._answered)
        if delay is not None:
            self._delays = [*self._delays, delay][-_KEPT:]

    def share(self, rewards: Sequence[float], score: float | None, things: int) -> float | None:
        """What an episode's deliveries earned, from 0 for the worst to 1; None if nothing ever."""
        total = sum(rewards) if score is None else score
        if score is None and not (self._range or any(rewards)):
            return None
        low, high = self._range or (0.0, 1.0)
        # A reward beyond 1 is at least a count of things, and a loss may be as great as a gain.
        high = max(high, abs(total), things * (abs(total) > 1))
        self._range = [-high if min(low, total) < 0 else 0.0, high]
        self.piecemeal = score is None and (self.piecemeal or any(rewards[:-1]))
        return score if score is not None else (total - self._range[0]) / (high - self._range[0])

    def state(self) -> State:
        return {
            "answered": self._answered,
            "delays": self._delays,
            "range": self._range,
            "piecemeal": self.piecemeal,
        }

    def restore(self, state: State) -> None:
        self._answered, self._delays = float(state["answered"]), list(state["delays"])
        self._range, self.piecemeal = list(state["range"]), bool(state["piecemeal"])
