"""Reads one phase, and reads its keys again whenever `draws` gives them other values."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from aci_ext.world.scenario.groups import read_groups
from aci_ext.world.scenario.model import Group, Phase
from aci_ext.world.scenario.node import Node
from aci_ext.world.scenario.sections import Sections
from aci_ext.world.scenario.variables import Picks, Variables, plain
from aci_ext.world.scene.model import SceneInfo

Keys = dict[str, Node]


@dataclass(frozen=True)
class Written:
    """A phase beside its source, for the checks that point at a line."""

    phase: Phase
    keys: Keys
    forms: tuple[Phase, ...]  # with each value of `draws` in each role; itself, if it has none


@dataclass(frozen=True)
class PhaseReader:
    sections: Sections
    variables: Variables
    scene: SceneInfo

    def read(self, start: int, keys: Keys, objects: tuple[Group, ...]) -> Written:
        varying = {key: node for key, node in keys.items() if self.variables.used_by(node)}
        fixed = {k: self.variables.fill(n, {}) for k, n in keys.items() if k not in varying}
        phase = Phase(start, objects=objects, **self.sections.read(fixed))
        if not varying:
            return Written(phase, keys, (phase,))
        template = _Template(self, varying)
        turns = self.variables.rotations(template.names)
        forms = tuple(replace(phase, **template.fields(picks)) for picks in turns)
        return Written(replace(forms[0], objects=objects, undrawn=template), keys, forms)


class _Template:
    def __init__(self, reader: PhaseReader, keys: Mapping[str, Node]) -> None:
        self._reader, self._keys = reader, keys
        self.names = reader.variables.used_by(*keys.values())

    def __repr__(self) -> str:
        """For the run's fingerprint."""
        draws = [self._reader.variables.draws[name] for name in self.names]
        return repr((sorted((key, plain(node)) for key, node in self._keys.items()), draws))

    def drawn(self, phase: Phase, seed: int, life_episode: int) -> Phase:
        picks = self._reader.variables.pick(seed, life_episode, self.names)
        return replace(phase, undrawn=None, **self.fields(picks))

    def fields(self, picks: Picks) -> dict[str, Any]:
        reader = self._reader
        keys = {key: reader.variables.fill(node, picks) for key, node in self._keys.items()}
        fields = reader.sections.read(keys)
        if "objects" in keys:
            fields["objects"] = read_groups(keys["objects"], reader.scene.places, Variables({}))
        return fields
