"""What `resume=true` takes from the earlier part of a run, and what it may change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from aci_ext.config import OUTSIDE, Config, compose
from aci_ext.errors import InputError
from aci_ext.paths import user_path
from aci_ext.report.folder import SUMMARY, RunFolder

# None of these changes what an episode means. Scenarios and PDDL are compared by their content.
_FREE = (
    "scenario", "episodes", "out", "resume", "overwrite", "brain", "brain_from", "viewer", "video",
    "realtime", "device", "outputs", "isaac", "llm.host", "domain", "problems",
)  # fmt: skip


def compose_run(overrides: Sequence[str]) -> Config:
    """As `compose`; but a resumed run keeps the settings that it began with, unless told."""
    config = compose(overrides)
    out = user_path("out", config.out or "")
    if not (config.resume and (out / SUMMARY).is_file()):
        return config
    saved = RunFolder(out).summary["config"]
    known = {key: saved[key] for key in asdict(config) if key in saved}
    return compose(overrides, base=known | {"overwrite": False})


def check_same_run(folder: RunFolder, config: Config, digest: str) -> None:
    summary = folder.summary
    advice = "Resume it as it was, or start another run with this brain and a new `out`."
    if not {"run_id", "lived_before"} <= summary.keys():
        raise InputError(f"out: {folder.path / SUMMARY} is not from a run that can be resumed.")
    if summary.get("scenario_digest") != digest:
        keys = OUTSIDE.get(config.sim, ("scenario",))
        task = " with ".join(f"'{getattr(config, key)}'" for key in keys)
        raise InputError(
            f"{keys[0]}: the run in {folder.path} began with '{summary.get('scenario')}' as it "
            f"was then, and {task} differs from that. {advice}"
        )
    before = dict(_flat(summary["config"]))
    for key, value in _flat(asdict(config)):
        if before.get(key, value) != value:
            raise InputError(
                f"{key}: the run in {folder.path} has {key}={before[key]}, not {value}. {advice}"
            )


def _flat(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if prefix + name in _FREE:
            continue
        if isinstance(value, Mapping) and name != "replace":
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, sorted(set(value)) if name == "disable" else value
