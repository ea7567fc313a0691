"""Every name, parameter and key that release 0.1.0 offered is still there."""

import inspect
import json
import re
from pathlib import Path

from aci_ext import api
from aci_ext.config import compose


def released_api():
    """Each line is a name, indented if it is a member, and its parameters; "=" marks a default."""
    for line in Path(__file__).with_name("api_0.1.0.txt").read_text().splitlines():
        indent, name, parameters = re.fullmatch(r"( *)(\w+)(?:\((.*)\))?", line).groups()
        if not indent:
            owner = name
        yield (owner, name) if indent else (name,), parameters


def faults(path, released):
    found = api
    for name in path:
        if not hasattr(found, name):
            return ["is gone"]
        found = getattr(found, name)
    if released is None:
        return []
    now = [p for p in inspect.signature(found).parameters.values() if p.name != "self"]
    optional = {p.name for p in now if p.default is not p.empty or "VAR" in p.kind.name}
    names = [word.strip("*=") for word in released.split()]
    if [p.name for p in now[: len(names)]] != names:
        return [f"takes {[p.name for p in now]}, not {names}"]
    required = {word for word in released.split() if word.isidentifier()}
    return [f"now needs {p.name}" for p in now if p.name not in optional | required]


def test_every_public_name_is_called_as_it_was():
    released = list(released_api())
    assert len(released) > 170
    assert {".".join(p): found for p, s in released if (found := faults(p, s))} == {}
    assert {path[0] for path, _ in released} <= set(api.__all__)


def test_the_check_notices_each_kind_of_break():
    assert faults(("Speech", "volume"), None)
    assert faults(("Speech",), "text who confidence=")
    assert faults(("Speech",), "who text= confidence=")
    assert faults(("Speech",), "who")


def overrides(values, prefix=""):
    for name, value in values.items():
        if isinstance(value, dict):
            yield from overrides(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}={json.dumps(value)}"


def test_every_key_is_still_accepted(stored):
    """A run's summary holds the whole config of the release that made it."""
    config = json.loads((stored / "stopped/summary.json").read_text())["config"]
    keys = list(overrides(config))
    assert len(keys) > 270
    assert compose(keys).seed == config["seed"] == 2
