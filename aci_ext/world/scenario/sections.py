"""Reads the keys that a phase can replace. Each method is named after its key."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from aci_ext.interfaces.appearance import COLOURS
from aci_ext.interfaces.geometry import Box, Vec3
from aci_ext.world.scenario.conditions import Vocabulary
from aci_ext.world.scenario.matching import Words
from aci_ext.world.scenario.model import PER_OBJECT, Adviser, PhysicsRule, SignalRule, Utterance
from aci_ext.world.scenario.node import Node, as_word
from aci_ext.world.scenario.objects import MASSES, read_span
from aci_ext.world.scenario.task_sections import MAX_SECONDS, TaskSections
from aci_ext.world.scene.model import SceneInfo

MAX_UTTERANCE = 2_000
ROBOT = "robot"


class Sections(TaskSections):
    def __init__(self, scene: SceneInfo, vocabulary: Vocabulary) -> None:
        super().__init__(scene, vocabulary)
        self._extents = {place.name: place.extent for place in scene.places}
        self._speakers = {"operator": "operator"}  # whatever the letter case -> as first written

    def read(self, keys: Mapping[str, Node]) -> dict[str, Any]:
        """The fields of a phase that these keys set."""
        read = {key: getattr(self, key)(node) for key, node in keys.items() if hasattr(self, key)}
        timing = read.pop("feedback", {})
        return read | timing

    def task(self, node: Node) -> str:
        return "" if node.value is None else node.text("task")

    def seek_reward(self, node: Node) -> bool:
        return node.flag("seek_reward")

    def goal_as_facts(self, node: Node) -> bool:
        return node.flag("goal_as_facts")

    def unsolvable(self, node: Node) -> bool:
        return node.flag("unsolvable")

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
        for item in node.rules():
            fields = item.fields("a physics rule", ("when", "mass", "friction"))
            mass = fields["mass"].number("mass", *MASSES) if "mass" in fields else None
            grip = fields["friction"].number("friction", 0, 100) if "friction" in fields else None
            if mass is None and grip is None:
                raise item.error("a physics rule needs `mass` or `friction`.")
            rules.append(PhysicsRule(self._when(fields), mass, grip))
        return tuple(rules)

    def signals(self, node: Node) -> tuple[SignalRule, ...]:
        rules = []
        for item in node.rules():
            fields = item.fields("a signal", ("place", "name", "when", "always"), ("place",))
            if "when" in fields and "always" in fields:
                raise item.error("a signal follows `when` or `always`. Remove one.")
            always = fields["always"].flag("always") if "always" in fields else None
            name = as_word(fields["name"].text("name")) if "name" in fields else "light"
            place = fields["place"].choice("place", self._extents)
            rules.append(SignalRule(self._when(fields), place, name, always))
        return tuple(rules)

    def say(self, node: Node) -> tuple[Utterance, ...]:
        return tuple(self._utterance(item) for item in node.rules())

    def feedback(self, node: Node) -> dict[str, Any]:
        silence = {"feedback": None, "feedback_delay": (0.0, 0.0), "score_at_end": False}
        if node.value is None or as_word(str(node.value)) in ("none", "false", "off", "no"):
            return silence
        if isinstance(node.value, str):
            raise node.error("feedback should read {accuracy: 0.9}, or null for none.")
        fields = node.fields("feedback", ("accuracy", "delay", "at"))
        if "at" in fields:
            if len(fields) > 1:
                raise node.error("with `at: end` there are no verdicts, to be late or wrong.")
            return silence | {"score_at_end": bool(fields["at"].choice("value of `at`", ["end"]))}
        accuracy = fields["accuracy"].number("accuracy", 0, 1) if "accuracy" in fields else 1.0
        delay = read_span(fields.get("delay", node.holding("0")), "delay", 0, MAX_SECONDS)
        return silence | {"feedback": accuracy, "feedback_delay": delay}

    def advisers(self, node: Node) -> tuple[Adviser, ...]:
        advisers: dict[str, Adviser] = {}
        for item in node.rules():
            fields = item.fields("an adviser", ("name", "reliability"), ("name", "reliability"))
            name = self._speaker(fields["name"])
            if name in advisers:
                raise item.error(f"two advisers are named '{name}'. Rename one.")
            advisers[name] = Adviser(name, fields["reliability"].number("reliability", 0, 1))
        return tuple(advisers.values())

    def forbid(self, node: Node) -> tuple[Words, ...]:
        return tuple(self._vocabulary.visible(item, "`forbid`") for item in node.rules())

    def keep_out(self, node: Node) -> tuple[Box, ...]:
        return tuple(self._zone(item) for item in node.rules())

    def _speaker(self, node: Node) -> str:
        name = " ".join(node.text("a speaker's name").split())
        if name.lower() == ROBOT:
            raise node.error(f"'{ROBOT}' is the agent's own name. Give this speaker another.")
        return self._speakers.setdefault(name.lower(), name)

    def _utterance(self, node: Node) -> Utterance:
        line = self._line(node)
        return replace(line, names=tuple(sorted(line.placeholders & {*self._vocabulary.names})))

    def _line(self, node: Node) -> Utterance:
        names = self._vocabulary.names
        if isinstance(node.value, str):
            return Utterance("operator", _template(node, names))
        keys = ("who", "text", "at", "confidence", "once", "delay")
        fields = node.fields("a line of `say`", keys, ("text",))
        at, once = self._timing(fields)
        return Utterance(
            self._speaker(fields["who"]) if "who" in fields else "operator",
            _template(fields["text"], names),
            at,
            fields["confidence"].number("confidence", 0, 1) if "confidence" in fields else 1.0,
            once,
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


def _point(node: Node, what: str) -> Vec3:
    if len(node.items()) != 3:
        raise node.error(f"{what} should be [x, y, z], in metres.")
    x, y, z = (item.number(what, -1000, 1000) for item in node.items())
    return x, y, z


def _template(node: Node, names: Collection[str]) -> str:
    """The text, with its placeholders in one spelling. Other braces stay as they are."""

    def placeholder(match: re.Match[str]) -> str:
        word = match[1].lower()
        near = get_close_matches(word, (*PER_OBJECT, *names), n=1, cutoff=0.75)
        if near and near[0] != word:
            raise node.error(f"there is no placeholder {match[0]}. Did you mean {{{near[0]}}}?")
        return f"{{{word}}}" if near else match[0]

    return re.sub(r"\{ *(\w+) *\}", placeholder, node.text("text", MAX_UTTERANCE))
