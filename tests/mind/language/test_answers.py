import re

import pytest

from aci_ext import cli
from aci_ext.interfaces.body import Speech
from aci_ext.mind.memory.meaning import Encoder, MeaningSearch, NoModel
from benchmarks.language_study.bench import Table
from tests.mind.language.test_orders import SCENE
from tests.mind.lives import awake, live, recorded, settings

ID = re.compile(r"\[([mbdg][\d.]+)")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return live(tmp_path_factory.mktemp("life") / "run")


@pytest.fixture
def ask(run, capsys):
    def answer(question):
        assert cli.main(["ask", str(run.path), question, "--model", "none"]) == 0
        return capsys.readouterr().out

    return answer


def leading_term(decision):
    ours, theirs = (decision.options[n].terms for n in (0, decision.rival))
    return max(ours, key=lambda name: ours[name] - theirs.get(name, 0.0))


def test_why_names_the_term_that_decided_and_changes_when_that_does():
    named = []
    for off in ("", "efe"):
        agent = awake(f"disable=[{off}]", "cycle.probe_chance=0")
        Table(SCENE).talk(agent, ["Sort the red cube."])
        first = agent.parts.knowledge.decisions[0]
        answer = agent.answer(f"Why {first.id}?")
        assert f"What decided it: {leading_term(first)} (" in answer
        named.append(leading_term(first))
    assert named[0] != named[1]


def test_why_that_place_names_the_advice_when_advice_decided():
    agent = awake()
    advice = Speech("adviser", "The red cube belongs in the right bin.")
    Table(SCENE).talk(agent, [advice, "Sort the red cube."])
    answer = agent.answer("Why did you put the red cube in the right bin?")
    assert "social (what I had been told" in answer
    assert "adviser said that the red cube belongs in the right bin" in answer


def test_why_cites_the_last_decision_of_the_trace(run, ask):
    last = recorded(run, "decision")[-1]
    answer = ask("Why did you do that?")
    assert last["options"][0]["text"] in answer
    assert ID.findall(answer)[0] == last["id"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What do you believe about red things?", "red object is accepted in the left bin"),
        ("What if you put a green cube in the middle bin?", "I would expect the middle bin"),
        ("What happened in episode 7?", "In episode 7 I finished"),
        ("Who are you?", "I have lived 20 episodes"),
    ],
)
def test_every_cited_id_is_real(ask, question, expected):
    answer = ask(question)
    assert expected in answer
    assert ID.findall(answer)
    for cited in ID.findall(answer)[:3]:
        assert "I do not know" not in ask(f"What is {cited}?")


@pytest.mark.parametrize(
    "question",
    [
        "What happened in episode 99?",
        "What do you believe about purple things?",
        "Why did you move the black cube?",
        "What is the capital of France?",
        "What is m99999?",
    ],
)
def test_it_says_when_it_does_not_know(ask, question):
    assert ask(question).startswith("I do not know")


def test_it_claims_no_feelings_and_asking_changes_no_file(run, ask):
    before = (run.path / "brain.db").read_bytes()
    assert "no claim to feelings" in ask("How do you feel?")
    assert (run.path / "brain.db").read_bytes() == before


MEMORIES = ["The mug slipped from my fingers.", "The operator said hello.", "The pad lit up."]


def test_with_no_model_it_says_so_and_searches_by_words(tmp_path):
    found = MeaningSearch(str(tmp_path), 10, str).search("When did the mug slip?", MEMORIES, 1)
    assert found.indices == (0,)
    assert "by words" in found.method
    assert "tokenizer.json" in found.method or "extra is not installed" in found.method


def test_a_real_model_finds_a_memory_that_shares_no_word():
    model = settings().language.embedding_model
    try:
        Encoder(model, download=False)
    except NoModel as reason:
        pytest.skip(str(reason))
    found = MeaningSearch(model, 10, str).search("Did you drop a cup?", MEMORIES, 1)
    assert found.indices == (0,)
    assert "by meaning" in found.method
