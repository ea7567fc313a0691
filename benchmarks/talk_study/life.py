"""Questions about a long life, whose answers are worked out from the run's trace and layouts."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import yaml

from aci_ext.commands.brains import stored_mind
from aci_ext.config import compose
from aci_ext.report.folder import BRAIN, RunFolder
from aci_ext.run import headless
from aci_ext.seeding import stream
from aci_ext.world.scenario.draw import draw_episode
from aci_ext.world.scenario.model import Look
from aci_ext.world.scenario.reader import read_scenario
from benchmarks.talk_study.fresh import Result

_SHOWN, _NEVER_SHOWN = ["red", "green", "blue", "yellow"], ["purple", "pink"]
_BINS = ("left bin", "middle bin", "right bin")
_SCENARIO = {
    "objects": [
        {"count": 2, "colour": _SHOWN, "shape": ["cube", "cylinder"], "size": ["small", "large"]}
    ],
    "say": ["Sort the blocks into the bins."],
    "goal": [
        {"when": {"colour": ["red", "yellow"]}, "to": "left_bin"},
        {"when": {"colour": "green"}, "to": "middle_bin"},
        {"when": {"colour": "blue"}, "to": "right_bin"},
    ],
}
_MOVE = re.compile(r"I chose to (?:move|try) the (\w+ \w+ \w+).*? (?:to|on) the (\w+ bin|pad)(.*)")


class Move(NamedTuple):
    episode: int
    thing: str
    place: str
    rejected: bool
    grams: int


def questions(episodes: int, count: int, seed: int, overrides: Sequence[str]) -> Iterator[Result]:
    """An answer passes if its first sentence is the one expected."""
    with TemporaryDirectory() as folder:
        path, out = Path(folder, "life.yaml"), Path(folder, "run")
        path.write_text(yaml.safe_dump(_SCENARIO), encoding="utf-8")
        keys = ["sim=abstract", "device=cpu", f"scenario={path}", f"episodes={episodes}"]
        config = compose([*keys, f"out={out}", f"seed={seed}", *overrides])
        headless.run(config, progress=False, report=False)
        scenario, moves = read_scenario(config.scenario, config.stage), list(_moves(out))
        seen = [
            (n, "{size} {colour} {shape}".format(**Look(o.kind, o.colour, o.edge).attributes))
            for n in range(1, episodes + 1)
            for o in draw_episode(scenario, seed, n, n).layout.objects
        ]
        rng = stream(seed, 0, "questions")
        with stored_mind(out / BRAIN, ["language.embedding_model=null"]) as agent:
            for n in range(count):
                forms = _forms(moves, seen, episodes, rng)
                question, expected = forms[n % len(forms)]
                answer = agent.answer(question)
                yield Result(bool(re.match(expected, answer)), f"{question} ({expected})", answer)


def _moves(out: Path) -> Iterator[Move]:
    for record in RunFolder(out).trace():
        for found in filter(None, map(_MOVE.match, record.get("events", ()))):
            mass = re.search(r"mass ([\d.]+\d)", found[3])
            grams = round(1000 * float(mass[1])) if mass else 0
            yield Move(record["episode"], found[1], found[2], "rejected" in found[3], grams)


def _forms(
    moves: Sequence[Move], seen: Sequence[tuple[int, str]], episodes: int, rng: np.random.Generator
) -> list[tuple[str, str]]:
    """One question of each form, and a pattern for the start of its answer."""
    colour, shape = str(rng.choice(_SHOWN + _NEVER_SHOWN)), str(rng.choice(["cube", "cylinder"]))
    kind, bin_, day = f"{colour} {shape}", str(rng.choice(_BINS)), int(rng.integers(episodes)) + 1
    own = [move for move in moves if move.thing.endswith(kind)]
    there = [move for move in moves if move.place == bin_]
    both, today = [m for m in own if m.place == bin_], [m for m in moves if m.episode == day]
    sightings = [episode for episode, thing in seen if thing.endswith(kind)]
    one = moves[int(rng.integers(len(moves)))]
    latest = [m for m in moves if (m.episode, m.thing) == (one.episode, one.thing)][-1]
    never = "I have never"

    def number(found: Sequence[object]) -> str:
        return rf"{len(found)}\." if found else r"None\."

    def when(found: Sequence[int], index: int) -> str:
        return rf"In episode {found[index]}\." if found else never

    def where(move: Move) -> str:
        return rf"(?:In|On) the {move.place}[.,]"

    return [
        (f"Have you ever seen a {kind}?", "Yes" if sightings else r"No\."),
        (f"Have you ever put a {kind} in the {bin_}?", "Yes" if both else r"No\."),
        (f"Did you move a {kind} in episode {day}?", "Yes" if {*own} & {*today} else r"No\."),
        (f"Was a {kind} ever rejected?", "Yes" if any(m.rejected for m in own) else r"No\."),
        (f"When did you first see a {kind}?", when(sightings, 0)),
        (f"When did you last move a {kind}?", when([m.episode for m in own], -1)),
        (f"When did you first put a {kind} in the {bin_}?", when([m.episode for m in both], 0)),
        (f"How many {kind}s have you seen?", number(sightings)),
        (f"How many times have you put a {kind} in the {bin_}?", number(both)),
        (f"How many things did you move in episode {day}?", number(today)),
        (
            f"How many {colour} things were rejected?",
            number([m for m in moves if m.rejected and colour in m.thing]),
        ),
        (f"What was the first thing you put in the {bin_}?", rf"The {there[0].thing}\."),
        (
            f"What was the last thing you moved in episode {day}?",
            rf"The {today[-1].thing}\." if today else "I have not",
        ),
        (f"Where did you last put a {kind}?", where(own[-1]) if own else never),
        (f"Which bin did the {one.thing} go in, in episode {one.episode}?", where(latest)),
        (f"How heavy was the {one.thing} in episode {one.episode}?", f"{latest.grams} g"),
    ]
