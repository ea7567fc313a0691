"""A file of prompts and replies, so that a study with a language model can be run again."""

import json
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from aci_ext.errors import InputError


class ReplyLog:
    def __init__(self, path: str, *, must_exist: bool) -> None:
        self._path, self._lock = Path(path), Lock()
        self._replies: dict[str, str] = {}
        if self._path.is_file():
            self._read()
        elif must_exist or self._path.exists() or not self._path.parent.is_dir():
            raise InputError(f"llm.log: there is no file or no folder for {self._path}.")

    def find(self, request: dict[str, Any]) -> str | None:
        return self._replies.get(_key(request))

    def add(self, request: dict[str, Any], reply: str) -> None:
        with self._lock, self._path.open("a", encoding="utf-8") as file:
            self._replies[_key(request)] = reply
            file.write(json.dumps({"request": request, "reply": reply}) + "\n")

    def _read(self) -> None:
        for number, line in enumerate(self._path.read_bytes().splitlines(), start=1):
            try:
                entry = json.loads(line)
                self._replies.setdefault(_key(entry["request"]), str(entry["reply"]))
            except (ValueError, LookupError, TypeError) as error:
                raise InputError(f"llm.log: {self._path}, line {number}, is no reply.") from error


def _key(request: dict[str, Any]) -> str:
    return sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
