"""How alike two scenes are in build, whatever the colours, the names and the asker.

A scene's traits say how its things and its places differ among themselves: all alike in one
attribute, one odd in another, each different in a third. Tasks that are built alike tend to have
rules of one form, so this says which earlier tasks a new one should learn from.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import exp, isclose, lgamma, log

from aci_ext.interfaces.attributes import Attributes, measures, qualities
from aci_ext.mind.context import State

Tally = Mapping[str, int]  # episodes with each spread

_SPREADS = ("alike", "one odd", "mixed", "all different", "absent")
_NEAR = 0.02  # measures as near in ratio look the same
_FIRMNESS = 12.0  # episodes: the most that an old scene's traits count for
_SMOOTHING = 0.1  # episodes, for each spread
_UNRELATED = 0.02  # that a trait says nothing, even of a scene with the same form of rule
_OPEN_MIND = 0.15  # the share that goes to all earlier scenes evenly
_MOST_SCENES = 64


def traits(things: Sequence[Attributes], places: Sequence[Attributes]) -> dict[str, str]:
    found = {}
    for group, members in (("things", things), ("places", places)):
        words, numbers = list(map(qualities, members)), list(map(measures, members))
        for name in sorted(set().union(*words)):
            found[f"{name} of {group}"] = _spread(Counter(w.get(name) for w in words).values())
        for name in sorted(set().union(*numbers)):
            found[f"{name} of {group}"] = _spread(_runs([n[name] for n in numbers if name in n]))
    return found


class Likeness:
    def __init__(self) -> None:
        self._episodes: dict[int, int] = {}  # in each scene, the present one last
        self._tallies: dict[int, dict[str, dict[str, int]]] = {}

    def note(self, scene: int, seen: Mapping[str, str]) -> None:
        self._episodes[scene] = self._episodes.pop(scene, 0) + 1
        for name, spread in seen.items():
            tally = self._tallies.setdefault(scene, {}).setdefault(name, {})
            tally[spread] = tally.get(spread, 0) + 1
        if len(self._episodes) > _MOST_SCENES:
            oldest = next(iter(self._episodes))
            del self._episodes[oldest]
            self._tallies.pop(oldest, None)

    def shares(self, scenes: Sequence[int]) -> list[float]:
        """The chance that each of those is the one that the present scene takes after."""
        if not scenes:
            return []
        present = next(reversed(self._episodes), 0)
        names = sorted({n for each in (present, *scenes) for n in self._tallies.get(each, ())})
        fits = {
            scene: sum(_fit(self._tally(present, n), self._tally(scene, n)) for n in names)
            for scene in dict.fromkeys(scenes)
        }
        odds = [exp(fits[scene] - max(fits.values())) for scene in scenes]
        return [(1 - _OPEN_MIND) * each / sum(odds) + _OPEN_MIND / len(odds) for each in odds]

    def state(self) -> State:
        return {"scenes": [[s, n, self._tallies.get(s, {})] for s, n in self._episodes.items()]}

    def restore(self, state: State) -> None:
        saved = state.get("scenes", ())
        self._episodes = {int(scene): int(episodes) for scene, episodes, _ in saved}
        self._tallies = {
            int(scene): {name: dict(tally) for name, tally in tallies.items()}
            for scene, _, tallies in saved
        }

    def _tally(self, scene: int, name: str) -> Tally:
        tally = self._tallies.get(scene, {}).get(name, {})
        return tally | {"absent": self._episodes.get(scene, 0) - sum(tally.values())}


def _spread(sizes: Iterable[int]) -> str:
    """Of the groups that share a value."""
    smallest, *rest = sorted(sizes)
    if not rest:
        return "alike"
    if rest[-1] == 1:
        return "all different"
    return "one odd" if smallest == len(rest) == 1 else "mixed"


def _runs(numbers: Sequence[float]) -> list[int]:
    sizes = [1]
    for low, high in pairwise(sorted(numbers)):
        if isclose(low, high, rel_tol=_NEAR):
            sizes[-1] += 1
        else:
            sizes.append(1)
    return sizes


def _fit(new: Tally, old: Tally) -> float:
    """The log chance of the new tally if it takes after the old, against if it does not."""
    scale = min(1.0, _FIRMNESS / max(sum(old.values()), 1))
    after = _polya(new, [scale * old.get(each, 0) + _SMOOTHING for each in _SPREADS])
    apart = _polya(new, [_SMOOTHING] * len(_SPREADS))
    return log((1 - _UNRELATED) * exp(after - apart) + _UNRELATED)


def _polya(tally: Tally, urn: Sequence[float]) -> float:
    drawn = (
        lgamma(a + tally.get(each, 0)) - lgamma(a) for each, a in zip(_SPREADS, urn, strict=True)
    )
    return sum(drawn) + lgamma(sum(urn)) - lgamma(sum(urn) + sum(tally.values()))
