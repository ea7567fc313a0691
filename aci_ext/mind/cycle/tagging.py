"""Stage 8: tag a finished action with its reward, learn from it and remember it."""

from dataclasses import dataclass, field, replace
from typing import Any

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Effect, Fact, Status
from aci_ext.mind.bounds import bounded
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.perceive import Action, Perception
from aci_ext.mind.cycle.regulation import Regulation
from aci_ext.mind.language.conversation import Conversation
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.thought import Experience, Situation, Source, Thought
from aci_ext.mind.wording import name_of, spoken, value_text
from aci_ext.mind.world_model.deeds import deed
from aci_ext.mind.world_model.forecast import Probe
from aci_ext.mind.world_model.lesson import Lesson
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.phrasing import change_text
from aci_ext.mind.world_model.state import WorldState, term_of

_NOWHERE = WorldState({})  # a delivery is not learned from the state after it


@dataclass(frozen=True)
class Tag:
    reward: float = 0.0
    reward_error: float = 0.0
    surprise: float = 0.0
    succeeded: bool = True
    thought: Thought | None = None
    predictions: list[dict[str, Any]] = field(default_factory=list)
    supposed: dict[Fact, bool] = field(default_factory=dict)
    deed: Fact | None = None  # for the state to remember


@dataclass(frozen=True)
class Tagger:
    context: Context
    world: WorldModel
    memory: Memory
    conversation: Conversation
    regulation: Regulation

    def tag(
        self, action: Action, situation: Situation, after: WorldState, modulation: Modulation
    ) -> Tag:
        """Only what the world did is evidence: an action that was blocked or cut short is none."""
        status = action.outcome.status if action.outcome else Status.INTERRUPTED
        candidate, accepted = action.candidate, action.accepted
        judged = accepted is not None or (action.outcome is None and action.reward != 0)
        # That the body cannot act on a thing out of sight is a condition like any other.
        unseen = status is Status.BLOCKED and any(a in situation.hidden for a in candidate.args)
        tried = judged or unseen or status in (Status.DONE, Status.FAILED)
        if not tried or not (candidate.typed or candidate.entity):
            return Tag()

        experience = _experience(action, situation, after, status is Status.DONE or judged)
        place = situation.places.get(candidate.place or "")
        can_probe = self.context.skill(experience.skill).effect is Effect.PROBE
        can_probe |= bool(action.findings) if candidate.typed else bool(place and not place.final)
        lesson = self.world.learn(
            experience, Probe(experience.skill, candidate.place) if can_probe else None
        )
        memory = self.memory.remember(replace(experience, surprise=lesson.surprise), modulation)
        reward, error, predictions = 0.0, 0.0, lesson.predictions
        if candidate.typed and action.before:
            self.world.learn_ending(action.before, False)
            outcome = str(lesson.outcome) if experience.succeeded else "failed"
            self.world.rules_of(experience.skill).cite(outcome, memory)
            reward = bounded(action.reward, -1.0, 1.0)
            error = bounded(action.reward - lesson.expected_reward, -2.0, 2.0)
        else:
            self._follow_up(action, lesson, memory)
        if accepted is not None and candidate.entity and candidate.place:
            reward, error = self._feel_verdict(action, lesson)
        self.regulation.close_action(candidate, reward)
        mute = (
            candidate.typed and experience.succeeded and self.world.rules_of(experience.skill).mute
        )
        salience = 0.5 + 0.5 * lesson.surprise
        thought = Thought(experience.text, "tagging", Source.OBSERVED, salience, _ids(memory))
        return Tag(
            reward,
            error,
            lesson.surprise,
            experience.succeeded,
            thought,
            predictions,
            lesson.supposed,
            deed(experience.skill, experience.args) if mute and not situation.seek_reward else None,
        )

    def tag_late(self, action: Action, situation: Situation, modulation: Modulation) -> Tag:
        """The verdict alone, of a delivery that has been tagged without it."""
        experience = _experience(action, situation, _NOWHERE, True)
        lesson = self.world.learn_verdict(experience, Lesson())
        memory = self.memory.remember(replace(experience, surprise=lesson.surprise), modulation)
        self._follow_up(action, lesson, memory)
        reward, error = self._feel_verdict(action, lesson)
        salience = 0.5 + 0.5 * lesson.surprise
        thought = Thought(experience.text, "tagging", Source.OBSERVED, salience, _ids(memory))
        return Tag(reward, error, lesson.surprise, True, thought, lesson.predictions)

    def tag_unjudged(self, perception: Perception) -> None:
        """At the episode's end: the deliveries that had no verdict share its score or reward."""
        actions, situation = perception.owed.actions, perception.situation
        answering, things = self.world.answering, len(situation.entities) + len(situation.hidden)
        if not actions:
            return
        for _ in actions:
            answering.note(None)
        rewards = [action.reward for action in actions]
        rewards[-1] += perception.reward
        share = answering.share(rewards, perception.score, things)
        deliveries = [_experience(action, situation, _NOWHERE, True) for action in actions]
        if answering.piecemeal:
            for delivery, reward in zip(deliveries, rewards, strict=True):
                self.world.learn_verdict(replace(delivery, accepted=reward > 0), Lesson())
        elif share is not None:
            self.world.learn_score(deliveries, share * things, max(things - len(actions), 0))

    def _feel_verdict(self, action: Action, lesson: Lesson) -> tuple[float, float]:
        """Its reward, and how far that is above what was expected."""
        candidate, accepted = action.candidate, bool(action.accepted)
        self.conversation.on_feedback(str(candidate.entity), str(candidate.place), accepted)
        p = 0.5 if candidate.p_accepted is None else candidate.p_accepted
        lesson.predictions.append(
            {"kind": "outcome", "p": max(p, 1 - p), "correct": (p > 0.5) == accepted}
        )
        reward = 1.0 if accepted else -1.0
        return reward, reward - (2 * p - 1)

    def _follow_up(self, action: Action, lesson: Lesson, memory: str) -> None:
        """A surprise opens a goal to find out why, and the next plain outcome closes it."""
        visible = qualities(self.world.visible(action.attributes))
        thing = name_of(visible)
        if lesson.surprise:
            self.conversation.open_inquiry(f"find out why the {thing} surprised me", visible)
        elif action.accepted is not None:
            self.conversation.close_inquiry(visible)
        if lesson.surprise and lesson.imagined:
            other = max(lesson.imagined, key=lambda item: item.p)
            text = f"The {spoken(other.place)} might have accepted the {thing} ({other.p:.0%})."
            data = {"place": other.place, "p": other.p}
            self.memory.note(
                "hypothesis", text, data, source=Source.IMAGINED, keep=False, about=_ids(memory)
            )


