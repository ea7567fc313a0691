from dataclasses import replace

from aci_ext.lab.bench.memory_rig import MemoryRig, delivery
from aci_ext.mind.brain.store import BrainStore
from tests.mind.lives import settings


def test_putting_a_thing_on_the_pad_to_read_it_is_no_case_of_moving_it():
    rig, thing = MemoryRig(settings().memory, BrainStore.in_memory()), {"colour": "red"}
    for _ in range(12):
        rig.wake()
        rig.act(replace(delivery(thing, "pad", None), findings={"pad.light": "on"}))
        rig.act(delivery(thing, "left_bin", True))
        rig.sleep()
    (concept,) = rig.memory.nodes("concept")
    assert 6 <= concept.data["cases"] <= 12
