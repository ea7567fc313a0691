import shutil
from itertools import product
from random import Random

import numpy as np
import pytest
from unified_planning.engines import UPSequentialSimulator
from unified_planning.io import PDDLReader

from aci_ext.errors import InputError
from aci_ext.interfaces.body import Intent, Status
from aci_ext.run import headless
from aci_ext.run.plan import prepare
from aci_ext.run.resume import compose_run
from aci_ext.world.outside.pddl_reader import read_pddl
from tests.support import ROOT, config

DOORS = ROOT / "examples/pddl/doors"
LAMPS = """(define (domain lamps) (:requirements :adl :action-costs)
  (:types lamp switch) (:constants mains - switch)
  (:predicates (lit ?l - lamp) (wired ?s - switch ?l - lamp) (down ?s - switch))
  (:functions (total-cost))
  (:action flip :parameters (?s - switch)
    :precondition (imply (not (= ?s mains)) (or (down mains) (exists (?l - lamp) (lit ?l))))
    :effect (and (when (down ?s) (not (down ?s))) (when (not (down ?s)) (down ?s))
                 (forall (?l - lamp) (when (wired ?s ?l) (lit ?l))) (increase (total-cost) 2)))
  (:action pass :parameters (?a ?b - lamp)
    :precondition (and (lit ?a) (not (forall (?s - switch) (down ?s))))
    :effect (and (not (lit ?a)) (lit ?b)))
  (:action wire :parameters (?s - switch ?l - lamp)
    :precondition (not (or (down ?s) (lit ?l))) :effect (wired ?s ?l))
  (:action cut :parameters ()
    :precondition (and) :effect (forall (?s - switch ?l - lamp) (not (wired ?s ?l)))))"""
HALL = """(define (problem hall) (:domain lamps) (:objects a b c - lamp s - switch)
  (:init (wired s a) (= (total-cost) 0)) (:goal (and (lit c) (not (lit a))))
  (:metric minimize (total-cost)))"""


def written(folder, domain=LAMPS, problem=HALL):
    paths = folder / "domain.pddl", folder / "problem.pddl"
    for path, text in zip(paths, (domain, problem), strict=True):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return paths


def plan_of(*keys, folder=DOORS):
    return prepare(config("sim=pddl", f"domain={folder}/domain.pddl", f"problems={folder}", *keys))


@pytest.mark.parametrize("example", ["doors", "lamps"])
def test_actions_do_what_they_do_in_unified_plannings_simulator(tmp_path, example):
    files = written(tmp_path) if example == "lamps" else (DOORS / "domain.pddl", DOORS / "p3.pddl")
    domain, (problem,) = read_pddl(*files)
    theirs = PDDLReader().parse_problem(*map(str, files))
    simulator = UPSequentialSimulator(theirs)
    facts = [fact for fact in theirs.initial_values if fact.type.is_bool_type()]
    ours, state, rng, used = problem.start, simulator.get_initial_state(), Random(0), set()
    for _ in range(25):
        true = [fact for fact in facts if state.get_value(fact).is_true()]
        assert ours == {(fact.fluent().name, *map(str, fact.args)) for fact in true}
        assert problem.solved(ours) == simulator.is_goal(state)
        moves = []
        for operator in domain.operators:
            action = theirs.action(operator.name)
            for objects in product(*(theirs.objects(each.type) for each in action.parameters)):
                after = problem.after(ours, operator, tuple(map(str, objects)))
                assert (after is not None) == simulator.is_applicable(state, action, objects)
                moves += [(after, action, objects)] * (after is not None)
        ours, action, objects = rng.choice(moves)
        state = simulator.apply(state, action, objects)
        used.add(action.name)
    assert len(used) >= 3


def test_the_agent_gets_signatures_objects_and_goals_and_no_reason_for_a_failure():
    world = plan_of().task.build()
    assert {skill.name: skill.types for skill in world.skills}["take"] == ("thing", "room")
    world.reset(np.random.default_rng(0), 5)
    first = world.sense()
    assert (first.goal, first.goal_not) == (set(), {("locked", "store")})
    assert [(place.name, place.final) for place in first.places] == [("dock", False)]
    assert {"key", "thing"} <= set({each.id: each.types for each in first.entities}["brass"])
    for args in (("dock", "store"), ("brass", "hall"), ("dock",), ("dock", "moon")):
        world.act(Intent("walk", args=args))
    after = world.sense()
    assert [(each.status, each.reason) for each in after.outcomes] == [(Status.FAILED, "")] * 4
    assert after.facts is first.facts
    for step in ("take brass dock", "walk dock hall", "unlock brass hall store"):
        assert world.step(0.1)
        world.act(Intent(step.split()[0], args=tuple(step.split()[1:])))
    assert (world.step(0.1), world.score()) == (False, 1.0)


