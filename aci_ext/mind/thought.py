"""What the stages of the cycle pass to one another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from aci_ext.interfaces.body import Attributes, Entity, Fact, Place, Relation, Rules
from aci_ext.mind.world_model.state import WorldState

Step = tuple[str | None, str | None]  # (entity, place)


class Source(StrEnum):
    """Where a piece of knowledge came from. Only OBSERVED is ever counted as evidence."""

    OBSERVED = "observed"
    TOLD = "told"
    INFERRED = "inferred"
    IMAGINED = "imagined"


@dataclass(frozen=True)
class Situation:
    """The scene as the mind has it. Entities carry what probing found among their attributes."""

    entities: Mapping[str, Entity] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    rules: Rules = Rules()
    looked: bool = False
    facts: frozenset[Fact] = frozenset()
    goal: frozenset[Fact] = frozenset()  # this and the next two are the world's own orders
    goal_not: frozenset[Fact] = frozenset()
    seek_reward: bool = False
    hidden: Mapping[str, Entity] = field(default_factory=dict)  # out of sight, as last seen
    relations: tuple[Relation, ...] = ()
    told: Mapping[str, frozenset[str]] = field(default_factory=dict)  # taught words for each name


@dataclass(frozen=True)
class Task:
    """An open goal, grounded: a skill to do on a thing, a condition to meet, or reward to earn."""

    goal: str  # the goal's id
    skill: str  # "" for a condition or for reward, where any skill may serve
    entity: str | None = None
    # One place: an order. Several: whichever is right. None, for a relocation: off any place.
    places: tuple[str, ...] = ()
    priority: float = 1.0  # the goal's expected prospective value, about 0 to 1
    speaker: str = ""
    trust: float = 0.5  # in that speaker
    args: tuple[str, ...] = ()  # for a skill with `types`
    wanted: frozenset[Fact] = frozenset()  # to be made true
    unwanted: frozenset[Fact] = frozenset()  # to be made false
    seek_reward: bool = False
    sought: str = ""  # words for a thing that the order names and that has yet to be found


@dataclass(frozen=True)
class Proposition:
    """A typed claim in a thought, checked against beliefs, goals and the narrative."""

    predicate: str  # "serves" (a goal), "succeeds", "accepted", "reveals" or "permitted"
    subject: str
    support: float  # -1 contradicted, 0 unknown, 1 supported


@dataclass
class Candidate:
    """A possible next step. Its score is the sum of its terms times the present weights."""

    role: str  # "deliver", "probe", "perform", "look" or "leave" (give the task up)
    text: str  # in words, such as "move the red cube to the left bin"
    task: Task | None = None
    skill: str | None = None  # None for "leave"
    entity: str | None = None
    place: str | None = None
    origin: str = "goal"  # or "what_if", "monologue"
    seconds: float = 0.0
    p_success: float = 1.0
    p_accepted: float | None = None
    drift_risk: float = 0.0
    familiarity: float = 1.0  # relevance of the nearest recalled case of this step, 0 to 1
    propositions: tuple[Proposition, ...] = ()
    evidence: tuple[str, ...] = ()  # ids of memories and beliefs
    then: "Candidate | None" = None  # the delivery meant to follow a probe
    vetoed: str = ""  # the constraint that rules it out
    terms: dict[str, float] = field(default_factory=dict)  # signed: costs are negative
    score: float = 0.0
    typed: bool = False  # its skill has `types`, and takes `args`
    args: tuple[str, ...] = ()
    adopt: Callable[[], None] | None = None  # tells the planner that it was chosen
    plan: "tuple[PlanStep, ...]" = ()  # of which it is the first step


TERMS = ("utility", "information", "discovery", "social", "identity", "risk", "delay", "habit")


@dataclass(frozen=True)
class Option:
    """A candidate as it was judged: each term is weighted, and they add up to the score."""

    text: str
    role: str
    origin: str
    score: float
    terms: Mapping[str, float]
    evidence: tuple[str, ...] = ()
    vetoed: str = ""  # the constraint that ruled it out
    detail: Mapping[str, Any] = field(default_factory=dict)  # predictions, plan, free energy


@dataclass(frozen=True)
class PlanStep:
    """One step of the plan behind a decision, in words."""

    text: str  # such as "unstack a from b"
    purpose: str  # completes "I do it ...", such as "so that b is clear, which step 3 needs"
    rule: str = ""  # the rule by which it is expected to work, in words
    evidence: tuple[str, ...] = ()  # ids of that rule and of memories that bear it out


@dataclass(frozen=True)
class Decision:
    """Why one candidate won. Explanations are read from this and from nothing else."""

    id: str  # "d<life episode>.<tick>"
    life_episode: int
    time: float
    goal: str
    attributes: Attributes  # of the entity concerned
    place: str | None
    options: tuple[Option, ...]  # the winner first, then the rest by score
    rival: int | None  # index of the best permitted alternative for the same task
    deciding_terms: tuple[str, ...]  # where the winner led that rival, largest lead first
    why: str
    plan: tuple[PlanStep, ...] = ()  # the winner is its first step
    obstacle: str = ""  # with no plan for the goal: completes "I cannot, because ..."
    obstacle_evidence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Experience:
    """A transition: one finished action, and what was observed before and after it."""

    skill: str
    attributes: Attributes  # of the entity, as known when it was acted on
    place: str | None
    place_attributes: Attributes
    succeeded: bool
    accepted: bool | None  # None: no feedback came
    findings: Attributes
    seconds: float
    surprise: float = 0.0  # 0 to 1
    goal: str = ""
    decision: str = ""  # the Decision's id
    text: str = ""  # in words
    args: tuple[str, ...] = ()  # as the states spell them
    before: WorldState | None = None
    after: WorldState | None = None
    reward: float = 0.0
    cues: tuple[Fact, ...] = ()  # as they were when it was chosen


@dataclass(frozen=True)
class Belief:
    """A Beta belief in words, with its 95% interval."""

    id: str
    text: str
    mean: float
    low: float
    high: float
    observations: float
    confident: bool
    outcome: str  # "accepted", "succeeded", "effect", "reward", "reveals" or "ends"
    conditions: Attributes
    place: str | None


@dataclass(frozen=True)
class Thought:
    """An item that competes for the workspace, and may re-enter the next tick."""

    text: str
    stage: str  # the stage or module that made it
    source: Source
    salience: float = 0.5
    evidence: tuple[str, ...] = ()
