"""The shipped arm's model, standing at the origin."""

import numpy as np

from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.resources import SCENES
from aci_ext.world.scene.reader import read_scene

PANDA = read_scene(SCENES / "tabletop.usda").robot.arm
ARM = Kinematics(PANDA, np.eye(4))