def test_actions_slip_at_the_given_rate_and_run_out():
    world = plan_of("pddl.failure_rate=0.2", "pddl.max_actions=2000").task.build()
    world.reset(np.random.default_rng(0))
    rooms, slips = ("dock", "hall"), []
    while world.step(0.1):
        world.act(Intent("walk", args=rooms))
        percept = world.sense()
        slips.append(percept.outcomes[0].status is Status.FAILED)
        rooms = rooms if slips[-1] else rooms[::-1]
        assert ("here", rooms[0]) in percept.facts
    assert (len(slips), world.score()) == (2000, 0.0)
    assert np.mean(slips) == pytest.approx(0.2, abs=0.03)


def test_problems_come_in_natural_order_and_a_resume_notices_an_edit(tmp_path):
    folder = tmp_path / "my problems"
    folder.mkdir()
    for source, name in {"domain": "domain.pddl", "p1": "p10.pddl", "p2": "P2.PDDL"}.items():
        shutil.copy(DOORS / f"{source}.pddl", folder / name)
    (folder / "notes.txt").write_text("not a problem")
    (folder / "._p10.pddl").write_bytes(b"\0\5")
    _, problems = read_pddl(folder / "domain.pddl", folder)
    assert [bool(problem.goal) for problem in problems] == [False, True]

    out = f"out={tmp_path / 'out'}"
    plan = plan_of(out, "agent=random", folder=folder)
    assert len(headless.run(plan, progress=False, report=False)) == 2
    moved = folder.rename(tmp_path / "moved")
    again = [out, "resume=true", f"domain={moved}/domain.pddl", f"problems={moved}"]
    assert prepare(compose_run(again)).resuming
    shutil.copy(DOORS / "p3.pddl", moved)
    with pytest.raises(InputError, match="differs"):
        prepare(compose_run(again))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    expected = read_pddl(*written(tmp_path))
    texts = [f"; café :-(\n{text.upper()}".replace("\n", "\r\n") for text in (LAMPS, HALL)]
    assert read_pddl(*written(tmp_path, *(text.encode(encoding) for text in texts))) == expected


@pytest.mark.parametrize(
    ("old", "new"), [(":parameters ()", ""), ("s - switch)\n  (:init", "s - switch z)\n  (:init")]
)
def test_shared_names_no_parameters_and_untyped_objects_are_valid(tmp_path, old, new):
    assert old in LAMPS + HALL
    texts = (text.replace("(lit", "(lamp").replace(old, new) for text in (LAMPS, HALL))
    assert read_pddl(*written(tmp_path, *texts))[1][0].goal == {("lamp", "c")}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (LAMPS, "", "domain.pddl is not valid PDDL: it should begin"),
        (LAMPS, HALL, "is a problem, not a domain"),
        (HALL, LAMPS, "there is no problem in"),
        ("(:types lamp switch)", "(:types lamp switch", r"domain.pddl .* lacks 1 '\)'"),
        (":effect (wired ?s ?l)", ":effect (wried ?s ?l)", "domain.pddl .*wried.*line: 13"),
        ("(?a ?b - lamp)", "(?a ?b - lump)", "lump"),
        ("(?a ?b - lamp)", "(?a ?b - (either lamp switch))", "`either` types"),
        ("(and (lit ?a) (not", "(and (< (total-cost) 9) (not", "conditions on numbers"),
        ("(:action cut", "(:derived (lit ?l) (down mains)) (:action cut", "derived predicates"),
        ("(wired s a)", "(wired s z)", "problem.pddl .* z"),
        ("(wired s a)", "(wired a s)", "problem.pddl is not valid"),
        ("(wired s a)", "(at 5 (wired s a))", "timed literals"),
        ("(and (lit c)", "(or (lit c)", "a goal with `or`"),
    ],
    ids=lambda text: text[:24],
)
def test_what_cannot_be_honoured_is_refused_with_its_cause(tmp_path, old, new, message):
    files = written(tmp_path, LAMPS.replace(old, new), HALL.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_pddl(*files)


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("problems=null", "needs domain=... and problems=..."),
        ("problems=nowhere", "cannot read nowhere"),
        (f"domain={DOORS}", "Is a directory"),
        ("pddl.failure_rate=1", "below 1"),
        ("sim=abstract", "domain needs sim=pddl"),
    ],
)
def test_a_wrong_key_is_named(key, message):
    with pytest.raises(InputError, match=message):
        plan_of(key)
