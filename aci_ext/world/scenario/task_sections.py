"""Reads `goal`, `locks` and `disturbances`. Each public method is named after its key."""

from collections.abc import Collection, Mapping

from aci_ext.interfaces.appearance import COLOURS
from aci_ext.interfaces.handling import BUTTON
from aci_ext.world.scenario.conditions import Vocabulary
from aci_ext.world.scenario.matching import Condition
from aci_ext.world.scenario.node import Node
from aci_ext.world.scenario.tasks import (
    ANYWHERE,
    OF_PLACES,
    DisturbanceRule,
    GoalRule,
    LockRule,
    Mischief,
    Want,
)
from aci_ext.world.scene.model import SceneInfo

MAX_SECONDS = 1e7
MAX_STEP = 1_000
_WANTS = [want.value for want in Want if want is not Want.STAY]

Fields = Mapping[str, Node]


class TaskSections:
    def __init__(self, scene: SceneInfo, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._parts = {p.name: p.mechanism.kind if p.mechanism else "" for p in scene.places}
        self._holders = [place.name for place in scene.places if BUTTON not in place.types]

    def goal(self, node: Node) -> tuple[GoalRule, ...]:
        return tuple(self._goal_rule(item, "a goal rule", ["step"]) for item in node.rules())

    def locks(self, node: Node) -> tuple[LockRule, ...]:
        rules = []
        for item in node.rules():
            fields = item.fields("a lock", ("place", "press", "load"), required=("place",))
            if len(fields) == 1:
                raise item.error("a lock needs `press` or `load`, to say what opens it.")
            place = self._place_with(fields["place"], ("lid", "drawer"))
            press = self._buttons(fields["press"]) if "press" in fields else None
            load = (
                fields["load"].fields("`load`", ("place", "when"), ["place"])
                if "load" in fields
                else {}
            )
            on = self._holder(load["place"]) if load else None
            rules.append(LockRule(place, press, on, self._when(load) if load else None))
        return tuple(rules)

    def disturbances(self, node: Node) -> tuple[DisturbanceRule, ...]:
        rules, kinds = [], [mischief.value for mischief in Mischief]
        for item in node.rules():
            fields = item.fields("a disturbance", (*kinds, "at", "once", "delay"))
            mischief = Mischief(_one_of(item, "a disturbance", fields, kinds))
            if "at" not in fields and "once" not in fields:
                raise item.error("a disturbance needs a time, `at`, or a condition, `once`.")
            subject, shuts = fields[mischief], mischief is Mischief.SHUT
            when = {} if shuts else self._vocabulary.condition(subject, f"`{mischief}`")
            place = self._place_with(subject, ["drawer"]) if shuts else None
            rules.append(DisturbanceRule(mischief, when, place, *self._timing(fields)))
        return tuple(rules)

    def _timing(self, fields: Fields) -> tuple[float, tuple[GoalRule, ...]]:
        """Seconds, and the condition from which they count."""
        key, stray = ("delay", "at") if "once" in fields else ("at", "delay")
        if stray in fields:
            raise fields[stray].error("`at` counts from the start, and `delay` from `once`.")
        listed = fields["once"].options("once") if "once" in fields else []
        once = tuple(self._goal_rule(item, "`once`") for item in listed)
        return fields[key].number(key, 0, MAX_SECONDS) if key in fields else 0.0, once

    def _goal_rule(self, node: Node, what: str, more: Collection[str] = ()) -> GoalRule:
        fields = node.fields(what, ("when", *_WANTS, *more))
        want = Want(_one_of(node, what, fields, _WANTS))
        given = fields[want]
        step = fields["step"].whole_number("step", 1, MAX_STEP) if "step" in fields else 0
        if want in OF_PLACES:
            if "when" in fields:
                raise fields["when"].error(f"`{want}` is about a place, so it takes no `when`.")
            kinds = ("button",) if want is Want.PRESS else ("lid", "drawer")
            places = tuple(self._place_with(item, kinds) for item in given.options(want))
            return GoalRule({}, places, want, step=step)
        if want is not Want.TO:
            other = self._vocabulary.condition(given, f"`{want}`")
            return GoalRule(self._when(fields), (None,), want, other, step)
        targets = [given] if given.value is None else given.options("to")
        return GoalRule(self._when(fields), tuple(map(self._destination, targets)), step=step)

    def _when(self, fields: Fields) -> Condition:
        return self._vocabulary.condition(fields["when"], "`when`") if "when" in fields else {}

    def _destination(self, node: Node) -> str | None:
        place = "table" if node.value is None else self._holder(node, "table", ANYWHERE)
        return None if place == "table" and place not in self._holders else place

    def _holder(self, node: Node, *more: str) -> str:
        place = node.choice("place", [*self._parts, *more])
        if place not in (*self._holders, *more):
            raise node.error(f"{place} is a button, so nothing can rest in it.")
        return place

    def _place_with(self, node: Node, kinds: Collection[str]) -> str:
        place = node.choice("place", self._parts)
        if self._parts[place] not in kinds:
            fit = [name for name, kind in self._parts.items() if kind in kinds]
            hint = f"Choose from: {', '.join(fit)}." if fit else "`scene: workshop` has them."
            raise node.error(f"{place} has no {' or '.join(kinds)}. {hint}")
        return place

    def _buttons(self, node: Node) -> tuple[str, ...] | Condition:
        if not isinstance(node.value, dict):
            return tuple(self._place_with(item, ["button"]) for item in node.options("press"))
        return {
            key: tuple(item.choice(key, [*COLOURS, "grey"]) for item in values.options(key))
            for key, values in node.fields("`press`", ["colour"]).items()
        }


def _one_of(node: Node, what: str, fields: Fields, keys: list[str]) -> str:
    given = [key for key in keys if key in fields]
    if not given:
        raise node.error(f"{what} needs `{keys[0]}`, or one of: {', '.join(keys[1:])}.")
    if len(given) > 1:
        raise node.error(f"{what} has both `{given[0]}` and `{given[1]}`. Keep one.")
    return given[0]
