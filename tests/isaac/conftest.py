from contextlib import ExitStack, closing

import pytest

from aci_ext.checks.conformance_bench import POOL, Bench
from aci_ext.world.scenario.reader import read_scenario
from tests.support import config


@pytest.fixture(params=["5.1", "6.0"])
def kit(request):
    """A fresh Isaac Sim. Kit only logs an error in a callback; here it fails the test."""
    pytest.importorskip("sapien", reason="SAPIEN has wheels for Linux only")
    from tests.isaac.double.kit import Kit

    kit = Kit(request.param)
    yield kit
    kit.uninstall()
    assert kit.bus.errors == []
    assert kit.manager.warnings == []


@pytest.fixture
def isaac(kit):
    """Builds a conformance bench on the real adapter, headless."""
    from aci_ext.kit.omni_app import KitApp
    from aci_ext.kit.simulator import IsaacSimulator

    def build(*overrides, pool=POOL):
        settings = config("sim=isaac", *overrides)
        scene = read_scenario(settings.scenario, settings.stage, robot=settings.robot_choice).scene
        simulator = IsaacSimulator.open(KitApp(), scene, pool, settings, lambda: None)
        return Bench(settings, scene, stack.enter_context(closing(simulator)))

    with ExitStack() as stack:
        yield build
