"""`aci run sim=isaac`: the supervisor, and a worker under the double's python.sh."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from aci_ext.cli import main
from aci_ext.errors import InputError
from aci_ext.kit.gpus import free_gpu
from aci_ext.kit.machine import can_render
from aci_ext.report.folder import RunFolder
from tests.support import ROOT

DOUBLE = ROOT / "tests/isaac/double"
# As under Isaac Sim's own Python, where USD cannot be imported until Kit is up.
WITHOUT_USD = (
    "import sys; sys.modules.update(pxr=None, mujoco=None); "
    "from aci_ext.cli import main; sys.exit(main(sys.argv[1:]))"
)


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ACI_GPU_LOCKS", str(tmp_path))
    monkeypatch.setenv("ISAAC_SIM_PATH", str(DOUBLE))
    monkeypatch.setenv("ISAAC_DOUBLE_PYTHON", sys.executable)


@pytest.fixture
def python_sh(tmp_path, monkeypatch):
    """Puts a shell script in the place of Isaac Sim. $job is the folder that it reports to."""

    def write(body):
        script = tmp_path / "python.sh"
        script.write_text(f'#!/bin/bash\njob=$(dirname "$1")\n{body}\n')
        script.chmod(0o755)
        monkeypatch.setenv("ISAAC_SIM_PATH", str(tmp_path))

    return write


def start(*arguments):
    pytest.importorskip("sapien")
    command = [sys.executable, "-c", WITHOUT_USD, "run", "sim=isaac", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_fetch_on_physx_survives_a_signal_and_resumes_in_the_other_version(tmp_path, monkeypatch):
    out = tmp_path / "out"
    monkeypatch.setenv("ISAAC_DOUBLE_VERSION", "5.1")
    run = start("scenario=fetch", "episodes=1000", "out=out")
    table = out / "episodes.csv"
    while run.poll() is None and not (table.exists() and table.read_text().count("\n") > 1):
        time.sleep(0.05)
    run.send_signal(signal.SIGTERM)
    _, errors = run.communicate()
    assert run.returncode == 143, errors
    assert "resume=true" in errors
    assert RunFolder(out).summary["status"] == "stopped"

    monkeypatch.setenv("ISAAC_DOUBLE_VERSION", "6.0")
    episodes = len(RunFolder(out).rows) + 1
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "5")
    run = start("out=out", "resume=true", f"episodes={episodes}")
    words, errors = run.communicate()
    assert run.returncode == 0, errors
    assert f"{episodes} episodes of fetch in isaac" in words
    assert [row["success"] for row in RunFolder(out).rows] == [1] * episodes
    assert (out / "report.html").exists()


def test_bad_input_that_only_the_worker_can_see_still_exits_2():
    run = start("stage.camera=/World/camrea", "out=out")
    _, errors = run.communicate()
    assert run.returncode == 2
    assert "/World/camrea" in errors
    assert "Traceback" not in errors


@pytest.mark.parametrize("command", ["run", "doctor"])
@pytest.mark.parametrize(("folder", "words"), [("", "none was found"), (".", "has no python.sh")])
def test_without_isaac_sim(command, folder, words, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("ISAAC_SIM_PATH", folder)
    assert main([command, "sim=isaac"]) == 2
    assert words in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_python_without_isaac_sim(python_sh, capsys):
    python_sh(f'exec "{sys.executable}" "$1"')
    assert main(["run", "sim=isaac"]) == 2
    assert "is not Isaac Sim's Python" in capsys.readouterr().err


def test_a_bad_scenario_is_refused_before_isaac_sim_starts(python_sh, tmp_path, capsys):
    python_sh("touch started")
    assert main(["run", "sim=isaac", "scenario=sroting"]) == 2
    assert "'sorting'" in capsys.readouterr().err
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize(("sign", "key"), [("", "startup"), ("touch $job/heartbeat", "hang")])
def test_a_hang_is_stopped_with_all_that_it_started(python_sh, tmp_path, capsys, sign, key):
    python_sh(f"mkfifo pipe\nsleep 600 3<>pipe &\n{sign}\nwait")
    assert main(["run", "sim=isaac", f"isaac.{key}_seconds=0.5"]) == 1
    assert f"isaac.{key}_seconds" in capsys.readouterr().err
    pipe = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(pipe, True)
    assert os.read(pipe, 1) == b""  # returns once the sleeper, its only writer, is gone
    os.close(pipe)


def test_a_crash_is_a_failure_even_with_exit_code_0_and_the_doctor_reports_it(python_sh, tmp_path):
    python_sh("exit 0")
    assert main(["doctor", "sim=isaac"]) == 1
    (report,) = tmp_path.glob("outputs/doctor-isaac-*.md")
    assert "ended early" in report.read_text()


@pytest.mark.parametrize(("code", "starts", "exit_code"), [(1, 2, 1), (130, 1, 130)])
def test_a_sweep_goes_on_after_a_failure_and_stops_at_an_interruption(
    python_sh, tmp_path, code, starts, exit_code
):
    result = json.dumps({"exit_code": code, "message": "It ended."})
    python_sh(f"echo >>starts\necho '{result}' >$job/draft\nmv $job/draft $job/result.json")
    assert main(["sweep", "sim=isaac", "seed=0,1", "workers=1", "out=out"]) == exit_code
    assert (tmp_path / "starts").read_text() == "\n" * starts


@pytest.fixture
def visible(monkeypatch):
    """The GPUs that a stand-in for CUDA's driver shows to this process."""
    gpus = []

    def get(device, ordinal):
        device.contents.value = ordinal
        return 0 if ordinal < len(gpus) else 101

    def get_uuid(uuid, device):
        uuid.raw = bytes([gpus[device.value]] * 16)
        return 0

    driver = SimpleNamespace(cuInit=lambda _: 0, cuDeviceGet=get, cuDeviceGetUuid_v2=get_uuid)
    monkeypatch.setattr("aci_ext.kit.gpus.ctypes.CDLL", lambda _: driver)
    return gpus


