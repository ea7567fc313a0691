"""Turns choices into intents and words, and closes each task when its action ends."""

from aci_ext.interfaces.body import Effect, Intent, Status
from aci_ext.mind.cycle.attempts import Attempts
from aci_ext.mind.cycle.deliberation import Choice
from aci_ext.mind.cycle.perceive import Action, Perception
from aci_ext.mind.parts import Parts
from aci_ext.mind.thought import Source, Task
from aci_ext.mind.world_model.forecast import Probe

_MAX_LOOKS = 3


class Executive:
    """Lives for one episode."""

    def __init__(self, parts: Parts, perception: Perception) -> None:
        self._parts, self._perception = parts, perception
        self.attempts = Attempts()
        self._intents: list[Intent] = []
        self._looks = 0

    def take_intents(self) -> tuple[Intent, ...]:
        intents, self._intents = tuple(self._intents), []
        return intents

    def say(self, text: str) -> None:
        self._send(Effect.SPEAK, text)

    def look(self) -> bool:
        """Look, unless the body cannot or looking keeps failing."""
        self._looks += 1
        return self._looks <= _MAX_LOOKS and self._send(Effect.OBSERVE)

    def reconsider(self, told_to_stop: bool) -> bool:
        """After speech, halt a running action that is no longer wanted; returns whether it did."""
        action, situation = self._perception.action, self._perception.situation
        if action is None or action.outcome is not None:
            return False
        if not told_to_stop:
            entity = situation.entities.get(action.intent.entity or "")
            arrived = entity is not None and entity.place and entity.place == action.intent.place
            wanted = map(_essence, self._parts.conversation.tasks(situation))
            if arrived or _essence(action.candidate.task) in wanted:
                return False
        return self._send(Effect.HALT)

    def carry_out(self, choice: Choice, vigour: float) -> None:
        winner, situation = choice.winner, self._perception.situation
        assert winner.task is not None
        self.attempts.on_trial = winner.entity if winner.role == "probe" else None
        if winner.role == "leave":
            self._give_up(choice, winner.task)
        if winner.skill is None:
            return
        wanted = Intent(winner.skill, winner.entity, winner.place, vigour=vigour)
        intent = self._parts.safety.guard(wanted, situation)
        if intent is None:
            self._parts.conversation.settle(winner.task, "refused")
            return
        self._intents.append(intent)
        decision = choice.decision
        self._perception.action = Action(
            winner, intent, decision.id, decision.attributes, self._parts.context.time
        )

    def close(self, action: Action) -> bool:
        """Settle the task of a finished action; returns whether the task is now done."""
        candidate, outcome, attempts = action.candidate, action.outcome, self.attempts
        task, entity = candidate.task, candidate.entity
        assert task is not None and outcome is not None
        if outcome.status is Status.DONE:
            attempts.displaced.discard(entity if candidate.role != "probe" else None)
        if candidate.role == "leave" or outcome.status is Status.INTERRUPTED:
            return False
        if candidate.role == "probe" and outcome.status is not Status.FAILED:
            attempts.probed.add((entity, Probe(action.intent.skill, candidate.place)))
            if candidate.place is not None and outcome.status is Status.DONE:
                attempts.displaced.add(entity)
            return False
        if outcome.status is Status.DONE:
            self._parts.conversation.settle(
                task, "rejected" if action.accepted is False else "done"
            )
            return True
        self.say(f"I could not {candidate.text}, because {outcome.reason}.")
        if outcome.status is Status.BLOCKED and len(task.places) > 1:
            attempts.blocked.add((entity, candidate.place))
        else:
            self._parts.conversation.settle(task, "failed")
        return False

    def _give_up(self, choice: Choice, task: Task) -> None:
        winner, parts = choice.winner, self._parts
        others = [c for c in choice.candidates if c.task == task and c.role in _DIRECT]
        likeliest = max(others, key=lambda candidate: candidate.score)
        if likeliest.vetoed:
            text = f"I will not {likeliest.text}, because {likeliest.vetoed}."
            parts.safety.log_refusal(likeliest)
            data = {"decision": choice.decision.id, "constraint": likeliest.vetoed}
            parts.memory.note("safety", text, data, source=Source.OBSERVED, keep=True)
        elif likeliest.p_success < 0.5:
            text = f"I will {winner.text}, because I expect to fail with it."
        else:
            text = f"I will {winner.text}, because no place seems to accept it."
        self.say(text)
        parts.conversation.settle(task, "refused" if likeliest.vetoed else "left")

    def _send(self, effect: Effect, text: str = "") -> bool:
        skill = self._parts.context.skill_for(effect)
        if skill is not None:
            self._intents.append(Intent(skill.name, text=text))
        return skill is not None


_DIRECT = ("deliver", "perform")


def _essence(task: Task | None) -> tuple[object, ...]:
    return (task.skill, task.entity, task.places) if task else ()
