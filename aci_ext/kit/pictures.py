"""Turns what Isaac Sim's renderer delivers into Frames, and holds back what is stale or empty."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from aci_ext.errors import AciError
from aci_ext.interfaces.robot import Frame
from aci_ext.kit.omni_camera import Annotators
from aci_ext.world.raycast.pinhole import Pinhole

_MOST_EMPTY_RENDERS = 100


class RenderedCamera:
    """The annotators trail the scene by up to `lag` renders."""

    def __init__(self, path: str, camera: Pinhole, lag: int) -> None:
        self._camera = camera
        self._annotators = Annotators(path, camera.width, camera.height)
        self._times: deque[float] = deque(maxlen=lag + 1)  # of the renders since the request
        self._empty = 0
        self.reset({})

    def reset(self, objects: Mapping[str, str]) -> None:
        """`objects` maps each movable object's prim path to its label."""
        self._objects = objects
        self._frame: Frame | None = None
        self.wanted = False

    def request(self) -> None:
        self._times.clear()
        self._frame, self.wanted = None, True

    def take(self) -> Frame | None:
        frame, self._frame = self._frame, None
        return frame

    def rendered(self, time: float) -> None:
        """Call after each render, with the simulated time of the scene that it was given."""
        if not self.wanted:
            return
        self._times.append(time)
        if len(self._times) != self._times.maxlen:
            return
        self._frame = self._read(self._times[0])
        self.wanted = self._frame is None
        self._empty = self._empty + 1 if self.wanted else 0
        if self._empty > _MOST_EMPTY_RENDERS:
            self._empty = 0
            raise AciError(
                f"Isaac Sim's renderer gave no picture in {_MOST_EMPTY_RENDERS} frames. If this "
                "GPU has no RT cores, use camera=raycast; if the stage is dark, add a light."
            )

    def close(self) -> None:
        self._annotators.close()

    def _read(self, time: float) -> Frame | None:
        rgba, depth, segments = self._annotators.read()
        size = (self._camera.height, self._camera.width)
        ids = np.squeeze(segments.get("data", ()) if isinstance(segments, Mapping) else ())
        depth = np.squeeze(depth)
        if np.shape(rgba) != (*size, 4) or depth.shape != size or ids.shape != size:
            return None
        depth = np.where(depth > 0, depth, np.inf).astype(np.float32)
        if not (rgba[..., :3].any() and np.isfinite(depth).any()):
            return None
        # The renderer's ids last for the whole run, and would let the agent track objects.
        numbers = 1 + np.random.default_rng(round(time * 1e6)).permutation(len(self._objects))
        instances = _instances(ids, segments["info"]["idToLabels"], list(self._objects), numbers)
        labels = dict(zip(numbers.tolist(), self._objects.values(), strict=True))
        return Frame(
            time=time,
            rgb=np.array(rgba[..., :3]),
            depth=depth,
            instances=instances,
            labels={n: label for n, label in labels.items() if label and n in instances},
            intrinsics=self._camera.intrinsics,
            pose=self._camera.pose.copy(),
        )


def _instances(ids: Any, paths: Mapping[Any, str], objects: Sequence[str], numbers: Any) -> Any:
    """The renderer numbers each mesh, and an object may have many."""
    instances = np.zeros(ids.shape, dtype=np.int32)
    for key, path in paths.items():
        for body, number in zip(objects, numbers, strict=True):
            if f"{path}/".startswith(f"{body}/"):
                instances[ids == int(key)] = number
    return instances
