"""The slow part of the transmitters and of affect, which carries from one episode to the next.

Haste is a tone of testosterone. It grows when time runs out on unfinished work, and makes a
detour cost what the same seconds would have earned. Unease is a tone of valence and curiosity. It
grows when verdicts turn worse than usual, and brings second chances forward: one thing has
changed, so others may have. Homeostasis keeps "usual" at what has lately been so.
"""

from math import exp

from aci_ext.mind.bounds import bounded
from aci_ext.mind.context import Context, State
from aci_ext.mind.neuromod.config import NeuromodConfig

_HASTE_A_TASK = 0.15  # for each that was left undone
_HASTE_KEPT, _UNEASE_KEPT = 0.88, 0.75  # at each episode's end
_LATELY, _USUALLY = 0.25, 0.04  # the rates at which the two shares of setbacks follow a verdict
_AT_FIRST = 0.5  # a new mind expects no better than chance
_BAD_LUCK = 0.25  # an excess of setbacks that is no cause for unease
_RESTLESS = 14.0  # nats by which a unit of unease shortens a wait
_TONE = 0.2  # of testosterone, at full haste


class Mood:
    def __init__(self, config: NeuromodConfig, context: Context) -> None:
        self._config = config
        self._hurries = context.enabled("neuromod") and config.clamp.testosterone is None
        self._frets, self._adapts = context.enabled("affect"), context.enabled("homeostasis")
        self._haste = self._deadline = self._unease = 0.0
        self._lately = self._usual = _AT_FIRST

    @property
    def haste(self) -> float:
        """For each open task, the chance that a detour now costs a task later."""
        return round(self._config.resting_haste + self._haste * self._hurries, 4)

    @property
    def patience(self) -> float:
        """On the wait before a failure is tested again."""
        return exp(-_RESTLESS * self._unease * self._frets)

    @property
    def tones(self) -> dict[str, float]:
        """Departures of the resting levels and affect."""
        unease = self._unease * self._frets
        return {"TST": _TONE * self._haste * self._hurries, "valence": -unease, "curiosity": unease}

    def feel(self, reward: float) -> None:
        setback = float(reward < 0)
        self._lately += _LATELY * (setback - self._lately)
        self._usual += _USUALLY * (setback - self._usual)

    def end_episode(self, seconds: float, undone: int) -> None:
        """`undone` counts the tasks that were open if it was cut off in mid-motion."""
        if undone:
            self._haste, self._deadline = min(1.0, self._haste + _HASTE_A_TASK * undone), seconds
        else:  # to outlast the old limit shows that it has been lifted
            self._haste *= _HASTE_KEPT * (seconds <= self._deadline)
        usual = self._usual if self._adapts else self._config.homeostasis.fixed_setbacks
        self._unease = max(_UNEASE_KEPT * self._unease, self._lately - usual - _BAD_LUCK)
        self._lately = min(self._lately, usual + _BAD_LUCK)  # each setback is felt once

    def state(self) -> State:
        return {name: getattr(self, f"_{name}") for name in _SAVED}

    def restore(self, state: State) -> None:
        for name, most in _SAVED.items():
            if name in state:
                setattr(self, f"_{name}", bounded(float(state[name]), 0.0, most))


_SAVED = {"haste": 1.0, "deadline": 1e9, "unease": 1.0, "lately": 1.0, "usual": 1.0}