def _experience(
    action: Action, situation: Situation, after: WorldState, worked: bool
) -> Experience:
    candidate, entities = action.candidate, {*situation.entities, *situation.hidden}
    place = situation.places.get(candidate.place or "")
    names = candidate.args if candidate.typed else (candidate.entity,)
    return Experience(
        skill=action.intent.skill,
        attributes=action.attributes,
        place=candidate.place,
        place_attributes=place.attributes if place else {},
        succeeded=worked,
        accepted=action.accepted,
        findings=action.findings,
        seconds=max(action.ended - action.started, 0.0) or candidate.seconds,
        goal=candidate.task.goal if candidate.task else "",
        decision=action.decision,
        text=_account(action, after, worked),
        args=tuple(term_of(name, entities) for name in names),
        before=action.before,
        after=after if candidate.typed else None,
        reward=action.reward,
        cues=action.cues,
    )


def _ids(memory: str | None) -> tuple[str, ...]:
    return (memory,) if memory else ()


def _account(action: Action, after: WorldState, worked: bool) -> str:
    reason, step = action.outcome.reason if action.outcome else "", action.candidate.text
    if not worked:
        return f"I tried to {step}, and could not{f', because {reason}' if reason else ''}."
    seen = [
        f"{spoken(name)} {value_text(value)}" for name, value in sorted(action.findings.items())
    ]
    if action.accepted is not None:
        seen.insert(0, "accepted" if action.accepted else "rejected")
    if action.candidate.typed and action.before:
        seen = [
            change_text(action.before, after),
            *[f"reward {action.reward:g}"] * bool(action.reward),
        ]
    return f"I chose to {step}: {', '.join(seen) or 'done'}."
