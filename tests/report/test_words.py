"""What the pages say, worked out by hand."""

import re

import pytest

from aci_ext.mind.context import MODULES
from aci_ext.mind.planning.placing import TERMS
from aci_ext.report.choices import Choices
from aci_ext.report.comparison import Compared, comparison_document
from aci_ext.report.curves import run_curve
from aci_ext.report.forest import beliefs_chart
from aci_ext.report.headline import figure
from aci_ext.report.history import contexts_chart, rules_chart
from aci_ext.report.progress import did_it_learn
from aci_ext.report.terms import meanings
from aci_ext.run.recap import in_words
from tests.mind.lives import live


def rows(scores):
    same = {"best_possible": 1, "failed_actions": 0, "hard_violations": 0, "simulator": "abstract"}
    return [
        {"episode": n, "life_episode": n, "score": s, "success": int(s == 1), "reward": s, **same}
        for n, s in enumerate(scores, 1)
    ]


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ([0, 1, 1], "too few"),
        ([1] * 6, "from the start"),
        ([0, 1, 0, 1, 1, 1, 0, 1, 1], "by episode 4: from then on, 5 of 6"),
        ([0, 1, 1, 1, 0, 0, 0, 1, 1, 1], "by episode 2: .* recovered by episode 8"),
        ([0, 1, 1, 1, 0, 0], "After episode 4 its score fell, and did not recover"),
        ([0, 0.1, 0, 0.1, 0.7, 0.8, 0.7, 0.8], "improved, mostly by episode 5"),
        ([0] * 9 + [1] * 3 + [0] * 9, "no clear gain"),
        ([0.3, 0.7, 0, 1, 0.3, 0, 0.7, 0.3], "no clear gain"),
    ],
)
def test_it_says_whether_and_when_it_learned(scores, words):
    assert re.search(words, did_it_learn(rows(scores), by_return=False))


def test_where_it_always_succeeds_it_counts_the_steps():
    steps = [{"steps": count, "fewest_steps": 5, "moved": 2} for count in (20, 10, 7, 5)]
    run = [row | more for row, more in zip(rows([1] * 4), steps, strict=True)]
    said = did_it_learn(run, by_return=False)
    assert "15.0 steps an episode over the first 2, and 6.0 over the last 2, where 5.0" in said


def test_the_smoothed_line_crosses_the_middle_where_the_scores_do():
    values = [row["value"] for row in run_curve(rows([0] * 30 + [1] * 30), "abstract").rows]
    assert values[29] < 0.5 < values[30] == pytest.approx(1 - values[29])


def test_conditions_are_compared_seed_by_seed():
    means = {"a": (0.2, 0.5, 0.9), "b": (0.1, 0.38, 0.82)}
    runs = [
        Compared(rows([mean]), {"scenario": "s", "agent": agent, "seed": str(seed)})
        for agent in means
        for seed, mean in enumerate(means[agent])
    ]
    ((row,),) = (s.table for s in comparison_document(runs).sections if s.title == "Differences")
    assert (row["condition"], row["reading"]) == ("agent=b", "worse")
    assert row["paired difference"] == pytest.approx(-0.1)


def test_what_is_left_of_a_sum_reads_as_zero():
    assert [figure(value) for value in (8.3e-17, -1e-15, 0.004)] == ["0.000", "0.000", "0.004"]


def test_a_plan_is_followed_to_where_it_was_dropped_and_late_verdicts_keep_their_order():
    def choose(place, *plan):
        option = {"text": plan[0], "role": "perform", "score": 1, "terms": {}, "detail": {}}
        steps = [{"text": text, "purpose": "", "rule": ""} for text in plan]
        decision = {"options": [option | {"evidence": (), "vetoed": ""}], "plan": steps}
        choices.add({"decision": decision, "act": {"skill": "go", "place": place}, "belongs": "x"})
        choices.add({"outcomes": [{"skill": "go", "status": "done", "reason": ""}]})

    choices = Choices()
    choose("x", "a", "b", "c", "d")
    choose("y", "b", "c", "d")
    choose("x", "e")
    choices.add({"feedback": [{"place": "x", "accepted": accepted} for accepted in (False, True)]})
    first, *_ = made = choices.finished()
    assert [step["fate"] for step in first["plan"]] == ["done", "done", "dropped", "not reached"]
    assert [choice["fate"] for choice in made] == ["misjudged", "replanned", "right"]


def test_rules_and_contexts_are_drawn_as_spells():
    def after(confident, current):
        rule = {"id": "b", "text": "It is so.", "mean": 0.8, "low": 0.4, "high": 1}
        contexts = [{"name": name, "current": name == current} for name in "AB"]
        return {"beliefs": [rule | {"confident": confident}], "contexts": contexts}

    learned = {1: after(False, "A"), 2: after(True, "A"), 3: after(True, "B"), 4: after(True, "A")}
    assert [(r["from"], r["to"]) for r in rules_chart(learned, "").rows] == [(1, 1), (2, 4)]
    spells = [r for r in contexts_chart(learned, "").rows if r["standing"] == "in force"]
    assert [(r["name"], r["from"], r["to"]) for r in spells] == [
        ("A", 1, 2),
        ("A", 4, 4),
        ("B", 3, 3),
    ]


def test_every_module_and_every_part_of_a_worth_is_explained():
    assert set(MODULES) <= set(meanings("modules"))
    assert set(TERMS) <= set(meanings("parts"))


def test_a_strong_belief_that_is_not_yet_sure_says_why():
    beliefs = [
        {"text": "Strong.", "mean": 0.95, "low": 0.85, "high": 1.0, "confident": False},
        {"text": "Weaker.", "mean": 0.8, "low": 0.6, "high": 0.95, "confident": True},
        {"text": "Untried.", "mean": 0.7, "low": 0.2, "high": 1.0, "confident": False},
    ]
    chart = beliefs_chart(beliefs, "")
    assert {row["text"]: row["standing"] for row in chart.rows} == {
        "Strong.": "another rule fits the same trials",
        "Weaker.": "confident",
        "Untried.": "too few or mixed trials",
    }
    assert b"another rule fits" in chart.render("svg")


def test_the_terminal_tells_the_rule_and_not_what_goes_without_saying(tmp_path):
    told = in_words(live(tmp_path / "run", "episodes=8"))
    assert "object is accepted in the" in told
    assert "works on any object" not in told and "shows a thing's" not in told
