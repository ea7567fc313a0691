"""What the planner is asked, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from aci_ext.interfaces.body import Fact
from aci_ext.mind.thought import PlanStep
from aci_ext.mind.world_model.lifting import Args
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import NAME, WorldState


class Action(NamedTuple):
    skill: str
    args: Args = ()


@dataclass(frozen=True)
class Condition:
    """A goal, in the state's spelling. With `action`, the goal is to have done that."""

    wanted: frozenset[Fact] = frozenset()
    unwanted: frozenset[Fact] = frozenset()
    action: Action | None = None
    sought: str = ""  # words for a thing that must be found before the goal can even be put

    @property
    def terms(self) -> set[str]:
        return {term for fact in self.wanted | self.unwanted for term in fact[1:]}

    def names_a_place(self, state: WorldState) -> bool:
        return any(term[0] == NAME and term in state.things for term in self.terms)


@dataclass(frozen=True)
class Constraints:
    """What no step of any plan may do, each with the words for why."""

    things: dict[str, str]  # that may be no argument
    actions: dict[Action, str]
    ban: Callable[[Action], str] | None = None
    one_way: frozenset[str] = frozenset()  # places that give nothing back
    stowed: frozenset[str] = frozenset()  # the things in those
    bound_for: frozenset[Args] = frozenset()  # the only uses of them that the goal asks for
    settled: frozenset[str] = frozenset()  # things that are as other goals want: no experiment
    kept: dict[str, str] = field(default_factory=dict)  # places that it must not open, or shut
    hampered: frozenset[Action] = frozenset()  # of `actions`: the body may manage them yet
    among: frozenset[str] | None = None  # the only arguments that it thinks of, for now

    def disturbs(self, fact: Fact, args: Args) -> bool:
        """Whether a change of that fact is a change to what is barred, though it is no argument."""
        if len(fact) < 2 or fact[1] in args:
            return False
        return fact[1] in self.kept if fact[1][0] == NAME else fact[1] in self.things

    def allows(self, action: Action, state: WorldState, rules: SkillRules) -> bool:
        """Also by what it is known to do to other things."""
        flips = rules.flips(state, action.args) if self.things or self.kept else ()
        return not (self.against(action) or any(self.disturbs(f, action.args) for f in flips))

    def against(self, action: Action) -> str:
        reasons = (self.things[term] for term in action.args if term in self.things)
        reason = next(reasons, "") or self.actions.get(action, "")
        if not reason and self.one_way and action.args not in self.bound_for:
            final = any(term in self.one_way or term in self.stowed for term in action.args)
            reason = "that could not be undone" * final
        return reason or (self.ban(action) if self.ban else "")


@dataclass(frozen=True)
class FirstStep:
    action: Action
    role: str  # "perform" on the way to the goal, or "probe" to find something out
    terms: dict[str, float]
    chance: float = 1.0  # that it works
    plan: tuple[PlanStep, ...] = ()
    adopt: Callable[[], None] | None = None  # to be called if it is chosen


@dataclass(frozen=True)
class Advice:
    steps: tuple[FirstStep, ...] = ()  # with none, the goal is to be given up
    obstacle: str = ""  # with no plan for the goal: completes "I cannot, because ..."
    evidence: tuple[str, ...] = ()
    refused: bool = False  # the obstacle is a constraint
