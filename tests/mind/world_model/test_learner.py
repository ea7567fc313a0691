"""The learner of preconditions, effects and rewards, against independent answers."""

from itertools import product
from math import lgamma, log, prod

import numpy as np
import pytest
from scipy.stats import beta

from aci_ext.interfaces.body import Effect, Entity, Percept, SkillSpec
from aci_ext.mind.context import Context
from aci_ext.mind.thinking import finish
from aci_ext.mind.thought import Experience
from aci_ext.mind.world_model import frequencies
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.cases import Cases
from aci_ext.mind.world_model.conjunctions import Conjunctions
from aci_ext.mind.world_model.hypotheses import Hypothesis
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.state import WorldState, attribute_facts
from aci_ext.mind.world_model.tracker import Tracker
from tests.mind.world_model.lessons import settings

ARGS = ("#x", "#y")


class Trials:
    """One skill with two arguments, shown transitions."""

    def __init__(self, seed=0):
        skill = SkillSpec("use", Effect.OTHER, types=("thing", "thing"))
        self.model = WorldModel(settings().world_model, Context(skills=(skill,)))
        self.rng = np.random.default_rng(seed)

    def state(self, facts=(), **attributes):
        described = [f for name, a in attributes.items() for f in attribute_facts(f"#{name}", a)]
        things = dict.fromkeys(("#x", "#y", "#z"), ("thing",))
        return WorldState(things, frozenset([*facts, *described]))

    def show(self, before, adds=(), deletes=(), worked=True, reward=0.0, args=ARGS):
        after = before.changed(adds, deletes) if worked else before
        fields = {"args": args, "before": before, "after": after, "reward": reward}
        self.model.learn(Experience("use", {}, None, {}, worked, None, {}, 1.0, **fields), None)
        finish(self.model.rethink())

    def predict(self, state):
        rules = self.model.rules_of("use")
        return rules.predict([view_of(state, ARGS)], self.model.learner.slip(rules))[0]

    def result(self, state):
        outcome = self.model.rules_of("use").likeliest(view_of(state, ARGS))
        return outcome.effects.apply(state, ARGS).facts

    def beliefs(self, outcome):
        return [belief for belief in self.model.beliefs() if belief.outcome == outcome]

    def coins(self, *facts):
        return [fact for fact in facts if self.rng.random() < 0.6]


@pytest.mark.parametrize("seed", range(5))
def test_the_chance_of_working_is_near_that_of_enumerating_every_conjunction(seed):
    rng, atoms, slip = np.random.default_rng(seed), [(f"p{n}",) for n in range(8)], 0.05
    priors = rng.uniform(0.05, 0.3, len(atoms))
    views = [View(frozenset(a for a in atoms if rng.random() < 0.7)) for _ in range(9)]
    failed, asked = dict.fromkeys(views[:4], 1.0), views[4:]
    posterior = {}
    for chosen in product((False, True), repeat=len(atoms)):
        needed = frozenset(atom for atom, yes in zip(atoms, chosen, strict=True) if yes)
        prior = prod(p if yes else 1 - p for p, yes in zip(priors, chosen, strict=True))
        posterior[needed] = prior * prod(slip if needed <= v.atoms else 1 for v in failed)
    total = sum(posterior.values())
    exact = [sum(p for needed, p in posterior.items() if needed <= v.atoms) / total for v in asked]
    ours = Conjunctions([(atom, True) for atom in atoms], priors, failed, slip, False)
    assert [chance for chance, _ in ours.judge(asked)] == pytest.approx(exact, abs=0.1)


def test_the_evidence_for_a_hypothesis_is_that_of_the_textbook_formula():
    red, blue = (View(frozenset({("@colour", "?0", f"={c}")})) for c in ("red", "blue"))
    cases, prior = Cases(), frequencies.Frequencies()
    for view, label, count in ((red, "a", 5), (red, "b", 1), (blue, "b", 4)):
        cases.add(view, label, count)
        prior.note(label)
    base = {"a": 1 / 4, "b": 2 / 4}

    def cell(counts, size):
        ways = sum(lgamma(size * base[k] + n) - lgamma(size * base[k]) for k, n in counts.items())
        return np.exp(ways + lgamma(size) - lgamma(size + sum(counts.values())))

    def evidence(*cells):
        by_size = [[cell(each, size) for size in frequencies._CONCENTRATIONS] for each in cells]
        return log(frequencies._MIX_PRIORS @ np.prod(frequencies._MIXES @ np.transpose(by_size), 1))

    counts = cases.count([Hypothesis(), Hypothesis((), (("@colour", "?0"),))])
    expected = [evidence({"a": 5, "b": 5}), evidence({"a": 5, "b": 1}, {"b": 4})]
    assert prior.evidence(counts, ["a", "b"]) == pytest.approx(expected)


