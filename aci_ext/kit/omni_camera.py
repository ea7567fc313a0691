"""Replicator's annotators on one camera."""

from typing import Any

import omni.replicator.core as rep


class Annotators:
    def __init__(self, camera_path: str, width: int, height: int) -> None:
        self._product = rep.create.render_product(
            camera_path, resolution=(width, height), force_new=True
        )
        self._annotators = [
            rep.AnnotatorRegistry.get_annotator("rgb"),
            rep.AnnotatorRegistry.get_annotator("distance_to_image_plane"),
            # By prim path, because instanced assets can lose their semantic labels.
            rep.AnnotatorRegistry.get_annotator(
                "instance_id_segmentation", init_params={"colorize": False}
            ),
        ]
        for annotator in self._annotators:
            annotator.attach([self._product.path])

    def read(self) -> list[Any]:
        """Colour, depth and segmentation as they come, which at first is empty."""
        return [annotator.get_data() for annotator in self._annotators]

    def close(self) -> None:
        for annotator in self._annotators:
            annotator.detach()
        self._product.destroy()
