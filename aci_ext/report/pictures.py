"""A run's pictures, as data for the page."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from aci_ext.report.choices import Record

MAX_PHOTOS = 6


def data_uri(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def photos(paths: Sequence[Path], damaged: set[Path]) -> list[tuple[str, str]]:
    """Each picture, and a caption from its file's name."""
    return [
        (picture, re.sub(r"episode-0*(\d+)-\d+-", r"Episode \1, ", path.stem).replace("-", " "))
        for path in paths[:: 1 + (len(paths) - 1) // MAX_PHOTOS or 1]
        if (picture := _picture(path, damaged))
    ]


def frames(folder: Path, choices: Sequence[Record], damaged: set[Path]) -> dict[str, str]:
    """Choices name their pictures, which are stored once each."""
    return {
        name: picture
        for name in sorted({choice["frame"] for choice in choices if choice["frame"]})
        # A report that gets passed around must hold nothing from outside the run's folder.
        if (path := (folder / name).resolve()).is_relative_to(folder.resolve())
        if path.is_file() and (picture := _picture(path, damaged))
    }


def _picture(path: Path, damaged: set[Path]) -> str:
    try:
        with Image.open(path, formats=["JPEG"]) as image:
            image.draft("L", (1, 1))  # reads it all, at an eighth of the size
            image.load()
        return data_uri(path.read_bytes(), "image/jpeg")
    except OSError:
        damaged.add(path)
        return ""
