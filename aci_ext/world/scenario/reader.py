"""Reads and checks a scenario, with its scene."""

from dataclasses import fields
from pathlib import Path

from aci_ext.errors import AciError, InputError, suggest
from aci_ext.paths import user_path
from aci_ext.resources import SCENARIOS
from aci_ext.world.robot.config import RobotChoice, RobotError
from aci_ext.world.scenario.conditions import Vocabulary
from aci_ext.world.scenario.document import read_document
from aci_ext.world.scenario.groups import read_groups
from aci_ext.world.scenario.model import Phase, Scenario
from aci_ext.world.scenario.node import Node
from aci_ext.world.scenario.objects import relative_path
from aci_ext.world.scenario.phases import Keys, PhaseReader
from aci_ext.world.scenario.review import review
from aci_ext.world.scenario.sections import Sections
from aci_ext.world.scenario.variables import read_variables
from aci_ext.world.scene.config import Marks
from aci_ext.world.scene.model import SceneInfo

MAX_EPISODES = 1_000_000_000
MAX_PHASES = 1_000
DEFAULT_EPISODES = 20
_PHASE_KEYS = tuple(field.name for field in fields(Phase))[:-3]
_TOP_KEYS = ("scene", "episodes", "phases", "draws", "name", "description", *_PHASE_KEYS[1:])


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
    scene = scene or _read_scene(top.get("scene", root.holding("tabletop")), marks, robot)
    variables = read_variables(top.get("draws", root.holding(None)))
    listed = (keys["objects"] for _, keys in changes if "objects" in keys)
    groups = {id(node): read_groups(node, scene.places, variables) for node in listed}
    sections = Sections(scene, Vocabulary(group for each in groups.values() for group in each))
    reader = PhaseReader(sections, variables, scene)
    written, phases = Keys(), {}
    for start, keys in changes:
        if "afresh" in keys and keys["afresh"].flag("afresh"):
            written = {"objects": written["objects"]}
        written = written | {key: keys[key] for key in keys if key in _PHASE_KEYS[1:]}
        phases[start] = reader.read(start, written, groups[id(written["objects"])])
    ordered = tuple(written.phase for written in phases.values())
    warnings = scene.robot.warnings + review(list(phases.values()), scene)
    warnings += scene.warnings + _file_warnings(ordered)
    return Scenario(path.stem, path.resolve(), scene, episodes, ordered, warnings)


def _later_phases(node: Node) -> list[tuple[int, Keys]]:
    if len(node.items()) > MAX_PHASES:
        raise node.error(f"too many phases: the limit is {MAX_PHASES:,}.")
    phases: dict[int, Keys] = {}
    for item in node.items():
        keys = item.fields("a phase", (*_PHASE_KEYS, "afresh"), required=("from_episode",))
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


def _file_warnings(phases: tuple[Phase, ...]) -> tuple[str, ...]:
    from aci_ext.world.scene.objects import object_model  # needs USD

    kinds = dict.fromkeys(kind for p in phases for group in p.objects for kind in group.kinds)
    assets = filter(None, (object_model(kind).asset for kind in kinds))
    return tuple(dict.fromkeys(warning for asset in assets for warning in asset.warnings))
