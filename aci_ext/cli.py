"""The `aci` command. Each subcommand is imported only when it is asked for."""

import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from aci_ext import __version__
from aci_ext.errors import AciError, InputError, suggest

COMMANDS = {
    "run": "live some episodes in one scenario",
    "sweep": "one run for each combination of values",
    "ablate": "find which modules earn their place",
    "bench": "measure speed and scale",
    "inspect": "show what a brain knows",
    "ask": "put a question to a brain",
    "chat": "talk to the robot while it works",
    "check": "validate and draw a scenario",
    "report": "write one report over several runs",
    "gamma": "measure how far a run's self-trace can be modelled",
    "doctor": "say what is installed and working, and how to mend what is not",
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # names may not fit its encoding
    if argv is None:  # the process is ours: spare start-up the collector's passes over imports
        gc.set_threshold(20_000)
    try:
        code = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return code
    except AciError as error:
        print(f"aci: {error}", file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        print("aci: interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # As in `aci inspect BRAIN | head`. Python would fail again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _dispatch(arguments: list[str]) -> int:
    if len(arguments) == 2 and arguments[0] == "help":
        arguments = [arguments[1], "--help"]
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        print(_usage())
        return 0
    name, *rest = arguments
    if name == "--version":
        print(f"aci {__version__}")
        return 0
    if name not in COMMANDS:
        hint = f"Did you mean 'aci run {name}'?" if "=" in name else suggest(name, COMMANDS)
        raise InputError(f"There is no command '{name}'. {hint}")
    code: int = importlib.import_module(f"aci_ext.commands.{name}").main(rest)
    return code


def _usage() -> str:
    listed = "\n".join(f"  {name:<9}{summary}" for name, summary in COMMANDS.items())
    return (
        "ACI: an always-on cognitive agent for robots.\n\n"
        f"usage: aci COMMAND [ARGUMENTS]\n\n{listed}\n\n"
        "`aci COMMAND --help` says more. Start with `aci run`."
    )