P, Q, R, LIT = ("p", "#x"), ("q", "#x", "#y"), ("r", "#y"), ("lit", "#z")
CONDITIONS = {
    "a conjunction with a negation": lambda f, x, y: P in f and Q in f and R not in f,
    "alike in an attribute": lambda f, x, y: x["hue"] == y["hue"],
    "ordered in a number": lambda f, x, y: x["mass"] > y["mass"],
    "a threshold": lambda f, x, y: x["mass"] < 0.6 and P in f,
    "a thing that is no argument": lambda f, x, y: LIT in f and Q in f,
    "either of two": lambda f, x, y: P in f or R in f,
}


@pytest.mark.parametrize("as_effect", [False, True], ids=["of working", "of an effect"])
@pytest.mark.parametrize("name", CONDITIONS)
def test_it_learns_each_form_of_condition(name, as_effect):
    trials, right = Trials(), []
    for number in range(130):
        facts = trials.coins(P, Q, R, LIT)
        x, y = (
            {"hue": str(trials.rng.choice(list("abc"))), "mass": trials.rng.random()} for _ in "xy"
        )
        state, met = trials.state(facts, x=x, y=y), CONDITIONS[name](facts, x, y)
        if number >= 90 and as_effect:
            right.append((("done",) in trials.result(state)) == met)
        elif number >= 90:
            right.append((trials.predict(state).works > 0.5) == met)
        trials.show(state, [("done",)] * met, worked=met or as_effect)
    assert np.mean(right) >= 0.9


def test_several_outcomes_have_their_own_chances_and_intervals():
    trials = Trials()
    for number in range(40):
        trials.show(trials.state([P]), [R] if number % 4 else [Q], [P] * bool(number % 4))
    common, rare = trials.beliefs("effect")
    assert common.text == "If use(x, y) works, afterwards r(y) and not p(x)."
    assert (rare.low, rare.high) == pytest.approx(beta(11, 31).interval(0.95))
    chances = sorted(trials.predict(trials.state([P])).outcomes.values())
    assert chances == pytest.approx([0.25, 0.75], abs=0.03)


def test_an_effect_that_was_already_so_is_the_same_outcome():
    trials = Trials()
    trials.show(trials.state([P, R]), deletes=[P])
    trials.show(trials.state([]), [R])
    assert len(trials.beliefs("effect")) == 1
    assert trials.result(trials.state([P])) == {R}


def test_one_thing_in_two_arguments_leaves_open_which_the_effect_is_on():
    trials = Trials()
    trials.show(trials.state(), [("p", "#x")], args=("#x", "#x"))
    trials.show(trials.state(), [("p", "#y")])
    assert [each.text for each in trials.beliefs("effect")] == [
        "If use(x, y) works, afterwards p(y)."
    ]


def test_a_noisy_reward_is_tied_to_its_condition():
    trials = Trials()
    for _ in range(80):
        facts = trials.coins(P, Q, R)
        trials.show(trials.state(facts), reward=trials.rng.normal(5 if Q in facts else -1, 0.3))
    rewards = [trials.predict(trials.state(facts)).reward for facts in ([Q], [P])]
    assert rewards == pytest.approx([5, -1], abs=0.5)


def test_random_failures_become_no_condition():
    trials = Trials()
    for _ in range(100):
        trials.show(trials.state(trials.coins(P, Q, R)), worked=trials.rng.random() > 0.2)
    (rule,) = trials.beliefs("succeeded")
    assert rule.text == "The skill use(thing x, thing y) works."
    assert rule.low < 0.8 < rule.high


def test_an_effect_that_changes_for_good_is_learned_anew():
    trials = Trials()
    for effect in [P] * 40 + [R] * 6:
        trials.show(trials.state(), [effect])
    assert trials.result(trials.state()) == {R}


def test_a_fact_is_kept_while_its_thing_is_out_of_sight_and_a_doubt_is_no_evidence():
    tracker, cup = Tracker(), Entity("cup", {"colour": "red"}, confidence={"colour": 0.6})
    tracker.see(
        Percept(
            0.0, (cup, Entity("box", {})), facts=frozenset({("in", "cup", "box"), ("ajar", "box")})
        )
    )
    assert ("@colour", "#cup", "=red") in tracker.state.facts - tracker.evidence(0.8).facts
    tracker.see(Percept(1.0, (Entity("box", {}),)))
    assert tracker.situation.facts == {("in", "cup", "box")}
    tracker.see(Percept(2.0, (cup, Entity("box", {}))))
    assert not tracker.situation.facts
