"""Puts a study's tables into a Markdown page, so that no figure is typed by hand."""

import re
from pathlib import Path

from aci_ext.errors import InputError


class Page:
    """A file with a part between `<!-- study: NAME -->` and `<!-- end of study -->`.

    `target` is FILE#NAME, or FILE alone for the part that is named after the simulator.
    """

    _END = "<!-- end of study -->"

    def __init__(self, target: str, simulator: str) -> None:
        named = re.fullmatch(r"(.*)#(\w+)", target)
        path, name = named.groups() if named else (target, simulator)
        self._path, self._start = Path(path).expanduser(), f"<!-- study: {name} -->"
        self._around()  # a page that will not do is refused before the study, not after it

    def publish(self, tables: str) -> None:
        before, after = self._around()
        text = f"{before}{self._start}\n{tables}{self._END}{after}"
        self._path.write_text(text, encoding="utf-8")

    def _around(self) -> tuple[str, str]:
        try:
            text = self._path.read_text(encoding="utf-8")
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"publish: cannot read {self._path}: {error}.") from error
        before, _, rest = text.partition(self._start)
        _, end, after = rest.partition(self._END)
        if not end:
            raise InputError(
                f"publish: {self._path} needs a line '{self._start}' and then '{self._END}'."
            )
        return before, after
