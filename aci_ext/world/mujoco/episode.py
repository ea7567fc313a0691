"""One episode's MuJoCo model: the scene, and just the objects that are on the table.

Compiling it afresh takes a few milliseconds. It makes a reset independent of what went before,
and unused objects cost nothing.
"""

from collections.abc import Sequence

import mujoco

from aci_ext.errors import InputError
from aci_ext.world.mujoco.colliders import add_collider, weigh
from aci_ext.world.scene.objects import PATCH_RADIUS, model_of
from aci_ext.world.simulator import Placement


def compile_episode(scene: mujoco.MjSpec, objects: Sequence[Placement]) -> mujoco.MjModel:
    """The objects are the last bodies, named object_0, object_1 and so on."""
    spec = scene.copy()
    for number, placement in enumerate(objects):
        model = model_of(placement)
        placed = model.placed(placement)
        body = spec.worldbody.add_body(
            name=f"object_{number}", pos=placed.position, quat=placed.quaternion
        )
        body.add_freejoint(name=body.name)
        for shape, share in model.colliders:
            geoms = add_collider(spec, body, shape)
            weigh(geoms, shape, share * placed.mass)
            for geom in geoms:
                geom.friction[0] = placed.friction
                geom.priority = 1  # or the larger friction wins, and nothing can be slippery
                if model.asset:
                    geom.condim, geom.friction[1] = 4, placed.friction * PATCH_RADIUS
    try:
        return spec.compile()
    except ValueError as error:
        raise InputError(f"MuJoCo cannot build the scene: {error}") from None
