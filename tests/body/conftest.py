import pytest

from tests.support import config


@pytest.fixture(scope="session")
def body_config():
    return config().body


@pytest.fixture(scope="session")
def rig():
    pytest.importorskip("mujoco")
    from benchmarks.body_rig import mujoco_rig

    return mujoco_rig()
