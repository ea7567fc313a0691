"""Which delivery mattered, when all that came back was a score.

One score seldom says. So the latest are kept, and after each it asks of every delivery among them:
had this been right, or wrong, could all those scores have been as they were? It asks under each
account in which one attribute picks the place, and under the rules as they stood.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.context import State
from aci_ext.mind.world_model.choices import Option
from aci_ext.mind.world_model.judging import Delivery, tallies
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.state import NUMBER

_KEPT = 12  # episodes
_MOST_ACCOUNTS = 4096  # for one attribute
_SIMPLE = 0.7  # the prior that one attribute decides
_SETTLED = 0.9  # the chance from which a delivery is taken to have had that verdict
_SHOCK = 0.005  # the chance of a score, under which the earlier ones are dropped
_MISCOUNTED = 0.003  # the chance that a score says nothing


@dataclass
class _Scored:
    deliveries: list[Delivery]
    chances: list[float]  # that the rules gave each
    fit: list[float]  # the chance of the score, for each number of them being right
    settled: list[bool]


class Hindsight:
    def __init__(self) -> None:
        self._scene = 0
        self._episodes: list[_Scored] = []

    def note(
        self,
        scene: int,
        deliveries: Sequence[Delivery],
        chances: Sequence[float],
        right: float,
        others: int,
    ) -> None:
        """Of these and some `others` things, so many were right."""
        near = np.maximum(1 - np.abs(np.arange(len(deliveries) + others + 1) - right), 0)
        fit = np.correlate(near, tallies([0.5] * others)) + _MISCOUNTED
        earlier = self._episodes[1 - _KEPT :] if scene == self._scene else []
        latest = _Scored(list(deliveries), list(chances), fit.tolist(), [False] * len(deliveries))
        self._scene, self._episodes = scene, [*earlier, latest]

    def settle(self) -> list[tuple[Delivery, bool]]:
        """The verdicts that have newly become plain."""
        right, total = self._weigh(self._episodes)
        if len(self._episodes) > 1 and total < _SHOCK * self._weigh(self._episodes[:-1])[1]:
            del self._episodes[:-1]  # the rule has changed
            right, total = self._weigh(self._episodes)
        chances, verdicts = iter((right / total).tolist()), []
        for each in self._episodes:
            for index, (delivery, p) in enumerate(zip(each.deliveries, chances, strict=False)):
                if max(p, 1 - p) > _SETTLED and not each.settled[index]:
                    each.settled[index] = True
                    verdicts.append((delivery, p > 0.5))
        return verdicts

    def _weigh(self, episodes: Sequence[_Scored]) -> tuple[Array, float]:
        """The chance of those scores with each delivery being right, and of the scores alone."""
        by_rules = (1 - _SIMPLE) * np.prod([tallies(each.chances) @ each.fit for each in episodes])
        right = by_rules * np.concatenate(list(map(_by_the_rules, episodes)))
        tables, total = list(self._accounts(episodes)), by_rules
        starts = np.cumsum([0, *(len(each.deliveries) for each in episodes[:-1])])
        for table in tables:
            counts = np.add.reduceat(table, starts, axis=1)
            fits = [np.take(each.fit, counts[:, n]) for n, each in enumerate(episodes)]
            weights = np.prod(fits, axis=0) * _SIMPLE / len(tables) / len(table)
            right, total = right + weights @ table, total + weights.sum()
        return right, float(total)

    def _accounts(self, episodes: Sequence[_Scored]) -> Iterator[np.ndarray]:
        """For each attribute, (accounts, deliveries): 1 where that account makes it right."""
        deliveries = [delivery for each in episodes for delivery in each.deliveries]
        names = sorted({option.place for each in deliveries for option in each.options})
        places = [names.index(each.options[each.tried].place) for each in deliveries]
        for family in sorted(deliveries[0].view.families):
            values = [each.view.families.get(family, ()) for each in deliveries]
            kinds = sorted(set(values))
            plain = all(kind and kind[0][0] != NUMBER for kind in kinds)
            if plain and len(kinds) > 1 and len(names) ** len(kinds) <= _MOST_ACCOUNTS:
                accounts = np.indices([len(names)] * len(kinds)).reshape(len(kinds), -1).T
                yield (accounts[:, list(map(kinds.index, values))] == places).astype(int)

    def state(self, packer: Packer) -> State:
        episodes = [
            vars(each) | {"deliveries": [[packer.view(v), *rest] for v, *rest in each.deliveries]}
            for each in self._episodes
        ]
        return {"scene": self._scene, "episodes": episodes}

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self._scene, self._episodes = int(state["scene"]), []
        for each in state["episodes"]:
            deliveries = [
                Delivery(unpacker.view(view), [Option(p, tuple(r)) for p, r in options], tried)
                for view, options, tried in each["deliveries"]
            ]
            self._episodes.append(_Scored(**each | {"deliveries": deliveries}))


def _by_the_rules(episode: _Scored) -> Array:
    """The chance that each was right, given its own episode's score alone."""
    chances, fit = episode.chances, episode.fit
    rests = (tallies(chances[:n] + chances[n + 1 :]) @ fit[1:] for n in range(len(chances)))
    return np.asarray(np.multiply(chances, list(rests)) / (tallies(chances) @ fit))
