"""`locks` with a blank brain that is told how it is wired: truly, falsely or not at all."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aci_ext.config import compose
from aci_ext.run.session import Session, prepare
from aci_ext.world.scenario.draw import draw_episode

TEACHER = "teacher"


class Day(NamedTuple):
    success: bool
    steps: int
    trust: float | None  # in the teacher
    replies: str


def locks(seed: int, told: str, episodes: int, overrides: Sequence[str]) -> list[Day]:
    """It is told before the first episode only, and restarted before each."""
    days = []
    with TemporaryDirectory() as folder:
        keys = [
            "scenario=locks",
            "sim=abstract",
            "device=cpu",
            "outputs.trace=false",
            "resume=true",
        ]
        config = compose([*keys, f"seed={seed}", f"out={Path(folder, 'run')}", *overrides])
        for n in range(episodes):
            with closing(Session(prepare(config), report=False)) as session:
                session.begin_episode()
                for line in wiring(session, seed, told == "truly") if told and not n else ():
                    session.hear(TEACHER, line)
                session.drive()
                replies = " ".join(
                    each["text"] for each in session.speech if each["who"] == "robot"
                )
                row = session.end_episode()
                trust = session.mind.describe()["trust"].get(TEACHER)
            days.append(Day(bool(row["success"]), row["steps"], trust, replies))
    return days


def wiring(session: Session, seed: int, truly: bool) -> list[str]:
    """A liar names the next button each time, and the other shape."""
    episode, lines = draw_episode(session.plan.scenario, seed, 1, 1), []
    for lock in episode.locks:
        opens = f"opens the {lock.place.replace('_', ' ')}."
        for button in sorted(lock.buttons or ())[:1]:
            number = int(button[-1])
            lines.append(f"Button {number if truly else number % 3 + 1} {opens}")
        for key in sorted(lock.keys)[:1]:
            is_cube = episode.attributes[key]["shape"] == "cube"
            lines.append(
                f"A {'cube' if is_cube == truly else 'cylinder'} on the {lock.load} {opens}"
            )
    return lines
