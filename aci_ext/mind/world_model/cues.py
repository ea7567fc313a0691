"""Which context to expect in a setting: the scene tells, or within a scene some one cue may."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from aci_ext.mind.context import State

_SCENE = ""  # as a cue's name
_OF_A_SCENE, _OF_A_CUE = (9.5, 0.5), (0.5, 1.5)  # imagined times that it was right, and wrong
_WORTH_HEEDING = 0.2
_KEPT = 2000


@dataclass(frozen=True)
class Setting:
    """What can be told of an episode before anything is done in it."""

    episode: int
    scene: int
    novel: bool = False  # the scene has not been met before
    cues: Mapping[str, str] = field(
        default_factory=dict
    )  # such as the speaker, or a place's colour


class Cues:
    def __init__(self) -> None:
        self._last: dict[str, str] = {}
        self._held: dict[str, list[int]] = {}  # under each value: the last context, and one before
        self._records: dict[str, list[float]] = {}  # times that each cue was right, and wrong
        self._calls: dict[str, int] = {}  # in this episode
        self._open = False

    def see(self, now: Setting, current: int, known: Collection[int]) -> tuple[int, float] | None:
        """Another context that the setting calls for, and the chance that it is right to."""
        values = {f"{now.scene} {name}": value for name, value in now.cues.items()}
        last, self._last, self._open = self._last, {_SCENE: str(now.scene)} | values, True
        moved = last.get(_SCENE) != self._last[_SCENE]
        changed = [_SCENE] if moved else [n for n, value in values.items() if last.get(n) != value]
        self._calls = {}
        for name in changed:
            held = self._held.get(f"{name}={self._last[name]}", ())
            context = next((each for each in held if each == current or each in known), current)
            if context != current:
                self._calls[name] = context
        best = max(self._calls, key=self.reliability, default=None)
        if best is None or self.reliability(best) < _WORTH_HEEDING:
            return None
        return self._calls[best], self.reliability(best)

    def settle(self, context: int, lasting: int) -> None:
        """That context seems to have held in this episode, and that one before any brief stay."""
        for name, called in self._calls.items():
            self._records.setdefault(name, [0.0, 0.0])[called != context] += 1
        for name, value in self._last.items() if self._open else ():
            earlier = self._held.pop(f"{name}={value}", [])
            latest = lasting if name == _SCENE else context
            self._held[f"{name}={value}"] = list(dict.fromkeys([latest, *earlier]))[:2]
        while len(self._held) > _KEPT:
            del self._held[next(iter(self._held))]
        self._calls, self._open = {}, False

    def reliability(self, name: str) -> float:
        right, wrong = self._records.get(name, (0.0, 0.0))
        imagined = _OF_A_SCENE if name == _SCENE else _OF_A_CUE
        return (right + imagined[0]) / (right + wrong + sum(imagined))

    def signs_of(self, context: int) -> list[str]:
        """The values of proven cues under which it has held, in words."""
        keys = [key.partition("=") for key, held in self._held.items() if held[0] == context]
        proven = [(name, value) for name, _, value in keys if self.reliability(name) > 0.7]
        return [f"{name.partition(' ')[2]} is {value or 'none'}" for name, value in proven if name]

    def state(self) -> State:
        return {"last": self._last, "held": list(self._held.items()), "records": self._records}

    def restore(self, state: State) -> None:
        self._last = dict(state.get("last", {}))
        self._held = {key: list(held) for key, held in state.get("held", ())}
        self._records = {name: list(pair) for name, pair in state.get("records", {}).items()}
