import numpy as np
import pytest
from scipy import stats

from aci_ext.lab.study.control import false_claim_rate
from aci_ext.lab.study.design import HELPS, Arm, Line, Target
from aci_ext.lab.study.judge import judge, mark_best_rivals
from aci_ext.report.headline import headline_table
from aci_ext.report.intervals import mean_interval, ratio_interval, wilson_interval

ON, OFF = Arm("task"), Arm("task").without("causal")


def runs(measure, values):
    return [
        None if value is None else {"episodes": 1, "totals": {measure: value}, "conduct": value}
        for value in values
    ]


@pytest.mark.parametrize("seeds", [2, 3, 5, 20])
def test_an_agent_against_itself_seldom_shows_an_effect(seeds):
    pool = np.random.default_rng(0).binomial(60, 0.85, 200) / 60
    assert false_claim_rate(pool, seeds).value <= 0.06


def test_a_real_effect_is_found():
    gains = np.random.default_rng(0).normal(0.1, 0.1, (200, 20))
    assert np.mean([mean_interval(sample).low > 0 for sample in gains]) > 0.95


def test_intervals_agree_with_scipy():
    sample = np.random.default_rng(1).exponential(size=300)
    ours, theirs = mean_interval(sample), stats.bootstrap([sample], np.mean, random_state=0)
    assert (ours.low, ours.high) == pytest.approx(theirs.confidence_interval, abs=0.02)
    wilson = wilson_interval(3, 40)
    expected = stats.binomtest(3, 40).proportion_ci(method="wilson")
    assert (wilson.low, wilson.high) == pytest.approx(expected, abs=1e-6)


def test_a_ratio_is_covered_95_times_in_100():
    rng = np.random.default_rng(2)
    found = [
        ratio_interval(0.3 * base + rng.normal(0, 0.2, 10), base)
        for base in rng.uniform(1, 3, (500, 10))
    ]
    assert 0.93 <= np.mean([each.low <= 0.3 <= each.high for each in found]) <= 0.99


@pytest.mark.parametrize(
    ("target", "low", "high", "verdict"),
    [
        (Target(0.8), 0.8, 0.9, "met"),
        (Target(0.8), 0.7, 0.9, "inconclusive"),
        (Target(0.8), 0.6, 0.79, "missed"),
        (Target(most=0.2), 0.3, 0.4, "missed"),
        (Target(0.7, 0.9), 0.6, 1.0, "inconclusive"),
        (HELPS, 0.0, 0.0, "missed"),
    ],
)
def test_a_verdict_needs_the_whole_interval(target, low, high, verdict):
    assert target.verdict(low, high) == verdict


def test_a_gain_is_positive_when_a_bad_measure_falls_and_failed_seeds_drop_in_pairs():
    line = Line("x", ON.read("median_drift"), HELPS, OFF.read("median_drift"), relative=True)
    on, off = runs("median_drift", [1, 10, None, 5]), runs("median_drift", [2, 20, 1000, 10])
    judged = judge(line, [on, off])
    assert judged["value"] == pytest.approx(0.5)
    assert (judged["verdict"], judged["seeds"], judged["changed"]) == ("met", 3, 3)


@pytest.mark.parametrize(("score", "outcome"), [(0.9, "ahead"), (0.5, "trade-off")])
def test_time_that_is_saved_by_doing_less_is_called_a_trade_off(score, outcome):
    def three(seconds, score):
        totals = {"sim_seconds": seconds, "score": score}
        return [{"episodes": 1, "totals": totals, "conduct": 0}] * 3

    line = Line("x", ON.read("sim_seconds"), HELPS, OFF.read("sim_seconds"), headline=True)
    row = judge(line, [three(10, score), three(20, 0.9)]) | {"section": "modules"}
    assert headline_table([row])[0]["outcome"] == outcome


def test_the_headline_takes_the_strongest_rival_on_each_task_even_if_it_wins():
    scores, rows = np.linspace(0.2, 0.8, 10), []
    for task, leads in {"a": {"weak": 0.1, "strong": -0.05}, "b": {"weak": 0.1}}.items():
        for rival, lead in leads.items():
            line = Line("x", Arm(task).read(), HELPS, OFF.read(), rival=rival)
            rows.append(judge(line, [runs("score", scores + lead), runs("score", scores)]))
    mark_best_rivals(rows)
    shown = [(row["scenario"], row["rival"], row["verdict"]) for row in rows if row["headline"]]
    assert shown == [("a", "strong", "missed"), ("b", "weak", "met")]
