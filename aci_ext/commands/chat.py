"""`aci chat`: talk to the robot while it works."""

import re
import sys
import threading
from contextlib import closing
from queue import SimpleQueue

from aci_ext.commands.arguments import wants_help
from aci_ext.errors import InputError
from aci_ext.run import headless
from aci_ext.run.plan import prepare
from aci_ext.run.resume import compose_run
from aci_ext.run.session import Session
from aci_ext.text import printable
from aci_ext.world.scenario.sections import ROBOT

_HINTS = (
    "Type an order or a question. 'NAME: TEXT' speaks as someone else. /next ends the episode, "
    "and /quit (or Ctrl-D) the chat, once the robot has finished."
)
_NEXT, _QUIT = "/next", "/quit"
_NAMED = re.compile(r"(\w{1,40}):\s+(.+)")


def main(argv: list[str]) -> int:
    if wants_help(argv):
        print(f"usage: aci chat [KEY=VALUE ...]\n\nTakes the keys of `aci run`. {_HINTS}")
        return 0
    config = compose_run(["realtime=true", *argv])
    if config.sim == "isaac":
        raise InputError("sim=isaac: in Isaac Sim, type to the robot in the ACI window.")
    with (
        headless.stop_requests() as requests,
        closing(Session(prepare(config), voice=True)) as session,
    ):
        print(_HINTS, flush=True)
        _Chat(session, requests).live()
    print(f"Saved {len(session.rows)} episodes in {session.folder}.")
    return 128 + requests[0] if requests else 0


class _Chat:
    def __init__(self, session: Session, stop_requests: list[int]) -> None:
        self._session, self._stop_requests = session, stop_requests
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._shown = 0
        self._leaving = False

    def live(self) -> None:
        session = self._session
        threading.Thread(target=self._read, daemon=True).start()
        while session.episodes_left and not self._leaving:
            session.keep_open, self._shown = True, 0
            session.begin_episode()
            print(f"-- episode {session.episode}", flush=True)
            paced = session.plan.config.realtime
            session.drive(headless.paced(session, self._step) if paced else self._step)
            if not session.episode_over:  # a signal came, or the viewer's window was closed
                return
            print(f"-- score {session.end_episode()['score']:.2f}", flush=True)

    def _read(self) -> None:
        # Unbuffered: Python aborts at exit if a daemon thread holds the buffer's lock.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
            for line in keyboard:
                self._lines.put(line.decode(sys.stdin.encoding, errors="replace").strip())
        self._lines.put(_QUIT)

    def _step(self) -> bool:
        session = self._session
        while session.keep_open and not self._lines.empty():
            self._take(self._lines.get())
        going = session.on_step()
        for said in session.speech[self._shown :]:
            print(printable(f"{said['who']}: {said['text']}"), flush=True)
        self._shown = len(session.speech)
        return going and not self._stop_requests

    def _take(self, line: str) -> None:
        named = _NAMED.fullmatch(line)
        if line in (_NEXT, _QUIT):
            self._session.keep_open, self._leaving = False, line == _QUIT
        elif line.startswith("/"):
            print(f"There is no {printable(line)}: only {_NEXT} and {_QUIT}.", flush=True)
        elif named and named[1].lower() != ROBOT:
            self._session.hear(named[1], named[2])
        elif line:
            self._session.hear("operator", line)
