"""Short ways to lay a table and to meddle with it."""

from aci_ext.interfaces.body import Intent
from aci_ext.world.simulator import ObjectKind, Placement


def block(x, y, colour="red", *, shape="cube", size="small", yaw=0.3, mass=None, friction=None):
    return Placement(ObjectKind(shape, size), (x, y, 0.0), yaw, colour, mass, friction)


def lay(rig, *objects, **options):
    """Begin an episode, look, and give the objects' entity ids."""
    rig.begin(objects, **options)
    rig.do(Intent("look"))
    return [rig.entity(index).id for index in range(len(objects))]


def centre(rig, index):
    return rig.simulator.object_states().centres[index]


def snatch(rig, index, x, y):
    """Put a small object somewhere else on the table, behind the body's back."""
    joint = rig.simulator.data.joint(f"object_{index}")
    joint.qpos[:], joint.qvel[:] = (x, y, 0.0175, 1, 0, 0, 0), 0


def after(rig, seconds):
    end = rig.simulator.time + seconds
    return lambda: rig.simulator.time >= end


def ended(outcomes):
    return [(outcome.intent.skill, str(outcome.status)) for outcome in outcomes]
