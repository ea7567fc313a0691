"""All that a run records beside its ledger: the trace, pictures, and the files for other tools."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from aci_ext.interfaces.body import Intent, Percept
from aci_ext.interfaces.mind import Mind
from aci_ext.report.folder import Row
from aci_ext.run.arena import Arena, PhysicsArena
from aci_ext.run.belongings import files_after
from aci_ext.run.plan import Plan
from aci_ext.run.spectator import Spectator
from aci_ext.run.tally import Tally
from aci_ext.run.trace import Trace
from aci_ext.run.witness import Witness, learned

if TYPE_CHECKING:
    from aci_ext.run.outputs.dataset import Dataset
    from aci_ext.run.outputs.tensorboard import EventLog


class Recorders:
    """It touches no file before `start`. `pictures` are those that only the report shows."""

    def __init__(self, plan: Plan, arena: Arena, *, pictures: bool) -> None:
        self._plan, self._arena, outputs = plan, arena, plan.config.outputs
        self._witness = Witness(arena, pictures=pictures)
        self._trace: Trace | None = None
        self._events: EventLog | None = None
        self._spectator: Spectator | None = None
        self.dataset: Dataset | None = None  # the one that is told of every step callback
        if isinstance(arena, PhysicsArena):
            self._spectator = Spectator(plan, arena, photos=pictures and outputs.photos)
            if outputs.dataset:
                from aci_ext.run.outputs import dataset

                self.dataset = dataset.Dataset(plan, arena)

    def start(self, finished: Sequence[Row]) -> None:
        out, outputs = self._plan.out, self._plan.config.outputs
        self.keep(len(finished))
        if outputs.trace:
            self._trace = Trace(out, outputs.trace_megabytes)
        if outputs.tensorboard:
            from aci_ext.run.outputs import tensorboard

            self._events = tensorboard.EventLog(out, finished)

    def begin(self, episode: int) -> None:
        for recorder in (self._trace, self._spectator, self._events, self.dataset):
            if recorder:
                recorder.begin(episode)

    def on_tick(
        self, record: dict[str, Any], percept: Percept, steps: Sequence[Intent], *, last: bool
    ) -> None:
        if self._trace:
            self._trace.add(record, self._witness.complete(record, percept, steps))
        if self._events:
            self._events.add(record, self._arena.time)
        if self._spectator:
            self._spectator.on_tick(last=last)

    def end(self, row: Row, tally: Tally, mind: Mind) -> None:
        """After sleep, and before the save."""
        if self._trace:
            self._trace.end(learned(mind))
        if self.dataset:
            self.dataset.end(row, tally.speech)

    def saved(self, row: Row) -> None:
        if self._events:
            self._events.finish(row)
        if self.dataset:
            self.dataset.keep(row["episode"])

    def keep(self, finished: int) -> None:
        """Drop what was recorded of any later episode."""
        if self._trace:
            self._trace.drop(finished + 1)
        for path in files_after(self._plan.out, finished):
            path.unlink()
        if self.dataset:
            self.dataset.keep(finished)

    def close(self) -> None:
        if self._spectator:
            self._spectator.close()
