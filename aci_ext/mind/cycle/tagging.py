"""Stage 8: tag a finished action with its reward, learn from it and remember it."""

from dataclasses import dataclass, field
from typing import Any

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Effect, Status
from aci_ext.mind.cycle.perceive import Action
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.parts import Parts
from aci_ext.mind.thought import Experience, Situation, Source, Thought
from aci_ext.mind.wording import name_of, spoken, value_text
from aci_ext.mind.world_model.forecast import Probe
from aci_ext.mind.world_model.model import Lesson


@dataclass(frozen=True)
class Tag:
    reward: float = 0.0
    reward_error: float = 0.0
    surprise: float = 0.0
    succeeded: bool = True
    thought: Thought | None = None
    predictions: list[dict[str, Any]] = field(default_factory=list)


def tag(action: Action, situation: Situation, modulation: Modulation, parts: Parts) -> Tag:
    """Only what the world did is evidence: an action that was blocked or cut short is none."""
    status = action.outcome.status if action.outcome else Status.INTERRUPTED
    candidate, accepted = action.candidate, action.accepted
    judged = accepted is not None
    if candidate.entity is None or (status not in (Status.DONE, Status.FAILED) and not judged):
        return Tag()

    place = situation.places.get(candidate.place or "")
    succeeded = status is Status.DONE or judged
    fields: dict[str, Any] = {
        "skill": action.intent.skill,
        "attributes": action.attributes,
        "place": candidate.place,
        "place_attributes": place.attributes if place else {},
        "succeeded": succeeded,
        "accepted": accepted,
        "findings": qualities(action.findings),
        "seconds": max(action.ended - action.started, 0.0) or candidate.seconds,
        "goal": candidate.task.goal if candidate.task else "",
        "decision": action.decision,
        "text": _account(action, succeeded),
    }
    effect = parts.context.skill(action.intent.skill).effect
    can_probe = effect is Effect.PROBE or (place is not None and not place.final)
    probe = Probe(action.intent.skill, candidate.place) if can_probe else None
    lesson = parts.world_model.learn(Experience(**fields), probe)
    memory = parts.memory.remember(Experience(**fields, surprise=lesson.surprise), modulation)
    _follow_up(action, lesson, memory, parts)

    reward, error, predictions = 0.0, 0.0, lesson.predictions
    if accepted is not None and candidate.place is not None:
        parts.conversation.on_feedback(candidate.entity, candidate.place, accepted)
        p = 0.5 if candidate.p_accepted is None else candidate.p_accepted
        reward = 1.0 if accepted else -1.0
        error = reward - (2 * p - 1)
        predictions.append(
            {"kind": "outcome", "p": max(p, 1 - p), "correct": (p > 0.5) == accepted}
        )
    parts.regulation.close_action(candidate, reward)
    salience = 0.5 + 0.5 * lesson.surprise
    thought = Thought(fields["text"], "tagging", Source.OBSERVED, salience, _ids(memory))
    return Tag(reward, error, lesson.surprise, succeeded, thought, predictions)


def _follow_up(action: Action, lesson: Lesson, memory: str, parts: Parts) -> None:
    """A surprise opens a goal to find out why, and the next plain outcome closes it."""
    visible = parts.world_model.visible(action.attributes)
    thing = name_of(visible)
    if lesson.surprise:
        parts.conversation.open_inquiry(f"find out why the {thing} surprised me", visible)
    elif action.accepted is not None:
        parts.conversation.close_inquiry(visible)
    if lesson.surprise and lesson.imagined:
        other = max(lesson.imagined, key=lambda item: item.p)
        text = f"The {spoken(other.place)} might have accepted the {thing} ({other.p:.0%})."
        data = {"place": other.place, "p": other.p}
        parts.memory.note(
            "hypothesis", text, data, source=Source.IMAGINED, keep=False, about=_ids(memory)
        )


def _ids(memory: str | None) -> tuple[str, ...]:
    return (memory,) if memory else ()


def _account(action: Action, succeeded: bool) -> str:
    reason = action.outcome.reason if action.outcome else ""
    if not succeeded:
        return f"I tried to {action.candidate.text}, and could not, because {reason}."
    seen = [
        f"{spoken(name)} {value_text(value)}" for name, value in sorted(action.findings.items())
    ]
    if action.accepted is not None:
        seen.insert(0, "accepted" if action.accepted else "rejected")
    return f"I chose to {action.candidate.text}: {', '.join(seen) or 'done'}."
