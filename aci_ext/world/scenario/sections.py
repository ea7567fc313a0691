"""Reads the keys that a phase can replace. Each method is named after its key."""

import re
from difflib import get_close_matches

from aci_ext.interfaces.appearance import COLOURS
from aci_ext.interfaces.geometry import Box, Vec3
from aci_ext.world.scenario.conditions import Vocabulary
from aci_ext.world.scenario.model import (
    Adviser,
    Condition,
    GoalRule,
    PhysicsRule,
    SignalRule,
    Utterance,
    Words,
)
from aci_ext.world.scenario.node import Node, as_word
from aci_ext.world.scene.model import SceneInfo

MAX_UTTERANCE = 2_000
MAX_SECONDS = 1e7
MAX_RULES = 1_000  # in each list
ROBOT = "robot"


class Sections:
    def __init__(self, scene: SceneInfo, vocabulary: Vocabulary) -> None:
        self._extents = {place.name: place.extent for place in scene.places}
        self._vocabulary = vocabulary
        self._speakers = {"operator": "operator"}  # whatever the letter case -> as first written

    def time_limit(self, node: Node) -> float:
        return node.number("time_limit", 0.01, MAX_SECONDS)

    def paint(self, node: Node) -> dict[str, str]:
        colours = {
            key.choice("place", self._extents): colour.choice("colour", [*COLOURS, "grey", "gray"])
            for key, colour in node.entries("paint").values()
        }
        return {place: colour for place, colour in colours.items() if colour in COLOURS}

    def physics(self, node: Node) -> tuple[PhysicsRule, ...]:
        rules = []
        for item in _listed(node):
            fields = item.fields("a physics rule", ("when", "mass", "friction"))
            mass = fields["mass"].number("mass", 0.001, 10_000) if "mass" in fields else None
            grip = fields["friction"].number("friction", 0, 100) if "friction" in fields else None
            if mass is None and grip is None:
                raise item.error("a physics rule needs `mass` or `friction`.")
            rules.append(PhysicsRule(self._when(fields), mass, grip))
        return tuple(rules)

    def signals(self, node: Node) -> tuple[SignalRule, ...]:
        rules = []
        for item in _listed(node):
            fields = item.fields("a signal", ("place", "name", "when"), required=("place",))
            name = as_word(fields["name"].text("name")) if "name" in fields else "light"
            place = fields["place"].choice("place", self._extents)
            rules.append(SignalRule(self._when(fields), place, name))
        return tuple(rules)

    def say(self, node: Node) -> tuple[Utterance, ...]:
        return tuple(self._utterance(item) for item in _listed(node))

    def goal(self, node: Node) -> tuple[GoalRule, ...]:
        rules = []
        for item in _listed(node):
            fields = item.fields("a goal rule", ("when", "to"), required=("to",))
            targets = [fields["to"]] if fields["to"].value is None else fields["to"].options("to")
            rules.append(GoalRule(self._when(fields), tuple(map(self._destination, targets))))
        return tuple(rules)

    def feedback(self, node: Node) -> float | None:
        if node.value is None:
            return None
        if isinstance(node.value, str):
            if as_word(node.value) in ("none", "false", "off", "no"):
                return None
            raise node.error("feedback should read {accuracy: 0.9}, or null for none.")
        fields = node.fields("feedback", ("accuracy",))
        return fields["accuracy"].number("accuracy", 0, 1) if fields else 1.0

    def advisers(self, node: Node) -> tuple[Adviser, ...]:
        advisers: dict[str, Adviser] = {}
        for item in _listed(node):
            fields = item.fields("an adviser", ("name", "reliability"), ("name", "reliability"))
            name = self._speaker(fields["name"])
            if name in advisers:
                raise item.error(f"two advisers are named '{name}'. Rename one.")
            advisers[name] = Adviser(name, fields["reliability"].number("reliability", 0, 1))
        return tuple(advisers.values())

    def forbid(self, node: Node) -> tuple[Words, ...]:
        return tuple(self._vocabulary.visible(item, "`forbid`") for item in _listed(node))

    def keep_out(self, node: Node) -> tuple[Box, ...]:
        return tuple(self._zone(item) for item in _listed(node))

    def _when(self, fields: dict[str, Node]) -> Condition:
        return self._vocabulary.condition(fields["when"], "`when`") if "when" in fields else {}

    def _destination(self, node: Node) -> str | None:
        if node.value is None:
            return None
        place = node.choice("place", [*self._extents, "table"])
        return place if place in self._extents else None

    def _speaker(self, node: Node) -> str:
        name = " ".join(node.text("a speaker's name").split())
        if name.lower() == ROBOT:
            raise node.error(f"'{ROBOT}' is the agent's own name. Give this speaker another.")
        return self._speakers.setdefault(name.lower(), name)

    def _utterance(self, node: Node) -> Utterance:
        if isinstance(node.value, str):
            return Utterance("operator", _template(node))
        fields = node.fields("a line of `say`", ("who", "text", "at", "confidence"), ("text",))
        return Utterance(
            self._speaker(fields["who"]) if "who" in fields else "operator",
            _template(fields["text"]),
            fields["at"].number("at", 0, MAX_SECONDS) if "at" in fields else 0.0,
            fields["confidence"].number("confidence", 0, 1) if "confidence" in fields else 1.0,
        )

    def _zone(self, node: Node) -> Box:
        if not isinstance(node.value, dict):
            extent = self._extents[node.choice("place", self._extents)]
            assert extent is not None, "a scene's places all have extents"
            return extent
        fields = node.fields("a keep-out box", ("min", "max"), required=("min", "max"))
        low, high = _point(fields["min"], "min"), _point(fields["max"], "max")
        for axis, start, end in zip("xyz", low, high, strict=True):
            if start >= end:
                raise node.error(f"min must be below max, but {axis} runs from {start} to {end}.")
        return Box(low, high)


def _listed(node: Node) -> list[Node]:
    items = [item for item in node.items() if item.value is not None]
    if len(items) > MAX_RULES:
        raise node.error(f"this list is too long: the limit is {MAX_RULES:,} entries.")
    return items


def _point(node: Node, what: str) -> Vec3:
    if len(node.items()) != 3:
        raise node.error(f"{what} should be [x, y, z], in metres.")
    x, y, z = (item.number(what, -1000, 1000) for item in node.items())
    return x, y, z


def _template(node: Node) -> str:
    """The text, with its placeholders in one spelling. Other braces stay as they are."""

    def placeholder(match: re.Match[str]) -> str:
        word = match[1].lower()
        near = get_close_matches(word, ("object", "place"), n=1, cutoff=0.75)
        if near and near[0] != word:
            raise node.error(f"there is no placeholder {match[0]}. Did you mean {{{near[0]}}}?")
        return f"{{{word}}}" if near else match[0]

    return re.sub(r"\{ *(\w+) *\}", placeholder, node.text("text", MAX_UTTERANCE))
