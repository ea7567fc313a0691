"""Users' own classes, named in config as `package.module:Name` or `file.py:Name`."""

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from aci_ext.errors import InputError, suggest


def load(target: str, key: str) -> Any:
    """The object that `target` names; `key` is the config key, for the error message."""
    source, _, name = target.rpartition(":")
    if not source or not name:
        raise InputError(f"{key}: '{target}' should read package.module:Name or file.py:Name.")
    module = _from_file(Path(source), key) if source.endswith(".py") else _by_name(source, key)
    if not hasattr(module, name):
        public = (item for item in vars(module) if not item.startswith("_"))
        raise InputError(f"{key}: {source} has no '{name}'. {suggest(name, public)}")
    return getattr(module, name)


def _by_name(source: str, key: str) -> ModuleType:
    try:
        return importlib.import_module(source)
    except ModuleNotFoundError as error:
        raise InputError(f"{key}: cannot import {source}: {error}.") from error


def _from_file(path: Path, key: str) -> ModuleType:
    name = f"aci_plugin:{path.resolve()}"
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError(f"{key}: there is no file {path}.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
