"""The tick trace: a compressed file an episode, and the camera's view at each decision."""

import io
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from aci_ext.interfaces.robot import Frame
from aci_ext.report.folder import FRAMES, TRACE, episode_files, episode_stem
from aci_ext.run.files import json_line, writing

_GZIP = 31  # zlib's code for the gzip format
_BATCH = 256  # records


def write_picture(path: Path, pixels: NDArray[np.uint8]) -> int:
    """Write a JPEG, and return its size in bytes."""
    from PIL import Image

    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "JPEG", quality=80)
    with writing(path):
        path.parent.mkdir(exist_ok=True)
        return path.write_bytes(data.getvalue())


class Trace:
    """Keeps the newest episodes that fit the budget; of one that alone does not, its start."""

    def __init__(self, out: Path, megabytes: float) -> None:
        self._out = out
        self._budget = megabytes * 1e6
        self._sizes: Counter[int] = Counter()  # episode -> bytes
        self._paths: dict[int, list[Path]] = {}
        self._total = 0
        for episode, path in sorted(episode_files(out / TRACE) + episode_files(out / FRAMES)):
            self._keep(episode, path, path.stat().st_size)

    def begin(self, episode: int) -> None:
        self._episode = episode
        self._lines: list[bytes] = []
        self._packer = zlib.compressobj(1, wbits=_GZIP)
        self._packed = bytearray()
        self._frame: Frame | None = None
        self._frame_name = ""

    def add(self, record: dict[str, Any], frame: Frame | None) -> None:
        """`frame` is the latest picture before the choice in this record."""
        if len(self._packed) + self._sizes[self._episode] > self._budget:
            return
        if frame is not None:
            if frame is not self._frame:
                number = len(self._paths.get(self._episode, ())) + 1
                self._frame = frame
                self._frame_name = f"{FRAMES}/{episode_stem(self._episode)}-{number:03d}.jpg"
                path = self._out / self._frame_name
                self._keep(self._episode, path, write_picture(path, frame.rgb))
            record["frame"] = self._frame_name
        if len(self._lines) >= _BATCH:
            self._pack()
        self._lines.append(json_line(record))

    def end(self, closing: dict[str, Any]) -> None:
        """`closing` is added to the last record."""
        if self._lines and closing:
            self._lines[-1] = json_line(orjson.loads(self._lines[-1]) | closing)
        self._pack()
        path = self._out / TRACE / f"{episode_stem(self._episode)}.jsonl.gz"
        with writing(path):
            path.parent.mkdir(exist_ok=True)
            self._keep(self._episode, path, path.write_bytes(self._packed + self._packer.flush()))
        while self._total > self._budget and len(self._paths) > 1:
            self.drop(next(iter(self._paths)))

    def drop(self, episode: int) -> None:
        self._total -= self._sizes.pop(episode, 0)
        for path in self._paths.pop(episode, ()):
            path.unlink(missing_ok=True)

    def _pack(self) -> None:
        self._packed += self._packer.compress(b"".join(self._lines))
        self._lines.clear()

    def _keep(self, episode: int, path: Path, size: int) -> None:
        self._paths.setdefault(episode, []).append(path)
        self._sizes[episode] += size
        self._total += size
