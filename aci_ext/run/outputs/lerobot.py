"""A folder in LeRobot's data set format, v3.0, with a file of each kind for each episode."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import parquet

from aci_ext.errors import InputError
from aci_ext.run.belongings import DATASET, claim
from aci_ext.run.files import json_text, replace_file
from aci_ext.run.outputs.moments import Moments, moments, pooled

CAMERA = "observation.images.spectator"
STATE, ACTION = "observation.state", "action"

_CHUNK = 1000
_FILE = "chunk-{chunk_index:03d}/file-{file_index:03d}"
_DATA, _EPISODE = f"data/{_FILE}.parquet", f"meta/episodes/{_FILE}.parquet"
_VIDEO = "videos/{video_key}/" + f"{_FILE}.mp4"
_INFO, _STATS, _TASKS = "meta/info.json", "meta/stats.json", "meta/tasks.parquet"
_SCALARS = {
    "next.reward": "float32", "next.success": "bool", "next.done": "bool", "timestamp": "float32",
    "frame_index": "int64", "episode_index": "int64", "index": "int64", "task_index": "int64",
}  # fmt: skip
# LeRobot reads the tasks with pandas, and takes their words from its index.
_TASK_INDEX = {
    "index_columns": ["task"],
    "column_indexes": [],
    "columns": [
        {"name": name, "field_name": name, "pandas_type": kind, "numpy_type": held, "metadata": {}}
        for name, kind, held in (("task_index", "int64", "int64"), ("task", "unicode", "object"))
    ],
}


class LeRobotFolder:
    """Opening it changes no file."""

    def __init__(
        self, out: Path, robot: str, joints: Sequence[str], fps: int, size: tuple[int, int]
    ) -> None:
        self._out, self._robot, self._fps = out, robot, fps
        self._features = _features(joints, fps, *size)
        self._episodes: list[dict[str, Any]] = []

    def reopen(self) -> None:
        """Take in the episodes of a run that is resumed."""
        try:
            while (path := self._out / self._name(_EPISODE, len(self._episodes))).exists():
                self._episodes += parquet.read_table(path).to_pylist()
            info = self._out / DATASET / _INFO
            features = orjson.loads(info.read_bytes())["features"] if info.exists() else None
        except (pa.ArrowException, OSError, ValueError, KeyError) as error:
            raise InputError(
                f"outputs.dataset: {self._out / DATASET} is damaged ({error}). "
                "Move it away to begin another, or set outputs.dataset=false."
            ) from error
        if features not in (None, self._features):
            raise InputError(
                f"outputs.picture_size: the data set in {self._out / DATASET} has pictures of "
                "another size. Keep that size, or set outputs.dataset=false."
            )

    def keep(self, finished: int) -> None:
        """Only the episodes that the run has finished, and describe those."""
        count = sum(episode["run_episode"] <= finished for episode in self._episodes)
        for index in range(len(self._episodes), count - 1, -1):
            for pattern in (_EPISODE, _DATA, _VIDEO):
                (self._out / self._name(pattern, index)).unlink(missing_ok=True)
        del self._episodes[count:]
        if self._episodes:
            self._describe()

    def next_video(self) -> Path:
        return claim(self._out, self._name(_VIDEO, len(self._episodes)))

    def add(
        self, row: Mapping[str, Any], task: str, joints: Mapping[str, NDArray], colours: Moments
    ) -> None:
        """`joints` has STATE and ACTION, (frames, joints) each; the video is written already."""
        index, length = len(self._episodes), len(joints[ACTION])
        first = self._episodes[-1]["dataset_to_index"] if index else 0
        frames = np.arange(length)
        last = frames == length - 1
        scalars = {
            "next.reward": last * row["score"],
            "next.success": last * row["success"],
            "next.done": last,
            "timestamp": frames / self._fps,
            "frame_index": frames,
            "episode_index": np.full(length, index),
            "index": first + frames,
            "task_index": np.full(length, [*self._tasks(), task].index(task)),
        }
        columns = {name: values.astype(_SCALARS[name]) for name, values in scalars.items()}
        vectors = {
            name: pa.FixedSizeListArray.from_arrays(values.astype("f").ravel(), values.shape[1])
            for name, values in joints.items()
        }
        self._save(self._name(_DATA, index), pa.table(vectors | columns))

        stats = {name: moments(v.reshape(length, -1)) for name, v in {**joints, **columns}.items()}
        chunk, file = divmod(index, _CHUNK)
        episode = {
            "episode_index": index, "tasks": [task], "length": length,
            "dataset_from_index": first, "dataset_to_index": first + length,
            f"videos/{CAMERA}/from_timestamp": 0.0,
            f"videos/{CAMERA}/to_timestamp": length / self._fps,
            "run_episode": row["episode"], "success": bool(row["success"]),
            "score": float(row["score"]),
        }  # fmt: skip
        for part in ("data", f"videos/{CAMERA}", "meta/episodes"):
            episode |= {f"{part}/chunk_index": chunk, f"{part}/file_index": file}
        for name, figures in (stats | {CAMERA: colours}).items():
            episode |= {f"stats/{name}/{key}": value for key, value in figures.items()}
        self._save(self._name(_EPISODE, index), pa.Table.from_pylist([episode]))
        self._episodes.append(episode)

    def _describe(self) -> None:
        tasks, count = self._tasks(), len(self._episodes)
        table = pa.table({"task_index": range(len(tasks)), "task": tasks})
        indexed = table.replace_schema_metadata({"pandas": orjson.dumps(_TASK_INDEX)})
        self._save(f"{DATASET}/{_TASKS}", indexed)
        stats = {name: pooled(self._episodes, f"stats/{name}/") for name in self._features}
        info = {
            "codebase_version": "v3.0", "robot_type": self._robot, "fps": self._fps,
            "total_episodes": count, "total_frames": self._episodes[-1]["dataset_to_index"],
            "total_tasks": len(tasks), "splits": {"train": f"0:{count}"}, "chunks_size": _CHUNK,
            "data_files_size_in_mb": 100, "video_files_size_in_mb": 200,
            "data_path": _DATA, "video_path": _VIDEO, "features": self._features,
        }  # fmt: skip
        for name, content in ((_STATS, stats), (_INFO, info)):
            replace_file(claim(self._out, f"{DATASET}/{name}"), json_text(content))

    def _tasks(self) -> list[str]:
        return list(dict.fromkeys(episode["tasks"][0] for episode in self._episodes))

    def _name(self, pattern: str, index: int) -> str:
        chunk, file = divmod(index, _CHUNK)
        return f"{DATASET}/{pattern.format(chunk_index=chunk, file_index=file, video_key=CAMERA)}"

    def _save(self, name: str, table: pa.Table) -> None:
        buffer = pa.BufferOutputStream()
        parquet.write_table(table, buffer)
        replace_file(claim(self._out, name), buffer.getvalue().to_pybytes())


def _features(joints: Sequence[str], fps: int, width: int, height: int) -> dict[str, Any]:
    video = {
        "video.height": height, "video.width": width, "video.codec": "h264",
        "video.pix_fmt": "yuv420p", "video.is_depth_map": False, "video.fps": fps,
        "video.channels": 3, "has_audio": False,
    }  # fmt: skip
    vector = {"dtype": "float32", "shape": [len(joints)], "names": list(joints)}
    picture = {"dtype": "video", "shape": [height, width, 3], "info": video}
    return {
        CAMERA: picture | {"names": ["height", "width", "channels"]},
        STATE: vector,
        ACTION: vector,
        **{name: {"dtype": kind, "shape": [1], "names": None} for name, kind in _SCALARS.items()},
    }
