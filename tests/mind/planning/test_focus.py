"""The few things that a goal in a crowd is likely to turn on."""

from aci_ext.mind.planning.focus import focus
from aci_ext.mind.world_model.atoms import OTHER, SOME, TYPE
from aci_ext.mind.world_model.operators import Effects, Operator
from aci_ext.mind.world_model.state import WorldState

THINGS = {f"#{n}": ("thing",) for n in range(9)} | {"#spanner": ("thing", "tool")}
HELD = ("held", "?0")
TAKE = Operator("take", ("thing",), (), Effects((HELD,)))
LEAVE = Operator("leave", ("thing",), ((HELD, True),), Effects((), (HELD,)))
WITH_A_TOOL = (SOME, (TYPE, OTHER, "=tool"), ("held", OTHER))
MEND = Operator("mend", ("thing",), ((WITH_A_TOOL, True),), Effects((("whole", "?0"),)))


def test_it_takes_in_ties_what_is_in_hand_and_what_a_skill_would_need():
    facts = {("on", "#1", "#0"), ("on", "#2", "#1"), ("held", "#3"), ("on", "#4", "#5")}
    near = focus(["#0"], WorldState(THINGS, frozenset(facts)), [TAKE, LEAVE, MEND])
    assert near == {"#0", "#1", "#2", "#3", "#spanner"}


def test_there_is_none_where_nearly_all_things_are_tied_together():
    facts = frozenset(("on", f"#{n + 1}", f"#{n}") for n in range(7))
    assert focus(["#0"], WorldState(THINGS, facts), [TAKE, LEAVE]) is None
