import pytest

from aci_ext.resources import SCENES
from aci_ext.world.scene.reader import read_scene
from tests.robots.arms import urdf
from tests.support import config


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """The file of a six-joint arm with a linkage gripper."""
    file = tmp_path_factory.mktemp("arm") / "small.urdf"
    file.write_text(urdf())
    return file


@pytest.fixture
def stand(tmp_path):
    """Stands a URDF's text, or a file, on the shipped table."""

    def read(robot, *overrides):
        if isinstance(robot, str):
            (tmp_path / "arm.urdf").write_text(robot)
            robot = tmp_path / "arm.urdf"
        choice = config(f"robot={robot}", *overrides).robot_choice
        return read_scene(SCENES / "tabletop.usda", robot=choice).robot

    return read
