"""What is only felt in handling a thing can hinder a skill, but is never needed for it."""

from aci_ext.mind.world_model.determinise import Stance, operators_of
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.outcomes import Outcome
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import WorldState, attribute_facts
from tests.mind.lives import settings

SLIP = 0.05


def state(**felt):
    return WorldState({"#a": ("thing",)}, frozenset(attribute_facts("#a", felt)))


def view(**felt):
    return view_of(state(**felt), ("#a",))


def practised(*failures):
    rules = SkillRules(settings().world_model, ("thing",))
    raised = Outcome.between(state(), state().changed([("up", "#a")]), ("#a",))
    tries = [(view(weight="light", mass=0.06 + n / 100), True) for n in range(20)]
    for tried, worked in [*tries, *((each, False) for each in failures), *tries]:
        rules.learn_success(tried, worked, SLIP, False, ("weight", "mass"))
        if worked:
            rules.learn_change(tried, raised, False)
    return rules


def test_a_failure_before_the_grasp_does_not_make_it_need_to_know_the_weight():
    rules = practised(view(), view(), view(), view(weight="light", mass=0.04))
    assert rules.chances([view()], SLIP)[0][0] > 0.7
    for stance in Stance:
        assert [each.needs for each in operators_of("lift", rules, SLIP, stance, 0)] == [()]


def test_a_great_mass_still_hinders():
    rules = practised(*(view(weight="light", mass=mass) for mass in (2.1, 2.5, 3.2)))
    (heavy, _), (unknown, _) = rules.chances([view(weight="light", mass=2.8), view()], SLIP)
    assert heavy < 0.2 and unknown > 0.7
