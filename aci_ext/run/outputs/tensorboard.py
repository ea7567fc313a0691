"""`outputs.tensorboard`: scores, transmitters and losses, as TensorBoard's event files."""

import math
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from statistics import fmean
from typing import Any

from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

from aci_ext.report.folder import Row
from aci_ext.run.belongings import TENSORBOARD, claim
from aci_ext.run.files import append

_LOSSES = {"spe": "self_prediction", "calibration_loss": "calibration"}
_LEAST_CHANCE = 1e-6


class EventLog:
    """An episode is written once it is finished, so a resumed run repeats no step."""

    def __init__(self, out: Path, finished: Sequence[Row]) -> None:
        self._lived = sum(row["sim_seconds"] for row in finished)
        name = f"events.out.tfevents.{int(time.time())}.aci.{len(finished) + 1:05d}"
        self._path = claim(out, f"{TENSORBOARD}/{name}")
        self._write([Event(wall_time=time.time(), file_version="brain.Event:2")])

    def begin(self, episode: int) -> None:
        self._events: list[Event] = []
        self._losses: dict[str, list[float]] = defaultdict(list)
        self._second = math.ceil(self._lived)  # the next that is due a sample

    def add(self, record: Mapping[str, Any], seconds: float) -> None:
        """A tick's record, so many simulated seconds into the episode."""
        metrics = record.get("metrics", {})
        for key, name in _LOSSES.items():
            if key in metrics:
                self._losses[name].append(metrics[key])
        for each in record.get("predictions", ()):
            chance = each["p"] if each["correct"] else 1 - each["p"]
            self._losses[f"{each['kind']}_log_loss"].append(-math.log(max(chance, _LEAST_CHANCE)))
        if (now := int(self._lived + seconds)) >= self._second and "levels" in record:
            signals = _tagged("transmitters", record["levels"])
            self._events.append(_event(now, signals | _tagged("affect", record.get("affect", {}))))
            self._second = now + 1

    def finish(self, row: Row) -> None:
        self._lived += row["sim_seconds"]
        columns = {
            k: v for k, v in row.items() if k not in ("episode", "life_episode", "simulator")
        }
        losses = {name: fmean(values) for name, values in self._losses.items()}
        whole = _event(row["episode"], _tagged("episode", columns) | _tagged("loss", losses))
        # A sample at the very end belongs to the next episode's first second.
        self._write([*(event for event in self._events if event.step < self._lived), whole])

    def _write(self, events: Sequence[Event]) -> None:
        buffer = BytesIO()
        writer = RecordWriter(buffer)
        for event in events:
            writer.write(event.SerializeToString())
        append(self._path, buffer.getvalue())


def _tagged(group: str, values: Mapping[str, float]) -> dict[str, float]:
    return {f"{group}/{name}": value for name, value in values.items() if value is not None}


def _event(step: int, values: Mapping[str, float]) -> Event:
    event = Event(wall_time=time.time(), step=step)
    for tag, value in values.items():
        event.summary.value.add(tag=tag, simple_value=value)
    return event
