"""One value of a scenario file, and the ways to read it. Each error names the file and line."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from aci_ext.errors import InputError, suggest

MAX_NAME = 100
MAX_RULES = 1_000  # in each list
_SPELLINGS = {"color": "colour", "advisors": "advisers"}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII | re.IGNORECASE)


def as_word(text: str) -> str:
    """A key or a name, whatever its letter case and whatever separates its parts."""
    word = re.sub(r"[\s-]+", "_", text.strip().lower())
    return _SPELLINGS.get(word, word)


def as_number(text: str) -> float | None:
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    return float(text) if _NUMBER.fullmatch(text) and math.isfinite(float(text)) else None


@dataclass(frozen=True)
class Node:
    """Scalars stay text until a reader says what it wants, so `"3"` and `1e-1` are numbers."""

    path: Path
    line: int
    value: "str | list[Node] | dict[str, tuple[Node, Node]] | None"  # word -> (key, value)

    def holding(self, value: "str | list[Node] | dict[str, tuple[Node, Node]] | None") -> "Node":
        return Node(self.path, self.line, value)

    def locate(self, message: str) -> str:
        return f"{self.path}, line {self.line}: {message}"

    def error(self, message: str) -> InputError:
        return InputError(self.locate(message))

    def items(self) -> list["Node"]:
        """A list's items. A lone value is a list of one, and null a list of none."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]

    def options(self, what: str) -> list["Node"]:
        """One value, or a list of at least one."""
        if not self.items():
            raise self.error(f"{what} has no value. Give it one, or leave it out.")
        return self.items()

    def entries(self, what: str) -> dict[str, tuple["Node", "Node"]]:
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.error(f"{what} should be `key: value` pairs, not {self._shown()}.")
        for name, (key, _) in self.value.items():
            if ":" in name:
                raise key.error(f"'{key.value}' needs a space after its colon.")
        return self.value

    def fields(
        self, what: str, known: Collection[str], required: Collection[str] = ()
    ) -> dict[str, "Node"]:
        entries = self.entries(what)
        for name, (key, value) in entries.items():
            if name not in known:
                hint = suggest(name, known)
                if value.value is None and "text" in entries:
                    hint = "Put text that has a comma in quotes."
                elif value.value is None and name.isdecimal():
                    hint = "Write decimals with a point, not a comma."
                raise key.error(f"{what} has no key '{str(key.value)[:MAX_NAME]}'. {hint}")
        for name in required:
            if name not in entries:
                raise self.error(f"{what} needs `{name}`.")
        return {name: value for name, (_, value) in entries.items()}

    def text(self, what: str, limit: int = MAX_NAME) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            hint = " Put text that has {braces} in quotes." if isinstance(self.value, dict) else ""
            raise self.error(f"{what} should be text, not {self._shown()}.{hint}")
        text = self.value.strip()
        if len(text) > limit:
            raise self.error(f"{what} is too long: the limit is {limit:,} characters.")
        if re.search("[\x00\ud800-\udfff]", text):
            raise self.error(f"{what} has an escape that is not a character.")
        return text

    def choice(self, what: str, choices: Collection[str]) -> str:
        text = self.text(what)
        for choice in choices:
            if as_word(choice) == as_word(text):
                return choice
        hint = "Put a list in [brackets]." if "," in text else suggest(as_word(text), choices)
        raise self.error(f"there is no {what} '{text}'. {hint}")

    def number(self, what: str, low: float, high: float) -> float:
        number = as_number(self.value) if isinstance(self.value, str) else None
        if number is None:
            comma = isinstance(self.value, str) and re.fullmatch(r"[-\d]+,\d+", self.value)
            hint = "Write a point for a decimal comma." if comma else "Write it with no unit."
            raise self.error(f"{what} should be a number, not {self._shown()}. {hint}")
        if not low <= number <= high:
            raise self.error(f"{what} must be from {low:,.10g} to {high:,.10g}, not {self.value}.")
        return number

    def whole_number(self, what: str, low: int, high: int) -> int:
        number = self.number(what, low, high)
        if not number.is_integer():
            raise self.error(f"{what} should be a whole number, not {self.value}.")
        return int(number)

    def flag(self, what: str) -> bool:
        word = self.choice(f"value of `{what}`", ("true", "false", "yes", "no", "on", "off"))
        return word in ("true", "yes", "on")

    def rules(self) -> list["Node"]:
        """A list's items, without the empty ones."""
        items = [item for item in self.items() if item.value is not None]
        if len(items) > MAX_RULES:
            raise self.error(f"this list is too long: the limit is {MAX_RULES:,} entries.")
        return items

    def _shown(self) -> str:
        if isinstance(self.value, str):
            return f"'{self.value[:60]}'"
        return "nothing" if self.value is None else "a list" if self.items() != [self] else "pairs"
