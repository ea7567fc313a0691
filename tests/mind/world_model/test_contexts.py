from functools import partial

import numpy as np
import pytest

from aci_ext.mind.brain import codec
from aci_ext.mind.thinking import finish
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.choices import Option, Verdict
from aci_ext.mind.world_model.scenes import Scenes
from aci_ext.mind.world_model.state import attribute_facts
from tests.mind.world_model.lessons import BINS, VALUES, Pupil

OTHERS = VALUES | {"finish": ("silk", "fur")}


def by_finish(thing, _, shift=0):
    return BINS[VALUES["finish"].index(thing["finish"]) - shift]


def moved_on(thing, things):
    return by_finish(thing, things, 1)


def by_age(thing, _):
    return "ac"[thing["age"] == "old"]


def practise(pupil, rule, episodes, values=VALUES, **keys):
    return [pupil.live(pupil.three(values), rule, **keys) for _ in range(episodes)]


def test_an_unrelated_task_leaves_a_mastered_one_whole():
    pupil = Pupil()
    practise(pupil, by_finish, 10)
    assert np.mean(practise(pupil, by_age, 15, OTHERS)[5:]) > 0.9
    assert practise(pupil, by_finish, 2) == [1, 1]
    assert pupil.model.changes() == [11, 26]


def test_a_task_that_starts_from_old_rules_cannot_spoil_them():
    def drifted(thing, things):
        return by_age(thing, things) if thing["finish"] == "fur" else "b"

    pupil = Pupil()
    practise(pupil, by_age, 8)
    (before,) = pupil.model.contexts()
    practise(pupil, by_age, 3, OTHERS)
    assert not pupil.model.changes()
    practise(pupil, drifted, 5, OTHERS, scored=True)
    assert pupil.model.contexts()[0]["verdicts"] == before["verdicts"]


def test_a_new_asker_makes_a_new_scene_though_the_rest_is_like_an_old_one():
    scenes, things = Scenes(), [{"finish": "matt"}] * 3
    settings = [{"by": "ann"}, {"by": "bo", "a": "red", "b": "blue", "c": "pink"}, {"by": "cy"}]
    met = [
        scenes.enter(0, things, cues).scene for cues in [*settings, settings[0]] for _ in range(12)
    ]
    assert met == [0] * 12 + [1] * 12 + [2] * 12 + [0] * 12


def test_a_rule_that_returns_costs_one_mistake():
    pupil = Pupil()
    turns = [practise(pupil, (by_finish, moved_on)[turn % 2], 7) for turn in range(5)]
    assert [sum(turn) * 3 for turn in turns[3:]] == pytest.approx([20, 20])
    assert [context["current"] for context in pupil.model.contexts()] == [True, False]


def test_a_change_in_one_rule_leaves_the_others():
    def one_moved(thing, things):
        return "b" if thing["finish"] == "matt" else by_finish(thing, things)

    pupil = Pupil()
    practise(pupil, by_finish, 10)
    matt = {"finish": "matt", "maker": "x", "age": "old"}
    assert [pupil.live([matt] * 3, one_moved) for _ in range(3)][-1] == 1
    assert practise(pupil, one_moved, 3) == [1, 1, 1]


@pytest.mark.parametrize("cue", ["speaker", "mat"])
def test_it_finds_the_cue_that_picks_the_rule(cue):
    pupil = Pupil()
    scores = [
        pupil.live(pupil.three(), (by_finish, moved_on)[side], **{cue: ("one", "two")[side]})
        for side in pupil.rng.integers(2, size=22).tolist()
    ]
    assert np.mean(scores[14:]) > 0.92
    assert not any("asked_by" in belief.text for belief in pupil.model.beliefs())


@pytest.mark.parametrize("accuracy", [0.8, 1.0])
def test_it_learns_how_far_to_trust_feedback(accuracy):
    pupil = Pupil()
    practise(pupil, by_finish, 20, accuracy=accuracy)
    (context,) = pupil.model.contexts()
    assert context["reliability"] == pytest.approx(accuracy, abs=0.07)


