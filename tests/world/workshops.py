"""A user's own moving parts, and what any simulator must do with them."""

import numpy as np

from aci_ext.world.simulator import Layout
from tests.world.stages import CUBE, at, box, placed

BODY = '(prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsMassAPI"])'
# A lid that swings up about the far wall of middle_bin, and is authored in centimetres.
FLAP = f"""over "middle_bin" {{
def Xform "flap" {BODY} {{; custom token aci:role = "lid"; float physics:mass = 0.1;
    {at((0, 0, 0.064), (0.01, 0.01, 0.01))} {box("plate", (0, 0, 0), (21, 26, 0.4))} }}
def PhysicsRevoluteJoint "hinge" (prepend apiSchemas = ["PhysicsDriveAPI:angular"]) {{
    rel physics:body0 = </World/middle_bin>; rel physics:body1 = </World/middle_bin/flap>
    point3f physics:localPos0 = (0.11, 0, 0.064); point3f physics:localPos1 = (11, 0, 0)
    uniform token physics:axis = "Y"; float physics:lowerLimit = 0; float physics:upperLimit = 170
    float drive:angular:physics:stiffness = 0.1; float drive:angular:physics:damping = 0.01
}}; }}"""


def wait(simulator, seconds):
    end = simulator.time + seconds
    simulator.run(lambda: simulator.time < end)
    return simulator.travel()


def work_the_flap(simulator):
    simulator.reset(Layout((placed((0.4, 0, 0), CUBE),)))
    assert wait(simulator, 0.01)["middle_bin"] > 0.98
    simulator.lock(frozenset({"middle_bin"}))
    shares = [wait(simulator, 0.1)["middle_bin"] for _ in range(8)]
    assert 0.1 < shares[0] < 0.9 and shares[-1] < 0.01 and (np.diff(shares) < 1e-3).all()
