"""Reads and checks a scenario, with its scene."""

from dataclasses import fields, replace
from pathlib import Path

from aci_ext.errors import AciError, InputError, suggest
from aci_ext.paths import user_path
from aci_ext.resources import SCENARIOS
from aci_ext.world.robot.config import RobotChoice, RobotError
from aci_ext.world.scenario.conditions import Vocabulary
from aci_ext.world.scenario.document import read_document
from aci_ext.world.scenario.looks import can_be_told_apart
from aci_ext.world.scenario.model import Phase, Scenario
from aci_ext.world.scenario.node import Node
from aci_ext.world.scenario.objects import read_groups, relative_path
from aci_ext.world.scenario.packing import in_rows, outline_of, slots
from aci_ext.world.scenario.sections import Sections
from aci_ext.world.scenario.spacing import room_for
from aci_ext.world.scene.config import Marks
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import ObjectKind

MAX_EPISODES = 1_000_000_000
MAX_PHASES = 1_000
DEFAULT_EPISODES = 20
_PHASE_KEYS = tuple(field.name for field in fields(Phase))
_TOP_KEYS = ("scene", "episodes", "phases", "name", "description", *_PHASE_KEYS[1:])

Keys = dict[str, Node]


def built_in_scenarios() -> list[str]:
    return sorted(path.stem for path in SCENARIOS.glob("*.yaml"))


def find_scenario(name_or_path: str) -> Path:
    names = built_in_scenarios()
    path = user_path("scenario", name_or_path)
    if path.suffix.lower().startswith(".usd"):
        raise InputError(
            f"scenario: {path} is a USD file. Name it in a scenario's YAML, as `scene: {path.name}`"
            f" or `objects: [{{usd: {path.name}}}]`."
        )
    if name_or_path not in names and path.is_file():
        return path
    if name_or_path.strip().lower() in names:
        return SCENARIOS / f"{name_or_path.strip().lower()}.yaml"
    if path.is_dir():
        raise InputError(f"scenario: {path} is a folder, not a YAML file.")
    if path.suffix or len(path.parts) > 1:
        nearby = [str(other) for other in path.parent.glob("*.y*ml")] + names
        raise InputError(f"scenario: there is no file {path}. {suggest(path, nearby)}")
    several = "," in name_or_path and all(part in names for part in name_or_path.split(","))
    hint = "`aci sweep` runs several." if several else suggest(name_or_path, names)
    raise InputError(f"scenario: '{name_or_path}' is neither a built-in nor a file. {hint}")


def read_scenario(
    name_or_path: str,
    marks: Marks,
    scene: SceneInfo | None = None,
    robot: RobotChoice | None = None,
) -> Scenario:
    """`scene`, such as a stage that is already open, stands in for the one that the file names."""
    path = find_scenario(name_or_path)
    root = read_document(path)
    top = root.fields("a scenario", _TOP_KEYS, required=("objects",))
    episodes = DEFAULT_EPISODES
    if "episodes" in top:
        episodes = top["episodes"].whole_number("episodes", 1, MAX_EPISODES)
    changes = [(1, top), *_later_phases(top.get("phases", root.holding(None)))]
    groups = [read_groups(keys["objects"]) if "objects" in keys else None for _, keys in changes]
    scene = scene or _read_scene(top.get("scene", root.holding("tabletop")), marks, robot)
    sections = Sections(scene, Vocabulary(group for listed in groups for group in listed or ()))

    phase, written = Phase(), Keys()
    phases: dict[int, tuple[Phase, Keys]] = {}
    for (start, keys), objects in zip(changes, groups, strict=True):
        read = {key: getattr(sections, key)(keys[key]) for key in keys if hasattr(Sections, key)}
        objects = phase.objects if objects is None else objects
        phase = replace(phase, from_episode=start, objects=objects, **read)
        written = written | keys
        phases[start] = (phase, written)
    for phase, written in phases.values():
        _check_layout(phase, scene, written["objects"])
    warnings = scene.robot.warnings + _warnings(list(phases.values()), scene)
    ordered = tuple(phase for phase, _ in phases.values())
    warnings += scene.warnings + _file_warnings(ordered)
    return Scenario(path.stem, path.resolve(), scene, episodes, ordered, warnings)


