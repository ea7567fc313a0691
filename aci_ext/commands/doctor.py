"""`aci doctor`: what is installed and working, and how to mend what is not."""

import importlib
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace

from aci_ext.commands.arguments import wants_help
from aci_ext.config import SIMULATORS, Config, compose
from aci_ext.errors import AciError
from aci_ext.kit.machine import isaac_python
from aci_ext.mind.llm.client import check_server
from aci_ext.run import headless
from aci_ext.versions import installed_version

_USAGE = """usage: aci doctor [KEY=VALUE ...]

Says what is installed and working, and how to mend what is not. It takes the keys of `aci run`,
and exits 1 if a run with them could not work.

  aci doctor llm=ollama    also asks the Ollama server for the model
  aci doctor sim=mujoco    also holds the simulator to its interface; so does sim=isaac"""

_CORE = ("numpy", "scipy", "networkx", "sympy", "lark", "rapidfuzz", "matplotlib", "jinja2", "PIL")
# Its name, what needs it, its extra, its module and its distribution.
_OPTIONAL = (
    ("pymdp", "agent=pymdp", "pymdp", "pymdp.agent", "inferactively-pymdp"),
    ("bandit", "agent=bandit", "bandit", "vowpalwabbit", "vowpalwabbit"),
    ("embeddings", "a sentence model in `aci ask`", "embeddings", "onnxruntime", "onnxruntime"),
    ("PDDL", "sim=pddl", "worlds", "unified_planning", "unified-planning"),
    ("Gymnasium", "sim=gymnasium", "worlds", "gymnasium", "gymnasium"),
)


@dataclass(frozen=True)
class Check:
    name: str
    needed: bool  # by a run with this config
    probe: Callable[[Config], str]  # says what it found, or raises
    remedy: str


def main(argv: list[str]) -> int:
    if wants_help(argv):
        print(_USAGE)
        return 0
    config = compose(argv)
    if config.sim == "isaac":
        from aci_ext.kit import supervisor

        return supervisor.doctor(argv)
    faults = [check.name for check in _checks(config) if not _report(check, config)]
    print(f"\nMend before running: {', '.join(faults)}." if faults else "\nReady to run.")
    if not faults and "sim=mujoco" in argv:
        from aci_ext.checks import conformance

        return conformance.main(argv)
    return 1 if faults else 0


def _report(check: Check, config: Config) -> bool:
    try:
        print(f"ok       {check.name:<12}{check.probe(config)}", flush=True)
    except Exception as error:  # noqa: BLE001 - whatever goes wrong is the finding
        cause = str(error) if isinstance(error, AciError) else f"{type(error).__name__}: {error}"
        print(f"{'BROKEN' if check.needed else 'absent':<9}{check.name:<12}{cause}")
        print(f"{'':<21}{check.remedy}", flush=True)
        return not check.needed
    return True


def _checks(config: Config) -> list[Check]:
    keys = (f"agent={config.agent}", f"sim={config.sim}")
    physics, llm = config.sim == "mujoco", config.llm.provider != "none"
    return [
        Check("Python", False, _python, "Use Python 3.11 or 3.12."),
        Check("libraries", True, _libraries, "In the checkout: pip install ."),
        Check("torch", True, _torch, "Install torch for your hardware, or set device=cpu."),
        Check(
            "USD",
            config.sim in SIMULATORS,
            _package("pxr.UsdPhysics", "usd-core"),
            _extra("mujoco"),
        ),
        Check("MuJoCo", physics, _package("mujoco", "mujoco"), _extra("mujoco")),
        Check("episode", True, _episode, "Mend what is broken above first."),
        Check(
            "viewer", config.viewer, _display, "viewer=true needs a desktop; video=true does not."
        ),
        Check("video", config.video, _ffmpeg, f"For video=true. {_extra('mujoco')}"),
        *(
            Check(name, chosen in keys, _package(*package), f"For {chosen}. {_extra(extra)}")
            for name, chosen, extra, *package in _OPTIONAL
        ),
        Check("LLM", llm, _ollama, "The agent is whole without one: llm=none."),
        Check("Isaac Sim", False, _isaac, "Only sim=isaac needs it."),
    ]


def _extra(name: str) -> str:
    return f'In the checkout: pip install ".[{name}]"'


def _python(_: Config) -> str:
    if sys.version_info[:2] > (3, 12):
        raise AciError(f"ACI has not been tested on {platform.python_version()}")
    return f"{platform.python_version()} at {sys.executable}"


def _libraries(_: Config) -> str:
    return ", ".join(f"{name} {importlib.import_module(name).__version__}" for name in _CORE)


def _package(module: str, distribution: str) -> Callable[[Config], str]:
    def probe(_: Config) -> str:
        importlib.import_module(module)
        return installed_version(distribution) or "present"

    return probe


def _torch(config: Config) -> str:
    import torch

    from aci_ext.mind.neuromod.device import resolve_device

    cuda, device = torch.cuda.is_available(), resolve_device(config.device)
    torch.ones(2, device=device).sum().item()
    return f"{torch.__version__} on {device}; {torch.cuda.get_device_name() if cuda else 'no CUDA'}"


def _episode(config: Config) -> str:
    with tempfile.TemporaryDirectory() as out:
        trial = replace(
            config, scenario="fetch", episodes=1, out=out, brain=None, brain_from=None,
            learn=True, resume=False, viewer=False, video=False, realtime=False,
        )  # fmt: skip
        (row,) = headless.run(trial, progress=False, report=False)
    if not row["success"] and config.agent == "aci" and config.sim in SIMULATORS:
        raise AciError(f"an episode in {row['simulator']} ran, but scored {row['score']:.2f}")
    return f"one ran in {row['simulator']}, scored {row['score']:.2f}, and its brain was saved"


def _display(_: Config) -> str:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        raise AciError("there is no display")
    return "there is a display"


def _ffmpeg(_: Config) -> str:
    import imageio_ffmpeg

    return f"ffmpeg {imageio_ffmpeg.get_ffmpeg_version()}"


def _ollama(config: Config) -> str:
    if config.llm.provider == "none":
        return "none is needed; `aci doctor llm=ollama` checks a server"
    check_server(config.llm)
    return f"{config.llm.model} at {config.llm.host}"


def _isaac(_: Config) -> str:
    return f"its Python is {isaac_python()}; `aci doctor sim=isaac` tests it"
