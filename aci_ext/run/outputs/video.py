"""An MP4 file, a picture at a time."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aci_ext.run.files import writing


class Video:
    def __init__(
        self, path: Path, size: Sequence[int], fps: float, options: Sequence[str] = ()
    ) -> None:
        import imageio_ffmpeg

        self._path = path
        self._encoder = imageio_ffmpeg.write_frames(
            str(path), tuple(size), fps=fps, macro_block_size=2, output_params=list(options)
        )
        next(self._encoder)

    def add(self, picture: NDArray[np.uint8]) -> None:
        with writing(self._path):
            self._encoder.send(picture.tobytes())

    def close(self) -> None:
        self._encoder.close()
