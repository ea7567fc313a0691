"""Reads `objects`: its groups, their names, and where they start."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from aci_ext.errors import suggest
from aci_ext.interfaces.body import Place
from aci_ext.interfaces.handling import takes_things
from aci_ext.world.scenario.model import PER_OBJECT, Group
from aci_ext.world.scenario.node import Node, as_number, as_word
from aci_ext.world.scenario.objects import KEYS, MAX_OBJECTS, STARTS, read_group
from aci_ext.world.scenario.variables import Variables


def read_groups(node: Node, places: Sequence[Place], variables: Variables) -> tuple[Group, ...]:
    """A group that uses `draws` is widened to all that it may be."""
    if any(isinstance(item.value, str) and "$" in item.value for item in node.items()):
        raise node.error("a draw cannot stand for whole objects. Use it in a group's keys.")
    if len(node.items()) > MAX_OBJECTS:
        raise node.error(f"too many groups of objects: the limit is {MAX_OBJECTS}.")
    if node.value is None:
        raise node.error("`objects` is empty. List some, such as `- {count: 3, colour: red}`.")
    groups = tuple(
        _widened([_started(form, places) for form in variables.every_form(item)])
        for item in node.items()
    )
    _check_stacks(groups, node.items())
    most = sum(max(group.counts) for group in groups)
    if most > MAX_OBJECTS:
        raise node.error(f"{most} objects are too many: the limit is {MAX_OBJECTS}. Lower `count`.")
    return groups


def _widened(forms: list[Group]) -> Group:
    if len(forms) == 1:
        return forms[0]
    lists: dict[str, Any] = {
        key: tuple(dict.fromkeys(value for form in forms for value in getattr(form, key)))
        for key in ("counts", "kinds", "colours", "inside")
    }
    hidden: dict[str, tuple[str, ...]] = {}
    for name, values in (entry for form in forms for entry in form.hidden.items()):
        hidden[name] = tuple(dict.fromkeys((*hidden.get(name, ()), *values)))
    return replace(forms[0], hidden=hidden, **lists)


def _started(node: Node, places: Sequence[Place]) -> Group:
    """A group, with its name and where it starts."""
    group, fields = read_group(node), node.fields("a group of objects", KEYS)
    if len(given := [key for key in STARTS if key in fields]) > 1:
        raise node.error(f"an object starts in one way. Remove `{given[0]}` or `{given[1]}`.")
    names = {key: as_word(fields[key].text(key)) for key in ("name", "on_top_of") if key in fields}
    if (name := names.get("name")) and (name in PER_OBJECT or as_number(name) is not None):
        raise fields["name"].error(f"'{name}' has another meaning here. Choose another name.")
    known = [*(place.name for place in places if takes_things(place)), "table"]
    options = fields["inside"].options("inside") if "inside" in fields else []
    inside = [option.choice("place", known) for option in options] or ["table"]
    return replace(
        group,
        name=names.get("name", ""),
        on_top_of=names.get("on_top_of", ""),
        inside=tuple(None if place == "table" else place for place in inside),
        stacked="stacks" in fields and bool(fields["stacks"].choice("`stacks`", ["random"])),
    )


def _check_stacks(groups: Sequence[Group], nodes: Sequence[Node]) -> None:
    names = {group.name for group in groups if group.name}
    for group, node in zip(groups, nodes, strict=True):
        if not (below := group.on_top_of):
            continue
        if below not in names:
            raise node.error(f"there is no object named '{below}'. {suggest(below, names)}")
        bases = [other for other in groups if other.name == below]
        riders = sum(max(other.counts) for other in groups if other.on_top_of == below)
        if riders > sum(min(base.counts) for base in bases):
            raise node.error(f"this is contradictory: two objects start on the same '{below}'.")
        if any(base.stacked for base in bases):
            raise node.error(f"'{below}' is in a random stack, so nothing else can start on it.")
        level = {below}
        for _ in groups:
            level = {other.on_top_of for other in groups if other.name in level} - {""}
        if level:
            raise node.error("this is contradictory: objects start on top of each other in a ring.")
