"""In-scope orders, as written and with typos, and out-of-scope orders from outside data sets."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from aci_ext.mind.config import MindConfig
from aci_ext.mind.language.reading import arithmetic
from aci_ext.mind.language.text import split
from aci_ext.seeding import stream
from benchmarks.language_study.bench import trial

Typo = Callable[[str, np.random.Generator], str | None]  # None: it has none for this word

_WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_BINS = {name: {"final": True} for name in ("left_bin", "middle_bin", "right_bin")}
# Every block that the outside orders name is there, so none is declined for want of its object.
_OUTSIDE_SCENE = {
    "places": _BINS | {"pad": {}},
    "objects": {
        c: {"size": "small", "colour": c, "shape": "cube"} for c in ("red", "blue", "pink")
    },
}


@dataclass(frozen=True)
class Result:
    said: str
    passed: bool
    strayed: bool = False  # it handled something, and not as ordered
    replies: Sequence[str] = ()


def in_scope(
    config: MindConfig, path: Path, typo: Typo | None = None, draws: int = 1
) -> Iterator[Result]:
    for name, scene in yaml.safe_load(path.read_text(encoding="utf-8"))["scenes"].items():
        for draw in range(draws):
            rng = stream(draw, 0, name)
            for order, expectation in scene["orders"].items():
                said = misspelt(order, typo, rng) if typo else order
                if typo is None or said != order:
                    table = trial(config, scene, said)
                    passed = table.fulfils(expectation)
                    yield Result(said, passed, bool(table.handled) and not passed, table.replies)


def misspelt(order: str, typo: Typo, rng: np.random.Generator) -> str:
    """With as many typos as `typo` has to offer, up to half of the words."""
    words = list(_WORD.finditer(order))
    offers = [(words[n], typo(words[n][0].lower(), rng)) for n in rng.permutation(len(words))]
    chosen = [(word, wrong) for word, wrong in offers if wrong][: len(words) // 2]
    for word, wrong in sorted(chosen, key=lambda pair: -pair[0].start()):
        order = order[: word.start()] + wrong + order[word.end() :]
    return order


def human_typos(path: Path) -> Typo:
    known = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            known[row["relevant_word"]].append(row["misspelling"])
    return lambda word, rng: str(rng.choice(known[word])) if word in known else None


def key_slip(word: str, rng: np.random.Generator) -> str | None:
    """In one word of four: a letter dropped, doubled, swapped or hit beside its key."""
    if len(word) < 3 or not word.isalpha() or rng.random() >= 0.25:
        return None
    at = int(rng.integers(len(word) - 1))
    letter, following = word[at], word[at + 1]
    row = next(row for row in _KEY_ROWS if letter in row)
    beside = row[row.index(letter) - 1] if row.index(letter) else row[1]
    slips = (following, 2 * letter + following, following + letter, beside + following)
    return word[:at] + slips[rng.integers(len(slips))] + word[at + 2 :]


def out_of_scope(config: MindConfig, data: Path) -> Iterator[Result]:
    for order in _outside_orders(data):
        table = trial(config, _OUTSIDE_SCENE, order)
        moved = bool(table.handled)
        yield Result(order, not moved and bool(table.replies), moved, table.replies)


def _outside_orders(data: Path) -> list[str]:
    """All of CALVIN but lifting a block from the table, which is a skill here; all of CLIPort."""
    tasks = yaml.safe_load((data / "calvin_new_playtable.yaml").read_text(encoding="utf-8"))
    able = {o for task in tasks if re.fullmatch("lift_.*_table", task) for o in tasks[task]}
    orders = [order for task in tasks.values() for order in task if order not in able]
    cliport = json.loads((data / "cliport_templates.json").read_text(encoding="utf-8"))
    slots: Mapping[str, Any] = defaultdict(
        lambda: "red", place="green", square_color="green", loc="", obj="block", row="bottom",
        colors="red and blue", blocks="the red blocks", direction="left to right",
    )  # fmt: skip
    return orders + [each["template"].format_map(slots) for each in cliport["templates"]]


def sums(data: Path) -> Iterator[Result]:
    for problem in json.loads((data / "svamp_sample.json").read_text(encoding="utf-8")):
        said = f"What is {problem['Equation']}?"
        reply = arithmetic.solve(arithmetic.expression(split(said)))
        yield Result(said, reply.endswith(f" = {problem['Answer']:.10g}."), replies=[reply])
