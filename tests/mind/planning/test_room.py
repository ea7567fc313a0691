"""It keeps room to work in, and makes some when its body finds none."""

from aci_ext.mind.planning.grounding import ground
from aci_ext.mind.planning.plan_finder import Groundwork, PlanFinder
from aci_ext.mind.planning.problem import Problem
from aci_ext.mind.planning.relaxation import relax
from aci_ext.mind.planning.room import clearing, tidied
from aci_ext.mind.planning.route import Route
from aci_ext.mind.planning.search import Target
from aci_ext.mind.planning.steps import Action, Condition, Constraints
from aci_ext.mind.thinking import finish
from aci_ext.mind.world_model.determinise import Stance, operators_of
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.operators import Effects, Operator
from aci_ext.mind.world_model.outcomes import Outcome
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import WorldState
from tests.mind.lives import settings
from tests.mind.worlds import Towers


def blocks(*facts):
    return WorldState(dict.fromkeys(["#a", "#b", "#c"], ("block",)), frozenset(facts))


def test_of_two_steps_that_would_do_it_takes_the_one_that_brings_less_about():
    up = ("up", "?0")
    operators = [
        Operator("crowd", ("block",), ((up, True),), Effects((("near", "?0"),), (up,))),
        Operator("lower", ("block",), ((up, True),), Effects((), (up,))),
    ]
    task = finish(ground(operators, blocks(("up", "#a")), Constraints({}, {}), 100))
    crowd = [step for step in task.steps if step.action.skill == "crowd"]
    down = Target(0, task.mask([("up", "#a")]))
    route = Route(finish(relax(task)), crowd, down, task.start, Stance.LIKELY)
    assert finish(tidied(route)).actions == [("lower", ("#a",))]


def test_it_takes_away_what_is_tied_to_a_thing_that_its_body_could_not_get_at():
    agent = Towers.mind()
    for _ in range(3):
        Towers.of(["ab", "c"], ["ba"]).live(agent)
    state, grasp = blocks(("on", "#b", "#a"), ("idle",)), Action("take", ("#a",))

    def first_steps(hampered):
        constraints = Constraints({}, {grasp: "no"}, hampered=frozenset(hampered))
        goal = Condition(frozenset([("held", "#a")]))
        problem = Problem(agent.parts.world_model, settings().planning, state, goal, constraints)
        route = finish(clearing(problem, PlanFinder(problem, Groundwork())))
        return route and route.actions

    assert first_steps([grasp]) == [("take", ("#b",))]
    assert first_steps([]) is None  # a prohibition is no lack of room


def test_an_outcome_that_never_met_a_tie_undoes_it_as_the_others_do():
    rules, args, on = SkillRules(settings().world_model, ("block",)), ("#a",), ("on", "#a", "#b")
    for before, made in [([on], "left"), ([], "right")] * 3:
        view = view_of(blocks(*before), args)
        rules.learn_success(view, True, 0.05, False)
        rules.learn_change(
            view, Outcome.between(blocks(*before), blocks((made, "#a")), args), False
        )
    effects = {each.effects for each in operators_of("shove", rules, 0.05, Stance.LIKELY, 0)}
    after = {each.apply(blocks(on), args).facts for each in effects}
    assert after == {frozenset([("left", "#a")]), frozenset([("right", "#a")])}
