"""scripts/install-isaac, on a Python whose pip only takes notes; the manifest; the images."""

import os
import re
import subprocess
import sys
import tomllib

import pytest
import yaml

from aci_ext import __version__
from tests.support import ROOT

ARCHIVE = "extsDeprecated/omni.isaac.ml_archive/pip_prebundle"
PYTHON_SH = """#!/bin/bash
cd "$(dirname "$0")"
if [[ $2 == pip ]]; then
    cat "${@: -3:1}" >wanted && cat "${@: -1}" >kept && echo "$PYTHONPATH" >pip-sees
    source pip-does
else
    PYTHONPATH=$PYTHONPATH:bundled exec env/bin/python "$@"
fi
"""


@pytest.fixture
def isaac_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    (tmp_path / "python.sh").write_text(PYTHON_SH)
    (tmp_path / "python.sh").chmod(0o755)
    (tmp_path / "pip-does").write_text("true")
    for name, version in (("numpy", "1.26.0"), ("torch", "2.7.0+cu128"), ("pillow", "11.3.0")):
        add_package(tmp_path / "bundled", name, version)
    return tmp_path


def add_package(site, name, version, *needs):
    lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {one}" for one in needs)]
    (site / f"{name}.dist-info").mkdir(parents=True)
    (site / f"{name}.dist-info/METADATA").write_text("\n".join(lines))


def install(folder):
    command = [sys.executable, ROOT / "scripts/install-isaac", folder]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_it_links_the_extension_and_pins_what_is_bundled(isaac_folder):
    for _ in range(2):
        assert install(isaac_folder).returncode == 0
    assert (isaac_folder / "extsUser/aci_ext/extension.toml").samefile(ROOT / "extension.toml")
    kept = (isaac_folder / "kept").read_text().split()
    assert kept == ["numpy==1.26.0", "pillow==11.3.0", "torch==2.7.0+cu128"]
    wanted = (isaac_folder / "wanted").read_text()
    assert "hydra-core" in wanted
    assert not re.search("usd|jax|pymdp|mujoco|torch", wanted)


def test_it_finds_the_torch_that_6_0_keeps_off_the_path(isaac_folder):
    archive = isaac_folder / ARCHIVE
    archive.mkdir(parents=True)
    (isaac_folder / "bundled/torch.dist-info").rename(archive / "torch.dist-info")
    result = install(isaac_folder)
    assert result.returncode == 0, result.stderr
    assert "torch==2.7.0+cu128" in (isaac_folder / "kept").read_text().split()
    assert str(archive) in (isaac_folder / "pip-sees").read_text()


def test_1_a_second_usd_is_refused(isaac_folder):
    add_package(next(isaac_folder.glob("env/lib/*/site-packages")), "usd_core", "25.11")
    result = install(isaac_folder)
    assert (result.returncode, "pip uninstall usd-core" in result.stderr) == (2, True)
    assert not (isaac_folder / "extsUser").exists()


def test_the_usd_that_pip_brings_with_6_0_is_kept_and_a_users_own_refused(isaac_folder):
    site = next(isaac_folder.glob("env/lib/*/site-packages"))
    add_package(site, "usd_exchange", "2.2.2")
    assert "pip uninstall usd-exchange" in install(isaac_folder).stderr
    add_package(site, "isaacsim_core", "6.0.1.0", "urdf-usd-converter==0.1.3")
    add_package(site, "urdf_usd_converter", "0.1.3", "usd-exchange>=2.2", 'rich; extra == "cli"')
    add_package(site, "rich", "14.0")
    assert install(isaac_folder).returncode == 0
    kept = (isaac_folder / "kept").read_text()
    assert "usd-exchange==2.2.2" in kept and "rich" not in kept


def test_2_a_replaced_numpy_is_noticed(isaac_folder):
    (isaac_folder / "pip-does").write_text("sed -i s/1.26.0/2.3.1/ bundled/numpy*/METADATA")
    result = install(isaac_folder)
    assert (result.returncode, "replaced numpy==1.26.0" in result.stderr) == (1, True)


def test_a_folder_that_is_not_isaac_sim(tmp_path):
    result = install(tmp_path)
    assert (result.returncode, "neither python.sh" in result.stderr) == (2, True)


def test_the_manifest_declares_each_extension_that_is_imported():
    manifest = tomllib.loads((ROOT / "extension.toml").read_text())
    assert manifest["package"]["version"] == __version__
    source = "\n".join(path.read_text() for path in (ROOT / "aci_ext/kit").glob("*.py"))
    imported = set(re.findall(r"^(?:from|import) ((?:omni|isaacsim)\.[\w.]+)", source, re.M))
    kernel = {"omni.ext", "omni.kit.app"}
    assert imported - kernel == set(manifest["dependencies"]) - {"omni.isaac.ml_archive"}


@pytest.mark.parametrize("refused", [False, True])
def test_the_images_entry_point_asks_nvidias_script_first_and_keeps_exit_codes(tmp_path, refused):
    scripts = {
        "license.sh": f"exit {int(refused)}",
        "privacy.sh": "true",
        "setup_python_env.sh": "export PYTHONPATH=bundled",
        "kit/python/bin/python3": 'echo "$PYTHONPATH $*"; exit 2',
    }
    for name, body in scripts.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/bin/bash\n{body}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / ARCHIVE).mkdir(parents=True)
    result = subprocess.run(
        [ROOT / "docker/entrypoint.sh", "run"],
        env={**os.environ, "ISAAC_SIM_PATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    ran = f"{ROOT}:{tmp_path / ARCHIVE}:bundled -m aci_ext run\n"
    assert (result.returncode, result.stdout) == ((1, "") if refused else (2, ran))


def test_what_a_portable_kit_writes_outlives_the_container():
    service = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]["isaac"]
    mounted = {volume.partition(":")[2] for volume in service["volumes"]}
    assert {f"/isaac-sim/kit/{name}" for name in ("cache", "data", "logs")} <= mounted
    assert mounted <= set((ROOT / "docker/Dockerfile").read_text().split())  # or root owns them


def test_only_the_user_accepts_the_licence():
    service = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]["isaac"]
    assert "ACCEPT_EULA" in service["environment"]  # a bare name is passed on from the shell
    files = [*ROOT.glob("docker/*"), *ROOT.glob("scripts/*"), *ROOT.glob("aci_ext/**/*.py")]
    naming = [path for path in files if path.is_file() and "EULA" in path.read_text()]
    assert naming == [ROOT / "docker/compose.yaml"]
    assert naming[0].read_text().count("EULA") == 1
