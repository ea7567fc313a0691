"""Users' objects, and generated ones of any size, through the adapter and in PhysX."""

import pytest

from aci_ext.interfaces.body import Intent
from aci_ext.world.simulator import Layout, ObjectKind, Placement
from tests.isaac.marks import one_version
from tests.isaac.test_stages import faults
from tests.world import meshes
from tests.world.stages import at, tabletop_with


@one_version
def test_a_cube_of_any_edge_falls_into_a_cup_and_the_cup_goes_into_a_mesh_bowl(
    kit, isaac, tmp_path
):
    meshes.saved(meshes.bowl(), tmp_path / "bowl.stl")
    bowl = f'def "bowl" (references = @bowl.stl@) {{; token aci:role = "bin"; {at((0.4, 0.4, 0))}}}'
    tabletop_with(tmp_path, f'over "left_bin" (active = false) {{}};{bowl}')
    (tmp_path / "task.yaml").write_text("scene: scene.usda\nobjects: []")
    cup = ObjectKind(usd=meshes.saved(meshes.cup(), tmp_path / "cup.obj"), label="cup")
    cube = ObjectKind("cube", edge=0.05)
    bench = isaac(f"scenario={tmp_path / 'task.yaml'}", pool={cup: 1, cube: 1})
    simulator = bench.simulator
    simulator.reset(
        Layout(
            (
                Placement(cup, (0.45, 0, 0), 0, None, None, None),
                Placement(cube, (0.436, 0, 0.085), 0, "red", None, None, edge=0.03),
            )
        )
    )
    assert [fault for fault in faults(kit.stage) if "AciPool" in fault] == []
    simulator.run(lambda: simulator.time < 0.5)
    heights = simulator.object_states().centres[:, 2]
    assert heights == pytest.approx((0.04, 0.006 + 0.015), abs=0.004)

    bench.reset([Placement(cup, (0.45, 0, 0), 1.0, None, None, None)])
    bench.do(Intent("move", bench.look(1)[0].id, "bowl"))
    x, y, z = simulator.object_states().centres[0]
    assert (x, y) == pytest.approx((0.4, 0.4), abs=0.04) and z < 0.07
