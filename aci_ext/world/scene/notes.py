"""What a USD file asks for and does not get, said once for each kind."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    path: str  # of the prim
    text: str
    kind: str = ""  # notes of one kind make one warning; with none, notes of one text do


def warnings_of(file: object, notes: Iterable[Note]) -> tuple[str, ...]:
    kinds: dict[str, dict[str, Note]] = {}
    for note in notes:
        kinds.setdefault(note.kind or note.text, {}).setdefault(note.path, note)
    warnings = []
    for alike in kinds.values():
        first, *rest = alike.values()
        more = f" (and {len(rest)} more like it)" if rest else ""
        warnings.append(f"{file}: {first.path}{more}: {first.text}")
    return tuple(warnings)
