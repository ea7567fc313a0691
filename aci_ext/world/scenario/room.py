"""Whether a phase's objects fit the scene."""

from aci_ext.errors import InputError
from aci_ext.world.scenario.model import Phase
from aci_ext.world.scenario.node import Node
from aci_ext.world.scenario.packing import in_rows, outline_of, slots
from aci_ext.world.scenario.spacing import room_for
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import ObjectKind


def check_room(phase: Phase, scene: SceneInfo, objects: Node) -> None:
    most = sum(max(group.counts) for group in phase.objects)
    kinds = [kind for group in phase.objects for kind in group.kinds]
    try:
        room = room_for(kinds, scene)
    except InputError as error:
        raise objects.error(str(error)) from error
    if most > room and not (any(kind.usd for kind in kinds) and in_rows(slots(phase), scene)):
        raise objects.error(_no_room(kinds, most, room, scene))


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
