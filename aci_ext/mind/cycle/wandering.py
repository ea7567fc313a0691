"""Mind-wandering and savouring: walks through memory that yield thoughts, and never an action."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from aci_ext.mind.bounds import bounded
from aci_ext.mind.config import MindConfig
from aci_ext.mind.context import Context
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.thought import Source, Thought

_SALIENCE = 0.3  # above the resting attention threshold, and below any event


class Recalled(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def data(self) -> Mapping[str, Any]: ...


class Associations(Protocol):
    def associate(self, node_id: str | None, modulation: Modulation) -> Recalled | None: ...


@dataclass(frozen=True)
class Musing:
    thought: Thought
    valence: float  # -1 to 1
    arousal: float


class Wandering:
    _node: Recalled | None
    _wait: int
    _steps: int
    _negative: int
    _savours: int

    def __init__(self, config: MindConfig, context: Context, memory: Associations) -> None:
        self._config, self._context, self._memory = config.self_model.wandering, context, memory
        self.wake()

    def wake(self) -> None:
        self._visits: Counter[str] = Counter()
        self._end_bout(0.0)

    def step(
        self, modulation: Modulation, *, idle: bool, uncertainty: float, interrupted: bool
    ) -> Musing | None:
        """Call it once a tick. It muses when calm and idle, or idle and very unsure."""
        config = self._config
        if interrupted:
            self._end_bout(config.rest_seconds if self._steps else config.step_seconds)
            return None
        self._wait -= 1
        if self._wait > 0 or not idle or not self._context.enabled("wandering"):
            return None
        if not modulation.wander_gate and bounded(uncertainty) < config.unsure_above:
            return None

        self._wait = round(config.step_seconds * self._context.tick_hz)
        musing = self._savour(modulation) or self._drift(modulation)
        if musing is not None:
            self._steps += 1
            self._negative += musing.valence < 0.0
            self._context.work["wandering"] += 1
        ruminating = self._steps >= config.max_steps or self._negative >= config.max_negative
        if musing is None or ruminating:
            self._end_bout(config.rest_seconds)
        return musing

    def _savour(self, modulation: Modulation) -> Musing | None:
        """Dwell on the present memory, if it and the mood are both good."""
        node, config = self._node, self._config
        if node is None or self._savours >= config.max_savours or _valence(node) <= 0.0:
            return None
        if modulation.affect["valence"] < config.savour_above:
            return None
        self._savours += 1
        return _musing(node, "savouring", "That went well", _valence(node), 0.0)

    def _drift(self, modulation: Modulation) -> Musing | None:
        node = self._memory.associate(self._node.id if self._node else None, modulation)
        if node is None or self._visits[node.id] >= self._config.max_visits:
            return None
        self._visits[node.id] += 1
        self._node, self._savours = node, 0
        valence = _valence(node)
        return _musing(node, "wandering", "I recall", valence / 2.0, 0.3 if valence < 0.0 else 0.1)

    def _end_bout(self, rest_seconds: float) -> None:
        self._wait = round(rest_seconds * self._context.tick_hz)
        self._node = None
        self._steps = self._negative = self._savours = 0


def _musing(node: Recalled, stage: str, opening: str, valence: float, arousal: float) -> Musing:
    thought = Thought(f"{opening}: {node.text}", stage, Source.IMAGINED, _SALIENCE, (node.id,))
    return Musing(thought, valence, arousal)


def _valence(node: Recalled) -> float:
    """How the remembered action or episode went."""
    data = node.data
    if "reward" in data:
        return bounded(data["reward"] / 3.0, -1.0, 1.0)
    if data.get("succeeded") is False or data.get("accepted") is False:
        return -1.0
    return 1.0 if data.get("accepted") else 0.0
