"""`aci inspect`: what a brain knows. It reads the last save, so it works during a run."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aci_ext.commands.brains import brain_file, stored_mind
from aci_ext.errors import InputError
from aci_ext.mind.memory.export import format_of
from aci_ext.mind.world_model.pddl import domain_text
from aci_ext.paths import user_path
from aci_ext.report.folder import EPISODES, SUMMARY
from aci_ext.run.files import json_text, replace_file
from aci_ext.run.recap import belief_in_words
from aci_ext.text import printable

_SHOWN = 30
_LATEST_CHAPTERS = 3
_SCHEMA_WEIGHT = 0.5  # below this, a schema is one guess among several


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("aci inspect", description="Show what a brain knows.")
    parser.add_argument("brain", metavar="BRAIN", help="a brain file, or the folder of a run")
    parser.add_argument("--json", action="store_true", help="print all of it as one JSON object")
    parser.add_argument("--all", action="store_true", help="list every belief")
    parser.add_argument(
        "--export",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="write the rules to FILE.pddl; or the memory graph to FILE.graphml, or to FILE.csv "
        "and FILE-edges.csv",
    )
    arguments = parser.parse_args(argv)
    path = brain_file(arguments.brain)
    exports = [user_path("--export", target) for target in arguments.export]
    with stored_mind(path) as agent:
        for target in exports:
            if not _is_pddl(target):
                format_of(target)
            if target.exists() and target.samefile(path):
                raise InputError(f"--export: {target} is the brain itself.")
            if target.name == EPISODES and (target.parent / SUMMARY).exists():
                raise InputError(f"--export: {target} holds a run's results. Name another file.")
        knowledge = agent.describe()
        for target in exports:
            if _is_pddl(target):
                replace_file(target, domain_text(agent.parts.world_model).encode())
            else:
                agent.parts.memory.export(target)
            print(f"Wrote {target}.", file=sys.stderr)
    if arguments.json:
        print(json_text(knowledge).decode(), end="")
    else:
        print(_in_words(knowledge, None if arguments.all else _SHOWN))
    return 0


def _is_pddl(target: Path) -> bool:
    return target.suffix.lower() == ".pddl"


def _in_words(knowledge: Mapping[str, Any], limit: int | None) -> str:
    beliefs = knowledge["beliefs"]
    sure = [belief_in_words(belief) for belief in beliefs if belief["confident"]]
    unsure = [belief_in_words(belief) for belief in beliefs if not belief["confident"]]
    sections = {
        "Confident beliefs": sure or ["None yet."],
        "Less certain (too few tries, varied outcomes, or rivals not yet ruled out)": unsure,
        "Schemas": [
            f"{schema['text']} (weight {schema['weight']:.2f})"
            for schema in knowledge["schemas"]
            if schema["weight"] >= _SCHEMA_WEIGHT
        ],
        "Trust": [f"{who}: {trust:.2f}" for who, trust in knowledge["trust"].items()],
        "Goals": [_goal(goal) for goal in knowledge["goals"]],
        "Its story, lately": knowledge["narrative"][-_LATEST_CHAPTERS:],
    }
    lines = [
        f"Episodes lived: {knowledge['episodes_lived']}. Memories: {knowledge['nodes']}, "
        f"of which concepts: {knowledge['concepts']}. Links: {knowledge['edges']}."
    ]
    for title, items in sections.items():
        if items:
            lines += ["", title, *(f"  {printable(item)}" for item in items[:limit])]
        if limit and len(items) > limit:
            lines.append(f"  ... and {len(items) - limit} more; --all lists them")
    return "\n".join(lines)


def _goal(goal: Mapping[str, Any]) -> str:
    return f"{goal['text']} ({goal['status']})"
