"""Keeps a run's brain and its logs in step, whenever the process dies.

An episode's speech and audit lines are written first. Then comes its record, with its row and
the logs' sizes, in the brain's own transaction: that alone makes the episode finished. The CSV
row is last. On resuming, the logs are cut back and the CSV is written anew from the records.
"""

import csv
import io
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from aci_ext.errors import InputError
from aci_ext.locks import exclusive
from aci_ext.mind.brain.store import BrainStore
from aci_ext.report.folder import AUDIT, COLUMNS, EPISODES, SPEECH, Row, RunFolder, read_lines
from aci_ext.run.belongings import EVALUATION, clear
from aci_ext.run.files import append, cut_to_lines, json_line, replace_file, writing
from aci_ext.run.plan import Plan

Record = dict[str, Any]
Lines = Iterable[Mapping[str, Any]]


class Ledger:
    """Holds the run's folder and its brain, and refuses if another run holds either."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._out = plan.out
        self.rows: list[Row] = []
        self.work: Counter[str] = Counter()
        self._sizes = {SPEECH: 0, AUDIT: 0}
        with ExitStack() as stack:
            self.store = self._take_hold(stack)
            self.run_id, self.lived_before = uuid.uuid4().hex, self.store.episodes_lived
            if plan.resuming:
                self._recall()
            self._held = stack.pop_all()

    def start(self) -> None:
        """Make the logs hold the finished episodes and no more. Write the summary first."""
        with writing(self._out):
            for name, size in self._sizes.items():
                self._sizes[name] = cut_to_lines(self._out / name, size)
            if (self._out / EVALUATION).exists():
                cut_to_lines(self._out / EVALUATION)
        replace_file(self._out / EPISODES, _csv([list(COLUMNS), *map(_cells, self.rows)]))

    def commit(
        self,
        row: Row,
        work: Mapping[str, int],
        logs: Mapping[str, Lines],
        save: Callable[[Record], None],
    ) -> None:
        for name, lines in logs.items():
            if data := b"".join(map(json_line, lines)):
                self._sizes[name] = append(self._out / name, data)
        record = {"run": self.run_id, "row": row, "work": dict(work), "logs": dict(self._sizes)}
        if self._plan.config.learn:
            save(record)
        else:
            append(self._out / EVALUATION, json_line(record))
        self._enter(record)
        append(self._out / EPISODES, _csv([_cells(row)]))

    def close(self) -> None:
        self._held.close()

    def _take_hold(self, stack: ExitStack) -> BrainStore:
        plan, config = self._plan, self._plan.config
        # What exists is claimed before anything is made, so that a refusal leaves no trace.
        had_folder = self._out.is_dir()
        if had_folder:
            self._lock_folder(stack)
        store = None
        if plan.brain.exists() and plan.replaces_brain:
            remove_brain(plan.brain)
        elif plan.brain.exists():
            store = BrainStore.open(plan.brain, write=config.learn)
            stack.callback(store.close)
        with writing(self._out):
            if not had_folder:
                self._out.mkdir(parents=True, exist_ok=True)
                self._lock_folder(stack)
            if config.overwrite:
                clear(self._out)
            if store is None:
                store = _new_brain(plan)
                stack.callback(store.close)
        return store

    def _lock_folder(self, stack: ExitStack) -> None:
        refusal = (
            f"out: {self._out} is in use by another run. Wait for it, or choose another folder."
        )
        stack.enter_context(exclusive(self._out / ".aci-lock", refusal))

    def _recall(self) -> None:
        folder, brain = RunFolder(self._out), self._plan.brain
        self.run_id, self.lived_before = folder.summary["run_id"], folder.summary["lived_before"]
        if self._plan.config.learn:
            records = list(self.store.episode_records(since=self.lived_before))
            expected = self.lived_before + len(records)
        else:
            records, expected = read_lines(self._out / EVALUATION), self.lived_before
        ours = all(record.get("run") == self.run_id for record in records)
        if not ours or self.store.episodes_lived != expected:
            raise InputError(
                f"brain: {brain} has lived other episodes since the run in {self._out} stopped, or "
                "is another brain. Go on with it in a new `out` instead of resuming."
            )
        written = self._out / EPISODES
        if written.exists() and written.read_bytes().count(b"\n") - 1 > len(records):
            raise InputError(f"brain: {brain} lacks episodes that are in {written}: an older copy?")
        if len(records) > self._plan.episodes:
            raise InputError(
                f"episodes: the run in {self._out} has finished {len(records)} already, so it "
                f"cannot be resumed to {self._plan.episodes}. `episodes` is the whole run's length."
            )
        for record in records:
            self._enter(record)

    def _enter(self, record: Record) -> None:
        self.rows.append(record["row"])
        self.work.update(record["work"])
        self._sizes = dict(record["logs"])


def _new_brain(plan: Plan) -> BrainStore:
    plan.brain.parent.mkdir(parents=True, exist_ok=True)
    if plan.config.brain_from:
        BrainStore.copy(Path(plan.config.brain_from), plan.brain)
    elif not plan.config.learn:
        BrainStore.open(plan.brain, write=True).close()
    return BrainStore.open(plan.brain, write=plan.config.learn)


def remove_brain(path: Path) -> None:
    BrainStore.open(path, write=True).close()  # refuses one that is in use, or that is no brain
    for suffix in ("", "-wal", "-shm", "-journal"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def _cells(row: Row) -> list[Any]:
    # The only text is the simulator's name: ours, or a class's, so it is never a formula.
    return [row.get(name) for name in COLUMNS]


def _csv(lines: Iterable[list[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue().encode()
