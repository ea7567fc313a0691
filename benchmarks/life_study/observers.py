"""Ideal observers: exact Bayesian inference over every rule of the trial's own form.

Each is told that form and how true verdicts are, sees mass without lifting, and meets the same
episodes and the same false verdicts as the agent. It takes the likeliest bin.
"""

from collections.abc import Callable, Sequence
from itertools import permutations, product
from typing import Any

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.world.scenario.episode import DrawnObject, Episode

BINS = ("left_bin", "middle_bin", "right_bin")
COLOURS = ("red", "green", "blue")
Rules = Callable[[Episode, int], Array | None]  # each rule's bin for a thing; None if none speaks
_TABLES = np.array(list(product(range(3), repeat=3)))
_PAIRS = np.array(list(permutations(range(3), 2)))


class Observer:
    def __init__(
        self, count: int, rules: Rules, drift: Callable[[Array], Array] = lambda belief: belief
    ) -> None:
        self._belief, self._rules, self._drift = np.ones(count) / count, rules, drift

    def live(self, episode: Episode) -> float:
        self._belief = self._drift(self._belief)
        accuracy, right, fitting = episode.phase.feedback or 1.0, [], []
        for index, thing in enumerate(episode.objects):
            if (bins := self._rules(episode, index)) is None:
                continue
            chosen = int(np.bincount(bins, self._belief, len(BINS)).argmax())
            right.append(BINS[chosen] == thing.goal)
            fitting.append(bins == chosen)
            if not episode.phase.score_at_end:
                accepted = right[-1] != thing.misreported
                self._update(np.where(fitting[-1] == accepted, accuracy, 1 - accuracy))
        if episode.phase.score_at_end:
            self._update(np.sum(fitting, axis=0) == sum(right))
        return float(np.mean(right)) if right else 0.0

    def _update(self, likelihood: Array) -> None:
        self._belief = self._belief * (likelihood + 1e-12)
        self._belief /= self._belief.sum()


def _value(thing: DrawnObject, name: str) -> Any:
    return thing.mass if name == "mass" else thing.attributes[name]


def _colour(episode: Episode, index: int) -> int | None:
    colour = episode.attributes[index]["colour"]
    return COLOURS.index(colour) if colour in COLOURS else None


def by_colour() -> Observer:
    """It is told, too, that things of other colours belong to another task."""

    def rules(episode: Episode, index: int) -> Array | None:
        colour = _colour(episode, index)
        return None if colour is None else _TABLES[:, colour]

    return Observer(len(_TABLES), rules)


def taking_turns(hazard: float = 1 / 8) -> Observer:
    """Two tables; before each episode, the other takes over with that chance."""
    count = len(_TABLES)

    def drift(belief: Array) -> Array:
        return (1 - hazard) * belief + hazard * belief.reshape(count, count).T.ravel()

    return Observer(count**2, lambda e, i: np.repeat(_TABLES[:, _colour(e, i)], count), drift)


def by_cue() -> Observer:
    count, settings = len(_TABLES), list[object]()

    def rules(episode: Episode, index: int) -> Array:
        phase = episode.phase
        setting = (episode.layout.paint, [s.always for s in phase.signals], episode.speech[0].who)
        settings.extend([setting] * (setting not in settings))
        spread = (np.repeat, np.tile)[settings.index(setting)]
        return spread(_TABLES[:, _colour(episode, index)], count)

    return Observer(count**2, rules)


def by_threshold(name: str, low: float, high: float) -> Observer:
    cuts = np.linspace(low, high, 200)[:, None]

    def rules(episode: Episode, index: int) -> Array:
        value = _value(episode.objects[index], name)
        return np.where(value > cuts, _PAIRS[:, 0], _PAIRS[:, 1]).ravel()

    return Observer(len(cuts) * len(_PAIRS), rules)


def _singled_out(name: str, test: Callable[[Any, Sequence[Any]], bool]) -> Observer:
    def rules(episode: Episode, index: int) -> Array:
        values = [_value(thing, name) for thing in episode.objects]
        return _PAIRS[:, int(test(values[index], values))]

    return Observer(len(_PAIRS), rules)


def by_greatest(name: str) -> Observer:
    return _singled_out(name, lambda own, values: own == max(values))


def by_flag(name: str) -> Observer:
    return _singled_out(name, lambda own, values: str(own).lower() == "true")


def by_likeness() -> Observer:
    """One rule: the bin of the thing's own colour."""

    def rules(episode: Episode, index: int) -> Array:
        paints = [episode.layout.paint.get(name) for name in BINS]
        return np.array([paints.index(str(episode.attributes[index]["colour"]))])

    return Observer(1, rules)


def by_oddness() -> Observer:
    return _singled_out("colour", lambda own, values: values.count(own) == 1)