def test_one_success_decides_for_a_thing_that_is_otherwise_unknown():
    pupil, rare = Pupil(), {"finish": "silk", "maker": "x"}
    pupil.tell(rare, "b", True)
    for _ in range(9):
        pupil.tell({"finish": "matt", "maker": "x"}, "a", True)
        pupil.model.sleep(good=1, bad=0)
    assert pupil.guess(rare) == "b"


def test_a_restored_library_goes_on_exactly_as_the_first():
    first, second = Pupil(), Pupil()
    practise(first, by_finish, 6)
    practise(first, by_age, 5, OTHERS)
    practise(first, lambda *_: "b", 1, OTHERS)
    second.model.restore(codec.unpack(*codec.pack(first.model.state())))
    second.context.life_episode = first.context.life_episode
    for pupil in (first, second):
        pupil.rng = np.random.default_rng(1)
        practise(pupil, moved_on, 3)
    assert codec.pack(first.model.state()) == codec.pack(second.model.state())


def test_it_learns_from_a_score_alone():
    pupil = Pupil()
    assert np.mean(practise(pupil, by_finish, 20, scored=True)[15:]) > 0.9


def widest(thing, things):
    return "ab"[thing["span"] == max(each["span"] for each in things)]


def odd_one(thing, things):
    return "bc"[[each["maker"] for each in things].count(thing["maker"]) == 1]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (widest, "greatest in span"),
        (odd_one, "the odd one out in maker"),
        (lambda thing, _: "ac"[thing["span"] > 0.6], "its span is above 0."),
    ],
)
def test_it_learns_and_states_rules_of_numbers_and_relations(rule, words):
    pupil = Pupil()
    scenes = ([each | {"span": pupil.rng.random()} for each in pupil.three()] for _ in range(20))
    assert np.mean([pupil.live(things, rule) for things in scenes][12:]) > 0.9
    assert any(words in belief.text for belief in pupil.model.beliefs())


def test_a_score_alone_can_refute_a_firm_rule():
    pupil = Pupil()
    practise(pupil, by_finish, 10)
    assert np.mean(practise(pupil, moved_on, 12, scored=True)[9:]) > 0.85


def test_it_goes_on_trying_while_everything_is_refused_but_not_for_ever():
    pupil, thing, offered = Pupil(), {"finish": "matt"}, 0
    pupil.context.life_episode = 1
    while pupil.model.forecast(thing, BINS).right[-1] < 0.5 and offered < 30:
        pupil.tell(thing, BINS[offered % 3], False)
        offered += 1
    assert offered == 12


def test_a_thing_that_all_places_refused_is_offered_to_each_in_turn():
    pupil, thing = Pupil(), {"finish": "matt"}
    for place in "ccccccaaabbb":
        pupil.tell({"finish": "gloss"}, "a", True)
        pupil.tell(thing, place, False)
    offered = set()
    for pupil.context.life_episode in (2, 3, 4):
        offered.add(place := pupil.guess(thing))
        pupil.tell(thing, place, False)
    assert offered == set(BINS)


def test_a_threshold_among_many_values_can_fall_in_any_gap():
    for cut in (70, 71, 72):
        pupil = Pupil()
        views = [View(frozenset(attribute_facts("?0", {"span": n + 0.5}))) for n in range(150)]
        cases = [(v, Verdict(Option("ab"[n > cut]), True), 1.0) for n, v in enumerate(views)]
        era = pupil.model.verdicts.rules.era
        era.add(cases)
        finish(era.search())
        assert float(era.best.hypothesis.atoms[0][-1][1:]) == cut + 1


def test_a_near_miss_at_a_threshold_is_no_change_however_many_contexts_are_stored():
    pupil = Pupil()
    for task in range(4):
        practise(pupil, partial(by_finish, shift=task % 3), 5, speaker=f"asker {task}")
    practise(pupil, lambda *_: "a", 1, {"maker": ("z",)}, speaker="di")
    for span in pupil.rng.random(140).tolist():
        if not 0.38 < span < 0.45:
            pupil.tell({"span": span}, "ab"[span > 0.4], True)
    pupil.model.sleep(good=1, bad=0)
    rules = pupil.model.verdicts.rules
    before = rules.era.context
    pupil.tell({"span": 0.402}, "a", False)
    finish(rules.rethink())
    assert rules.era.context == before
