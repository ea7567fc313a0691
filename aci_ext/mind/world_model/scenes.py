"""Scenes: the kinds of setting that it has met, told apart by their cues and the things in them.

Each attribute of the things, and each cue, is a Pólya urn within a scene. A new scene is a
known one with some urns emptied. No verdict enters into this, so it only ever proposes a context.
"""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from math import log

from aci_ext.mind.context import State
from aci_ext.mind.world_model.cues import Setting

Draws = Mapping[str, Sequence[str]]  # the values seen of each attribute or cue
_MOVES = 0.1  # the chance that an episode is in another scene than the last
_EMPTIED = 0.25  # that a new scene differs in a given urn
_STEADY_AFTER, _STEADY = 4, 0.05  # episodes with one value, and the weight then left to others
_MOST_SCENES, _MOST_VALUES = 64, 200
_CUE = "cue "
_ALWAYS = 0.9  # of the episodes


@dataclass
class _Scene:
    episodes: int = 0
    urns: dict[str, dict[str, int]] = field(default_factory=dict)
    alone: dict[str, int] = field(default_factory=dict)  # episodes in which one thing had a value

    def urn(self, name: str) -> Mapping[str, int]:
        """A cue that was missing in an episode had the value ""."""
        urn = self.urns.get(name, {})
        missing = self.episodes - sum(urn.values()) if name.startswith(_CUE) else 0
        return urn | {"": missing} if missing > 0 else urn

    def chance(self, name: str, values: Sequence[str], variety: int) -> float:
        urn = self.urn(name)
        steady = len(urn) == 1 and self.episodes >= _STEADY_AFTER
        weight, total, chance = _STEADY if steady else max(2, len(urn)), sum(urn.values()), 1.0
        for drawn, value in enumerate(values):
            alike = urn.get(value, 0) + values[:drawn].count(value)
            chance *= (alike + weight / variety) / (total + drawn + weight)
        return chance + 1e-300


class Scenes:
    def __init__(self) -> None:
        self._scenes: dict[int, _Scene] = {}  # the present one last

    def enter(
        self, episode: int, things: Sequence[Mapping[str, str]], cues: Mapping[str, str]
    ) -> Setting:
        known = {n for scene in self._scenes.values() for n in scene.urns if n.startswith(_CUE)}
        cues = {name.removeprefix(_CUE): "" for name in sorted(known)} | dict(cues)
        draws = {_CUE + name: [value] for name, value in cues.items()}
        for name, value in (item for thing in things for item in thing.items()):
            draws.setdefault(name, []).append(value)
        number = self._likeliest(draws)
        novel = number not in self._scenes
        scene = self._scenes.pop(number, _Scene())
        if len(self._scenes) >= _MOST_SCENES:
            del self._scenes[next(iter(self._scenes))]
        self._scenes[number] = scene
        scene.episodes += 1
        for name, values in draws.items():
            for value in filter(None, values):
                urn = scene.urns.setdefault(name, {})
                if value in urn or len(urn) < _MOST_VALUES:
                    urn[value] = urn.get(value, 0) + 1
                    if values.count(value) == 1 < len(values):
                        scene.alone[f"{name}={value}"] = scene.alone.get(f"{name}={value}", 0) + 1
        return Setting(episode, number, novel, cues)

    @property
    def present(self) -> int:
        return next(reversed(self._scenes), 0)

    @property
    def age(self) -> int:
        """The episodes that have been lived in the present scene."""
        return self._scenes.get(self.present, _Scene()).episodes

    def landmarks(self) -> list[tuple[str, str]]:
        """The values that just one thing has had in nearly each episode of the present scene."""
        scene = self._scenes.get(self.present, _Scene())
        least = max(_STEADY_AFTER, _ALWAYS * scene.episodes)
        keys = sorted(key.partition("=") for key, count in scene.alone.items() if count >= least)
        return [(name, value) for name, _, value in keys]

    def _likeliest(self, draws: Draws) -> int:
        if not self._scenes:
            return 0
        present, scenes = self.present, self._scenes
        scores = dict.fromkeys(scenes, log(_MOVES / 2 / len(scenes))) | {present: log(1 - _MOVES)}
        new = dict.fromkeys(scenes, log(_MOVES / 4 / len(scenes))) | {present: log(_MOVES / 2)}
        for name, values in draws.items():
            variety = 2 + len(set().union(*(scene.urn(name) for scene in scenes.values())))
            chances = {n: scene.chance(name, values, variety) for n, scene in scenes.items()}
            scores = {n: score + log(chances[n]) for n, score in scores.items()}
            afresh = _Scene().chance(name, values, variety)
            for number, chance in chances.items():
                new[number] += log((1 - _EMPTIED) * chance + _EMPTIED * afresh)
        best = max(scores, key=scores.__getitem__)
        return best if scores[best] >= max(new.values()) else max(scenes) + 1

    def state(self) -> State:
        return {"scenes": [[n, *astuple(scene)] for n, scene in self._scenes.items()]}

    def restore(self, state: State) -> None:
        self._scenes = {
            int(number): _Scene(
                int(episodes), {n: dict(urn) for n, urn in urns.items()}, dict(alone)
            )
            for number, episodes, urns, alone in state["scenes"]
        }