def _later_phases(node: Node) -> list[tuple[int, Keys]]:
    if len(node.items()) > MAX_PHASES:
        raise node.error(f"too many phases: the limit is {MAX_PHASES:,}.")
    phases: dict[int, Keys] = {}
    for item in node.items():
        keys = item.fields("a phase", _PHASE_KEYS, required=("from_episode",))
        start = keys["from_episode"].whole_number("from_episode", 1, MAX_EPISODES)
        if start in phases:
            raise item.error(f"two phases begin at episode {start}. Merge them.")
        phases[start] = keys
    return sorted(phases.items())


def _read_scene(node: Node, marks: Marks, robot: RobotChoice | None) -> SceneInfo:
    try:
        from aci_ext.world.scene.files import resolve_scene
        from aci_ext.world.scene.reader import read_scene
    except ModuleNotFoundError as error:
        if error.name != "pxr":
            raise
        raise AciError(
            'Reading a scene needs USD. Outside Isaac Sim: pip install "aci-ext[mujoco]".'
        ) from error
    name = relative_path(node, "scene")
    try:
        return read_scene(resolve_scene(name, node.path.parent), marks, robot)
    except RobotError:
        raise
    except InputError as error:
        raise node.error(str(error)) from error


def _check_layout(phase: Phase, scene: SceneInfo, objects: Node) -> None:
    since = f" from episode {phase.from_episode}" if phase.from_episode > 1 else ""
    most = sum(max(group.counts) for group in phase.objects)
    kinds = [kind for group in phase.objects for kind in group.kinds]
    try:
        room = room_for(kinds, scene)
    except InputError as error:
        raise objects.error(str(error)) from error
    if most > room and not (any(kind.usd for kind in kinds) and in_rows(slots(phase), scene)):
        raise objects.error(_no_room(kinds, most, room, scene))
    if not can_be_told_apart(phase):
        raise objects.error(
            f"speech names single objects{since}, but these cannot all look different. "
            "Add colours, shapes or sizes to the draw, or lower `count`."
        )


def _no_room(kinds: list[ObjectKind], most: int, room: int, scene: SceneInfo) -> str:
    largest = max(kinds, key=lambda kind: outline_of(kind).sides)
    (length, breadth), area = outline_of(largest).sides, scene.spawn_area
    if room and not largest.usd:
        return (
            f"{most} objects do not fit: the scene has room for {room} of these. "
            "Lower `count`, or use a scene with a larger spawn area."
        )
    sizes = (
        f"the {largest.label or largest.shape} is {100 * length:.0f} x {100 * breadth:.0f} cm, and "
        f"the spawn area {100 * (area.high[0] - area.low[0]):.0f} x "
        f"{100 * (area.high[1] - area.low[1]):.0f} cm"
    )
    if most > 1 and in_rows([(length, breadth)], scene):
        return f"{most} objects do not fit: {sizes}. Lower `count`, or enlarge the spawn area."
    return f"an object does not fit: {sizes}. Make it smaller, or enlarge the spawn area."


def _file_warnings(phases: tuple[Phase, ...]) -> tuple[str, ...]:
    from aci_ext.world.scene.objects import object_model  # needs USD

    kinds = dict.fromkeys(kind for p in phases for group in p.objects for kind in group.kinds)
    assets = filter(None, (object_model(kind).asset for kind in kinds))
    return tuple(dict.fromkeys(warning for asset in assets for warning in asset.warnings))


def _warnings(phases: list[tuple[Phase, Keys]], scene: SceneInfo) -> tuple[str, ...]:
    warnings = []
    ordered = False  # an order in an earlier phase may be a standing one
    for phase, written in phases:
        ordered = ordered or bool(phase.say)
        if phase.goal and not ordered:
            message = "`goal` has no `say`. The agent acts only on an order, so it may do nothing."
            warnings.append(written["goal"].locate(message))
        if any(line.at >= phase.time_limit for line in phase.say):
            warnings.append(written["say"].locate("a line is due after `time_limit`: never said."))
        if not phase.goal and (phase.advisers or any(line.per_object for line in phase.say)):
            message = "this is said once for each object with a goal, and there is no `goal`."
            warnings.append(written["advisers" if phase.advisers else "say"].locate(message))
        if not all(rule.when for rule in phase.goal[:-1]):
            message = "a rule with an empty `when` matches all, so those after it are never used."
            warnings.append(written["goal"].locate(f"{message} Put it last."))
        arm = scene.robot.points
        if any(((arm > box.low) & (arm < box.high)).all(axis=1).any() for box in phase.keep_out):
            message = "the arm starts inside this, so no episode in physics can be without fault."
            warnings.append(written["keep_out"].locate(f"{message} Make the box lower or smaller."))
    return tuple(dict.fromkeys(warnings))
