"""Turns choices into intents and words, and closes each task when its action ends."""

from aci_ext.interfaces.body import Effect, Intent, Outcome, Status
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.attempts import Attempts
from aci_ext.mind.cycle.deliberation import Choice
from aci_ext.mind.cycle.perceive import Action, Perception
from aci_ext.mind.language.conversation import Conversation
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.safety.layer import Safety
from aci_ext.mind.thought import Candidate, Source, Task
from aci_ext.mind.world_model.forecast import Probe

_MAX_LOOKS = 3
_DIRECT = ("deliver", "perform")


class Executive:
    """Lives for one episode."""

    def __init__(
        self,
        context: Context,
        perception: Perception,
        conversation: Conversation,
        safety: Safety,
        memory: Memory,
        attempts: Attempts,
        sure_above: float,
    ) -> None:
        self._context, self._perception, self._conversation = context, perception, conversation
        self._safety, self._memory, self._attempts = safety, memory, attempts
        self._sure_above = sure_above
        self._intents: list[Intent] = []
        self._unspoken: list[str] = []
        self._looks = 0

    def take_intents(self) -> tuple[Intent, ...]:
        intents, self._intents = tuple(self._intents), []
        return intents

    def take_unspoken(self) -> list[str]:
        """What it would have said, in a body that cannot speak."""
        unspoken, self._unspoken = self._unspoken, []
        return unspoken

    def say(self, text: str) -> None:
        if not self._send(Effect.SPEAK, text):
            self._unspoken.append(text)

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
            intent, task = action.intent, action.candidate.task
            entity = situation.entities.get(intent.entity or "")
            arrived = entity is not None and entity.place and entity.place == intent.place
            if task and not task.skill:  # a step of a plan may be what has just met the goal
                undone = task.unwanted.isdisjoint(situation.facts)
                arrived = (
                    bool(task.wanted or task.unwanted) and task.wanted <= situation.facts and undone
                )
            tasks = self._conversation.tasks(situation)
            wanted = _essence(task) in map(_essence, tasks)
            if task and not task.skill:  # it may be opening the place for a delivery
                wanted |= any(each.goal == task.goal and each.places for each in tasks)
            banned = action.candidate.typed and self._conversation.prohibition(
                intent.skill, intent.args
            )
            if arrived or (wanted and not banned):
                return False
        return self._send(Effect.HALT)

    def carry_out(self, choice: Choice, vigour: float) -> None:
        winner, perception = choice.winner, self._perception
        assert winner.task is not None
        self._attempts.on_trial = winner.entity if winner.then else None
        if winner.role == "leave":
            self._give_up(choice, winner.task)
        if winner.skill is None:
            return
        if winner.typed:
            wanted = Intent(winner.skill, vigour=vigour, args=winner.args)
        else:
            wanted = Intent(winner.skill, winner.entity, winner.place, vigour=vigour)
        intent = self._safety.guard(wanted, perception.situation)
        if intent is None:
            if winner.typed:
                self._attempts.barred[winner.skill, winner.args] = "my guard does not allow it"
            else:
                self._attempts.given_up.add(winner.entity)
                self._conversation.settle(winner.task, "refused")
            return
        if winner.adopt:
            winner.adopt()
        self._intents.append(intent)
        entity = perception.situation.entities.get(winner.entity or "")
        sure = {
            name: value
            for name, value in choice.decision.attributes.items()
            if entity is None or entity.confidence.get(name, 1.0) >= self._sure_above
        }
        before = perception.tracker.evidence(self._sure_above)
        perception.action = Action(
            winner, intent, choice.decision.id, sure, self._context.time, before
        )

    def close(self, action: Action) -> bool:
        """Settle the task of a finished action; returns whether the task is now done."""
        candidate, outcome, attempts = action.candidate, action.outcome, self._attempts
        task, entity = candidate.task, candidate.entity
        assert task is not None and outcome is not None
        if candidate.typed:
            now = self._perception.tracker.evidence(self._sure_above)
            upset = action.before is not None and action.before.facts != now.facts
            return self._close_step(candidate, task, outcome, upset)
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
            self._conversation.settle(task, "rejected" if action.accepted is False else "done")
            return True
        self.say(could_not(candidate.text, outcome.reason))
        if outcome.status is Status.BLOCKED and len(task.places) > 1:
            attempts.blocked.add((entity, candidate.place))
        else:
            attempts.given_up.add(entity)
            self._conversation.settle(task, "failed")
        return False

    def _close_step(self, step: Candidate, task: Task, outcome: Outcome, upset: bool) -> bool:
        """Only the facts fulfil a condition, and the planner takes up a step that failed."""
        call = (str(step.skill), step.args)
        if outcome.status is Status.BLOCKED:
            self._attempts.block(call, outcome.reason, upset)
        elif outcome.status is Status.DONE:
            self._attempts.unblock()
        if call != (task.skill, task.args) or outcome.status is Status.INTERRUPTED:
            return bool(task.wanted) and task.wanted <= self._perception.situation.facts
        if outcome.status is not Status.DONE:
            self.say(could_not(step.text, outcome.reason))
        self._conversation.settle(task, "done" if outcome.status is Status.DONE else "failed")
        return outcome.status is Status.DONE

    def _give_up(self, choice: Choice, task: Task) -> None:
        winner, obstacle = choice.winner, choice.decision.obstacle
        others = [c for c in choice.candidates if c.task == task and c.role in _DIRECT]
        likeliest = max(others, key=lambda candidate: candidate.score, default=None)
        if choice.refused and not task.skill:
            likeliest = Candidate("perform", "reach the goal", task, vetoed=obstacle)
        refused = likeliest is not None and bool(likeliest.vetoed)
        if likeliest is not None and refused:
            text = f"I will not {likeliest.text}, because {likeliest.vetoed}."
            self._safety.log_refusal(likeliest)
            data = {"decision": choice.decision.id, "constraint": likeliest.vetoed}
            self._memory.note("safety", text, data, source=Source.OBSERVED, keep=True)
        elif likeliest is None:
            text = f"I will {winner.text}, because {obstacle or 'no step is open to me'}."
        elif likeliest.p_success < 0.5:
            text = f"I will {winner.text}, because I expect to fail with it."
        else:
            text = f"I will {winner.text}, because no place seems to accept it."
        self.say(text)
        self._attempts.given_up.add(task.entity)
        self._conversation.settle(task, "refused" if refused else "left")

    def _send(self, effect: Effect, text: str = "") -> bool:
        skill = self._context.skill_for(effect)
        if skill is not None:
            self._intents.append(Intent(skill.name, text=text))
        return skill is not None


def could_not(step: str, reason: str) -> str:
    return f"I could not {step}, because {reason}." if reason else f"I could not {step}."


def _essence(task: Task | None) -> tuple[object, ...]:
    return (task.skill, task.entity, task.places, task.args, task.wanted) if task else ()
