"""scripts/check-isaac-api, on two small indexes, and on the real ones where they are at hand."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

INDEXES = ROOT.parent / "shared" / "isaac"


def check(*arguments):
    command = [sys.executable, ROOT / "scripts/check-isaac-api", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("arm = Arm('/a')\narm.move(speed=1)", ""),
        ("arm = Arm('/a')\nif hasattr(arm, 'wave'):\n    arm.wave()", ""),
        ("arm = Arm('/a')\narm.wave()", "in 5.1, isaacsim.robots.Arm has no 'wave'"),
        ("def f(arm: Arm):\n    arm.mvoe()", "nearest: 'move'"),
        ("Arm('/a').move(sped=1)", "has no 'sped'"),
        ("Arm()", "needs 'path'"),
        ("Arm.move()", "cannot be called on the class"),
        ("if hasattr(Arm, 'wvae'):\n    pass", "has no 'wvae'"),
        ("from isaacsim.robot import Arm as Other", "has no 'robot'"),
    ],
)
def test_each_use_must_fit_both_versions(tmp_path, code, problem):
    methods = {"__init__": [["path", "pos", False]], "move": [["speed", "kwonly", True]]}
    for version, more in (("5.1", {}), ("6.0", {"wave": []})):
        arm = {"kind": "class", "bases": [], "methods": methods | more, "static": []}
        (tmp_path / f"api-{version}.json").write_text(json.dumps({"isaacsim.robots": {"Arm": arm}}))
    (tmp_path / "use.py").write_text(f"from isaacsim.robots import Arm\n{code}\n")
    result = check(tmp_path, tmp_path / "use.py")
    assert (result.returncode, problem in result.stdout) == (1 if problem else 0, True)


@pytest.mark.skipif(not INDEXES.is_dir(), reason="the indexes of Isaac Sim's API are not here")
def test_the_adapter_fits_both_versions_until_a_name_is_misspelt(tmp_path):
    assert check(INDEXES).returncode == 0
    copy = tmp_path / "omni_physics.py"
    shutil.copy(ROOT / "aci_ext/kit/omni_physics.py", copy)
    copy.write_text(copy.read_text().replace("get_dof_velocities", "get_dof_velocity"))
    result = check(INDEXES, copy)
    assert (result.returncode, result.stdout.count("has no 'get_dof_velocity'")) == (1, 2)