def test_runs_take_a_gpu_each_and_then_queue(visible, monkeypatch, capsys):
    visible[:] = 4, 5
    with ExitStack() as first:
        assert first.enter_context(free_gpu([0, 1])) == 0
        with free_gpu([0, 1]) as second:
            monkeypatch.setattr("aci_ext.kit.gpus.time.sleep", lambda _: first.close())
            with free_gpu([0, 1]) as third:
                assert (second, third) == (1, 0)
    assert "Waiting" in capsys.readouterr().err


def test_slurm_jobs_that_each_call_their_gpu_0_do_not_queue(visible, monkeypatch):
    monkeypatch.setattr("aci_ext.kit.gpus.time.sleep", lambda _: pytest.fail("it queued"))
    visible[:] = [4]
    with free_gpu([0]):
        visible[:] = [5]
        with free_gpu([0]), pytest.raises(InputError, match="no GPU 1"), free_gpu([1]):
            pass


def test_a_sweep_needs_no_usd_outside_kit(python_sh, tmp_path, monkeypatch):
    python_sh("echo >>starts")
    monkeypatch.setitem(sys.modules, "pxr", None)
    monkeypatch.setattr("aci_ext.lab.jobs.prepare", lambda _: pytest.fail("it read the scene"))
    assert main(["sweep", "sim=isaac", "scenario=fetch,sroting", "workers=1", "out=out"]) == 2
    assert main(["sweep", "sim=isaac", "scenario=fetch,hazard", "workers=1", "out=out"]) == 1
    assert (tmp_path / "starts").read_text() == "\n" * 2


def test_which_gpus_can_render():
    assert not any(map(can_render, ["NVIDIA A100-SXM4-80GB", "NVIDIA H100 PCIe", "NVIDIA H200"]))
    assert all(map(can_render, ["NVIDIA RTX A1000", "NVIDIA L40S", "NVIDIA GeForce RTX 4090"]))
