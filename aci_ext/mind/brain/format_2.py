"""The world model of a format 1 brain as format 2 has it: each count becomes a case.

This is a released step, so it spells the format out and imports nothing from the learner.
"""

from typing import Any

import numpy as np

State = dict[str, Any]
_SAME = "same:"


class _Tables:
    def __init__(self) -> None:
        self.atoms: dict[tuple[str, ...], int] = {}
        self.views: dict[tuple[int, ...], int] = {}

    def numbers(self, kind: State) -> list[int]:
        plain = (item for item in sorted(kind.items()) if not item[0].startswith(_SAME))
        atoms = [(f"@{name}", "?0", f"={value}") for name, value in plain]
        return sorted(self.atoms.setdefault(atom, len(self.atoms)) for atom in atoms)

    def view(self, kind: State) -> int:
        return self.views.setdefault(tuple(self.numbers(kind)), len(self.views))


def world_model(old: State) -> State:
    tables, transitions = _Tables(), old["transitions"]
    episodes = transitions["episodes"].get("episode", {})
    new = {
        "verdicts": _verdicts(old["verdicts"], tables),
        "learner": {"skills": _skills(old["successes"], tables), "ends": [_era([])]}
        | {"types": {}, "arities": {}, "places": {}},
        "readings": _readings(old["reveals"], transitions["readings"], tables),
        "pace": {
            "seconds": transitions["seconds"],
            "followed": {k.removeprefix("last="): v for k, v in episodes.items() if k != "*"},
            "last": transitions["last_episode"],
        },
        **{name: old[name] for name in ("schemas", "counterfactuals", "episode_predictions")},
    }
    return new | {"atoms": list(tables.atoms), "views": list(tables.views)}


def _era(cases: list[Any], weight: float = 1.0, boosts: State | None = None) -> State:
    """With no rivals, the learner searches for them when it opens the brain."""
    return {
        "weight": weight,
        "boosts": boosts or {},
        "searched": 0.0,
        "doubtful": False,
        "rivals": [],
        "cases": cases,
    }


def _counts(table: State) -> Any:
    shape = (len(table["era_weights"]), len(table["kinds"]), len(table["options"]), 2)
    return np.array(table["counts"], dtype=float).reshape(shape)


def _verdicts(table: State, tables: _Tables) -> State:
    eras, relations = [], dict[str, float]()
    for counts, weight, boosts in zip(
        _counts(table), table["era_weights"], table["era_boosts"], strict=True
    ):
        cases = []
        for row, column, rejected in np.argwhere(counts > 0).tolist():
            kind, place = table["kinds"][row], table["options"][column]
            related = sorted(
                n for n, value in kind.items() if n.startswith(_SAME) and value == place
            )
            relations |= {name: 0.15 + 0.85 * table["leanings"].get(name, 0.0) for name in related}
            label = [[place, related], not rejected]
            cases.append([tables.view(kind), label, float(counts[row, column, rejected])])
        eras.append(_era(cases, float(weight), boosts))
    return {"places": table["options"], "relations": relations, "eras": eras}


def _skills(table: State, tables: _Tables) -> list[State]:
    counts, skills = _counts(table)[int(np.argmax(table["era_weights"]))], []
    # Format 1 took a thing that no skill had worked on to defeat them all.
    hopeless = counts[:, :, 0].sum(axis=1) == 0
    counts[hopeless, :, 1] = counts[hopeless, :, 1].sum(axis=1, keepdims=True)
    for column, name in enumerate(table["options"]):
        tried = list(zip(table["kinds"], counts[:, column].tolist(), strict=True))
        worked = [(kind, done) for kind, (done, _) in tried if done > 0]
        held = [set(tables.numbers(kind)) for kind, _ in worked]
        preconditions = {
            "successes": max(round(sum(done for _, done in worked)), len(worked)),
            "always": sorted(set.intersection(*held)) if held else [],
            "ever": sorted(set().union(*held)),
            "ranges": [],
            "failures": [
                [tables.view(kind), failed, 0.0] for kind, (_, failed) in tried if failed > 0
            ],
        }
        skills.append(
            {"name": name, "types": None, "preconditions": preconditions}
            | {"works": [_era([[tables.view(kind), True, done] for kind, done in worked])]}
            | {"changes": [_era([])], "rewards": [_era([])], "outcomes": [], "amounts": []}
            | {"tried": [], "slips": 0.0, "finds": 0, "unforeseen": 0.0, "memories": {}}
        )
    return skills


def _readings(reveals: State, counted: State, tables: _Tables) -> State:
    rules = {}
    for name in dict.fromkeys([*counted, *(name for found in reveals.values() for name in found)]):
        cases = [
            [
                tables.view(dict(pair.partition("=")[::2] for pair in key.split(",") if pair)),
                f"={value}",
                count,
            ]
            for key, counts in counted.get(name, {}).items()
            for value, count in counts.items()
            if key != "*"
        ]
        seen = sorted({value for found in reveals.values() for value in found.get(name, ())})
        rules[name] = [_era(cases or [[tables.view({}), f"={value}", 1.0] for value in seen])]
    shown = {key: dict.fromkeys(found, 1.0) for key, found in reveals.items()}
    return {
        "reveals": shown,
        "tries": dict.fromkeys(reveals, 1.0),
        "incidental": [],
        "rules": rules,
    }
