"""What goes into self-regulation each tick, and what comes out. Plain floats, no tensors."""

from collections.abc import Mapping
from dataclasses import dataclass

TRANSMITTERS = ("DA", "5HT", "NE", "OXT", "TST", "HA", "ORX")
AFFECT = ("valence", "arousal", "curiosity", "confidence", "focus")
RELATIONS = ("temporal", "causal", "similarity", "relevance")


@dataclass(frozen=True)
class Stimulus:
    """What just happened. The first group is zero on all but the tick of the event."""

    reward: float = 0.0  # accepted minus rejected
    reward_error: float = 0.0  # reward minus what was expected, -2 to 2
    surprise: float = 0.0  # this and the rest are 0 to 1
    novelty: float = 0.0
    progress: float = 0.0  # a task was completed
    failure: float = 0.0
    social: float = 0.0  # someone spoke
    danger: float = 0.0  # a constraint was at stake, or a sensor failed

    effort: float = 0.0  # the body is at work
    goal_pressure: float = 0.0  # tasks are open
    uncertainty: float = 0.0  # about the last choice's outcome
    thought_valence: float = 0.0  # -1 to 1, from the thought buffer and from savouring
    thought_arousal: float = 0.0


@dataclass(frozen=True)
class Modulation:
    """How the transmitters and affect set the rest of the cycle."""

    levels: Mapping[str, float]  # TRANSMITTERS, 0 to 1
    affect: Mapping[str, float]  # AFFECT; valence is -1 to 1, the rest 0 to 1
    weights: Mapping[str, float]  # by a candidate's term; 1 at rest in the balanced temperament
    relations: Mapping[str, float]  # RELATIONS, and "social" and "positive"; 1 at baseline
    beam_width: int
    beam_depth: int
    recall_breadth: float  # 1 at baseline
    consolidation: float  # priority of what is remembered now; 1 at baseline
    attention_threshold: float  # thoughts less salient than this stay out of the workspace
    vigour: float  # for Intent.vigour
    wander_gate: bool
    sleep_due: bool  # histamine and orexin have fallen: nap at the next safe pause
    haste: float = 0.0  # for each open task, the chance that a detour now costs a task later
    patience: float = 1.0  # on the wait before a failure is tested again
