from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from aci_ext.interfaces.body import Speech
from aci_ext.mind.language.words import PHRASES
from benchmarks.language_study import orders
from benchmarks.language_study.bench import Table, trial
from tests.mind.lives import awake, live, settings
from tests.support import ROOT

SETS = Path(orders.__file__).parent
SCENE = yaml.safe_load((SETS / "orders.yaml").read_text())["scenes"]["three"]
OUTSIDE = ROOT.parent / "shared/data"
needs_outside_data = pytest.mark.skipif(not OUTSIDE.is_dir(), reason="the outside data is absent")


def share(results):
    passed = [result.passed for result in results]
    return sum(passed) / len(passed)


def hear(order, *overrides):
    return trial(settings("language.embedding_model=null", *overrides), SCENE, order)


@pytest.mark.parametrize("name", ["orders.yaml", "second.yaml"])
def test_orders_are_carried_out_and_none_is_carried_out_wrongly(name):
    results = list(orders.in_scope(settings(), SETS / name))
    assert share(results) >= 0.9
    assert not [result.said for result in results if result.strayed]


@needs_outside_data
def test_human_misspellings_are_mended():
    typo = orders.human_typos(OUTSIDE / "misspellings.tsv")
    assert share(orders.in_scope(settings(), SETS / "second.yaml", typo)) >= 0.85


@needs_outside_data
def test_orders_beyond_its_skills_move_nothing_and_get_an_answer():
    assert share(orders.out_of_scope(settings(), OUTSIDE)) >= 0.95


def test_without_the_ilo_a_typo_defeats_the_parser():
    order = "Put teh red cbue in the lfet bin."
    assert hear(order).fulfils("a=left_bin")
    assert not hear(order, "disable=[ilo]").handled


@pytest.mark.parametrize(
    ("order", "reply"),
    [
        ("Push the red cube to the left bin.", "I cannot push"),
        ("Puh the red cube to the left bin.", "I cannot push"),
        ("Put the cylinder in the left bin.", "Which do you mean"),
        ("Put the purple cube in the left bin.", "I see no purple cube"),
        ("Don't put the red cube in the left bin.", "I will not"),
        ("Throw the red cube at me.", "not safe"),
        ("Put the red cube in the left bun.", "Shall I put the red cube in the left bin?"),
        ("Put it away " * 50, "400 characters"),
    ],
)
def test_it_moves_nothing_and_says_why(order, reply):
    table = hear(order)
    assert not table.handled
    assert reply in " ".join(table.replies)


def test_an_order_heard_faintly_waits_for_a_yes():
    agent, table = awake(), Table(SCENE)
    table.talk(agent, [Speech("operator", "Put the red cube in the left bin.", 0.2)])
    assert not table.handled
    table.talk(agent, ["Yes."])
    assert table.fulfils("a=left_bin")


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What is 2 + 3 * (4 - 1)?", "= 11."),
        ("What is 1 / 0?", "divides by zero"),
        ("What is 9 ^ 9 ^ 9 ^ 9?", "too large"),
    ],
)
def test_arithmetic_is_exact_and_bounded(question, reply):
    assert reply in hear(question).replies[0]


WORDS = sorted({" ".join(phrase) for phrase in PHRASES} | {"red", "cube", "cylinder", ",", "?"})


@examples(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=8), max_size=14).map(" ".join))
def test_no_utterance_crashes_or_hangs_the_agent(text):
    table = hear(text)
    assert {intent.entity for intent in table.handled} <= set(SCENE["objects"])


def test_a_thing_is_taken_off_the_pad_in_a_run(tmp_path):
    lines = ["Put the red cube on the pad.", {"text": "Clear the pad.", "at": 20}]
    run = live(tmp_path / "run", episodes=1, objects=[{"colour": "red"}], say=lines, goal=[])
    assert (run.rows[0]["steps"], run.rows[0]["failed_actions"]) == (2, 0)
