"""Users' own classes, named in config as `package.module:Name` or `file.py:Name`."""

import importlib
import importlib.util
import sys
from inspect import getmembers, isfunction
from types import ModuleType
from typing import Any

from aci_ext.errors import InputError, suggest
from aci_ext.paths import user_path


def load(target: str, key: str) -> Any:
    """The object that `target` names; `key` is the config key, for the error message."""
    source, _, name = target.rpartition(":")
    if not source or not name:
        raise InputError(f"{key}: '{target}' should read package.module:Name or file.py:Name.")
    try:
        module = _from_file(source, key) if source.endswith(".py") else _by_name(source, key)
    except (ModuleNotFoundError, SyntaxError) as error:
        raise InputError(f"{key}: cannot import {source}: {error}.") from error
    if not hasattr(module, name):
        public = (item for item in vars(module) if not item.startswith("_"))
        raise InputError(f"{key}: {source} has no '{name}'. {suggest(name, public)}")
    found = getattr(module, name)
    if not callable(found):
        raise InputError(f"{key}: {name} in {source} is not a class.")
    return found


def load_class(target: str, key: str, interface: type) -> Any:
    """As `load`, for a class that must have the methods of the protocol `interface`."""
    found = load(target, key)
    methods = (name for name, _ in getmembers(interface, isfunction))
    missing = [name for name in methods if name[0] != "_" and not hasattr(found, name)]
    if missing or not isinstance(found, type):
        fault = f"it lacks {', '.join(missing)}" if missing else "it is not a class"
        raise InputError(
            f"{key}: {target} is not a {interface.__name__}: {fault}. See {interface.__module__}."
        )
    return found


def _by_name(source: str, key: str) -> ModuleType:
    if source.startswith("."):
        raise InputError(f"{key}: '{source}' is neither a module's full name nor a .py file.")
    return importlib.import_module(source)


def _from_file(source: str, key: str) -> ModuleType:
    path = user_path(key, source)
    name = f"aci_plugin:{path.resolve()}"
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None:
        raise InputError(f"{key}: there is no file {path}.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        # Not by the loader, which would leave a __pycache__ among the user's files.
        exec(compile(path.read_bytes(), str(spec.origin), "exec"), vars(module))
    except BaseException:
        del sys.modules[name]  # or Isaac Sim would keep the broken half after the file is mended
        raise
    return module
