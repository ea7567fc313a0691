"""What can be told of a scenario before the run: errors that stop it, and warnings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aci_ext.world.scenario.looks import can_be_told_apart, looks_like
from aci_ext.world.scenario.matching import Between, Compared, Condition, Rank
from aci_ext.world.scenario.model import Group, Phase
from aci_ext.world.scenario.node import Node
from aci_ext.world.scenario.phases import Written
from aci_ext.world.scenario.room import check_room
from aci_ext.world.scenario.solvable import check_solvable
from aci_ext.world.scenario.tasks import OF_PLACES
from aci_ext.world.scene.model import SceneInfo


def review(phases: Sequence[Written], scene: SceneInfo) -> tuple[str, ...]:
    warnings: list[str] = []
    checked: list[Phase] = []
    ordered = False  # an order in an earlier phase may be a standing one
    for written in phases:
        phase = written.phase
        ordered = ordered or bool(phase.say) or phase.seek_reward or phase.goal_as_facts
        if phase.goal and not ordered:
            message = "`goal` has no `say`. The agent acts only on an order, so it may do nothing."
            warnings.append(written.keys["goal"].locate(message))
        warnings += _of_phase(phase, written.keys, scene)
        if not any(earlier == replace(phase, from_episode=1) for earlier in checked):
            checked.append(replace(phase, from_episode=1))
            check_room(phase, scene, written.keys["objects"])
            _check_names(written)
            warnings += check_solvable(written, scene)
    return tuple(dict.fromkeys([*warnings, *_idle_rules(phases)]))


def _check_names(written: Written) -> None:
    if not all(map(can_be_told_apart, written.forms)):
        start = written.phase.from_episode
        raise written.keys["objects"].error(
            f"speech names single objects{f' from episode {start}' * (start > 1)}, but these "
            "cannot all look different. Add colours, shapes or sizes to the draw, or lower `count`."
        )


def _of_phase(phase: Phase, keys: dict[str, Node], scene: SceneInfo) -> Iterator[str]:
    if any(line.at >= phase.time_limit for line in phase.say):
        yield keys["say"].locate("a line is due after `time_limit`: never said.")
    if any(rule.at >= phase.time_limit for rule in phase.disturbances):
        yield keys["disturbances"].locate("one is due after `time_limit`: it never happens.")
    if not phase.goal and (phase.advisers or any(line.per_object for line in phase.say)):
        message = "this is said once for each object with a goal, and there is no `goal`."
        yield keys["advisers" if phase.advisers else "say"].locate(message)
    rules = [rule for rule in phase.goal if rule.want not in OF_PLACES]
    for index, rule in enumerate(rules):
        if not rule.when and any(later.step == rule.step for later in rules[index + 1 :]):
            message = "a rule with an empty `when` matches all, so those after it are never used."
            yield keys["goal"].locate(f"{message} Put it last.")
    arm = scene.robot.points
    if any(((arm > box.low) & (arm < box.high)).all(axis=1).any() for box in phase.keep_out):
        message = "the arm starts inside this, so no episode in physics can be without fault."
        yield keys["keep_out"].locate(f"{message} Make the box lower or smaller.")


def _idle_rules(phases: Sequence[Written]) -> Iterator[str]:
    """Those that match nothing in any phase in which they hold, whatever is drawn."""
    used: dict[tuple[int, str, int], bool] = {}
    nodes: dict[int, Node] = {}
    for written in phases:
        for form in written.forms:
            for key in ("goal", "physics", "signals", "disturbances"):
                for index, rule in enumerate(getattr(form, key)):
                    node = nodes.setdefault(id(written.keys[key]), written.keys[key])
                    name = (id(node), key, index)
                    used[name] = (
                        used.get(name) or not rule.when or _may_match(rule.when, written.phase)
                    )
    for (source, key, index), matched in used.items():
        if not matched:
            items = nodes[source].rules()
            rule = items[min(index, len(items) - 1)]
            yield rule.locate(f"this rule of `{key}` can never match: no object is like that.")


def _may_match(condition: Condition, phase: Phase) -> bool:
    most = sum(max(group.counts) for group in phase.objects)
    for test in condition.values():
        if test is Rank.ODD and most < 3:
            return False
        others = (test.above, test.below) if isinstance(test, Compared) else ()
        if not all(other is None or _may_match(other, phase) for other in others):
            return False
    return any(
        any(group.counts) and looks_like(group, condition) and _in_range(condition, group, phase)
        for group in phase.objects
    )


def _in_range(condition: Condition, group: Group, phase: Phase) -> bool:
    from aci_ext.world.scene.objects import object_model  # needs USD

    masses = [group.mass] if group.mass else [(object_model(k).mass,) * 2 for k in group.kinds]
    masses += [(rule.mass, rule.mass) for rule in phase.physics if rule.mass]
    spans = {"mass": masses, "edge": [group.edge] if group.edge else None}
    return all(
        any(low < test.below and high > test.above for low, high in ranges)
        for name, ranges in spans.items()
        if ranges and name not in group.hidden and isinstance(test := condition.get(name), Between)
    )
