"""The exported rules, read by unified-planning."""

from pathlib import Path

import pytest
from unified_planning.io import PDDLReader

from aci_ext import api, cli
from aci_ext.mind.world_model.pddl import domain_text
from tests.mind.worlds import Corridor, Doors, Towers

BLOCKS = Path(__file__).parents[2] / "examples" / "pddl" / "blocks"


def exported(run, tmp_path):
    assert cli.main(["inspect", str(run.path), "--export", str(tmp_path / "rules.pddl")]) == 0
    return tmp_path / "rules.pddl"


def effects(action):
    def spelt(fluent):
        names = [parameter.name for parameter in action.parameters]
        return fluent.fluent().name, [names.index(str(arg)) for arg in fluent.args]

    return sorted((spelt(each.fluent), each.value.is_true()) for each in action.effects)


def test_a_learned_domain_has_the_true_effects_and_opens_the_same_problems(tmp_path, capsys):
    keys = (f"domain={BLOCKS / 'domain.pddl'}", f"problems={BLOCKS}", f"out={tmp_path / 'run'}")
    path = exported(api.run("sim=pddl", *keys), tmp_path)
    assert "works if" in capsys.readouterr().out
    problem = next(each for each in sorted(BLOCKS.glob("*.pddl")) if each.name != "domain.pddl")
    true, ours = (PDDLReader().parse_problem(d, problem) for d in (BLOCKS / "domain.pddl", path))
    assert {a.name: effects(a) for a in ours.actions} == {a.name: effects(a) for a in true.actions}


@pytest.mark.parametrize(
    ("world", "text"),
    [
        (lambda: Towers.of(["abc"], ["cba"]), "(forall (?t)"),
        (lambda: Doors.of(["red", "light blue", "7"]), "(exists (?v)"),
        (Corridor, "(at n2)"),
    ],
)
def test_conditions_on_other_things_and_on_names_are_valid_pddl(world, text):
    agent = world().mind()
    for _ in range(3):
        world().live(agent)
    domain = domain_text(agent.parts.world_model)
    assert text in domain
    assert PDDLReader().parse_problem_string(domain).actions


def test_verdicts_are_effects(tmp_path):
    run = api.run("sim=abstract", "scenario=detector", "episodes=8", f"out={tmp_path / 'run'}")
    path = exported(run, tmp_path)
    assert "(when (and (pad_signal ?x0 light) (= ?x1 left_bin)) (accepted ?x0))" in path.read_text()
    assert PDDLReader().parse_problem(path).actions
