"""What earlier tasks lead it to expect of a new one."""

import pytest

from aci_ext.mind.world_model.gists import gist_of
from aci_ext.mind.world_model.hypotheses import HIDDEN, Bias, Hypothesis, attributes_of
from aci_ext.mind.world_model.likeness import Likeness, traits
from aci_ext.mind.world_model.structure import Structure
from tests.mind.world_model.lessons import BINS, Pupil, settings
from tests.mind.world_model.test_contexts import by_age, by_finish, practise, widest


def test_traits_say_how_things_differ_and_name_no_value():
    things = [{"maker": m, "age": "old", "span": s} for m, s in zip("xxy", (1, 2, 3), strict=True)]
    assert traits(things, [{"mat": "a"}, {"mat": "a"}, {}, {}]) == {
        "age of things": "alike",
        "maker of things": "one odd",
        "span of things": "all different",
        "mat of places": "mixed",
    }


def test_a_scene_takes_after_those_that_are_built_like_it_and_rules_none_out():
    likeness = Likeness()
    for scene, spread in enumerate(["alike", "one odd", "all different"]):
        for _ in range(10):
            likeness.note(scene, {"maker": spread})
    likeness.note(3, {"maker": "one odd"})
    shares = likeness.shares([0, 1, 2])
    assert sum(shares) == pytest.approx(1)
    assert shares[1] > 0.8
    assert min(shares) > 0.05


def spanned(pupil, finishes):
    values = {"finish": finishes, "age": ("old", "new")}
    return [each | {"span": pupil.rng.random()} for each in pupil.three(values)]


def schooled(off=()):
    pupil = Pupil(off)
    practise(pupil, by_finish, 6, speaker="ann")
    for _ in range(10):
        pupil.live(spanned(pupil, ("silk", "fur")), widest, speaker="bo")
    practise(pupil, by_age, 6, speaker="cy")
    return pupil


def test_a_new_task_is_expected_to_have_the_form_of_the_one_that_it_is_built_like():
    def widest_elsewhere(thing, things):
        return "ca"[widest(thing, things) == "b"]

    mistakes = []
    for pupil in (schooled(off=["schemas"]), schooled()):
        scenes = (spanned(pupil, ("wool", "felt")) for _ in range(5))
        mistakes.append(sum(1 - pupil.live(s, widest_elsewhere, speaker="di") for s in scenes))
    forms = pupil.model.verdicts.rules.era.bias.forms
    assert attributes_of(max(forms, key=forms.get)) == ("span among all",)
    assert forms[HIDDEN] > settings().world_model.forms.hidden
    assert mistakes[1] < mistakes[0]


def test_it_expects_another_kind_to_go_elsewhere_once_that_has_been_so():
    pupil = Pupil()
    practise(pupil, by_finish, 6)
    model, (silk, fur) = pupil.model, ({"finish": name} for name in ("silk", "fur"))
    model.expect_change()
    for thing, place, accepted in [(silk, "a", True), (silk, "a", True), (fur, "b", False)]:
        model.verdicts.rules.eras = [max(model.verdicts.rules.eras, key=lambda e: e.context)]
        pupil.tell(thing, place, accepted)
    era, taken = model.verdicts.rules.era, model.forecast(fur, BINS).right[0]
    assert era.bias.apart == 0.5
    era.lean(era.bias._replace(apart=0.0))
    assert taken < 0.85 * model.forecast(fur, BINS).right[0]


def test_a_favoured_attribute_is_not_added_to_a_rule_for_free():
    cases, boosts = Pupil().model.verdicts.rules.era.cases, {"finish": 9.0}
    structure = Structure(cases, settings().world_model.forms, Bias(boosts))
    old = Hypothesis((((("@age", "?0", "=old"), True),),))
    assert structure.log_prior(old._replace(splits=(("@finish", "?0"),))) < structure.log_prior(old)


def test_a_gist_leaves_out_a_test_that_explains_only_a_stray_verdict():
    pupil = Pupil()
    practise(pupil, by_age, 8)
    pupil.tell({"finish": "silk", "maker": "x", "age": "old"}, "b", True)
    verdicts = pupil.model.verdicts
    era = max(verdicts.rules.eras, key=lambda era: era.size)
    by_age_alone = Hypothesis((), (("@age", "?0"),))
    era.count([by_age_alone._replace(guards=(((("@finish", "?0", "=silk"), True),),))])
    assert gist_of(era, verdicts.patterns) == (by_age_alone, True)
