"""Acts on remarks about its work: right, wrong, undo that, try again, things have changed."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from aci_ext.interfaces.attributes import measures
from aci_ext.interfaces.body import Attributes, Entity
from aci_ext.mind.goals.aims import Aim
from aci_ext.mind.goals.book import Status
from aci_ext.mind.goals.system import Goals
from aci_ext.mind.language.chronicle import Change, Chronicle
from aci_ext.mind.language.grounding import binned, known_things
from aci_ext.mind.language.paraphrase import weight_text
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Control, Order, Things, Where
from aci_ext.mind.language.turns.controls import Controls
from aci_ext.mind.language.turns.dialogue import Dialogue
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Source, Task
from aci_ext.mind.wording import called, looks, name_of, spoken

ACTIONS = ("undo", "retry", "mended", "changed", "right", "wrong", "wrong now")


class ToldVerdict(NamedTuple):
    attributes: Attributes
    place: str
    accepted: bool
    trust: float


@dataclass
class Tidings:
    """What speech has for the world model."""

    verdicts: list[ToldVerdict] = field(default_factory=list)
    retry: bool = False
    changed: bool = False


@dataclass
class Remarks:
    """Lives for one episode."""

    _chronicle: Chronicle
    _memory: Memory
    _identity: Identity
    _goals: Goals
    _dialogue: Dialogue
    _controls: Controls
    _reliability: float  # of a place's own verdicts
    tidings: Tidings = field(default_factory=Tidings)
    _judged: set[tuple[str, int, float]] = field(default_factory=set)

    def take(self, action: str, who: str) -> bool:
        """Whether the arm must halt."""
        dialogue = self._dialogue
        if action == "undo":
            self._undo(who)
        elif action == "retry":
            self.tidings.retry = True
            if not self.retry(who):
                dialogue.replies.append("All right. I will not go by what failed before.")
        elif action == "mended":
            self.tidings.retry = True
            dialogue.replies.append("Thank you. I will not go by what failed before.")
        elif action == "changed":
            self.tidings.changed = True
            dialogue.replies.append("Thank you. I will not rely so much on what I have learned.")
        else:
            delivered = any(act.verb != "see" for act in self._chronicle.today)
            carrying = any(entity.held for entity in dialogue.situation.entities.values())
            now = (carrying and action == "wrong now") or not delivered
            if action != "right" and now and self._goals.wanted:
                self._controls.take(Control("stop"), who)
                return True
            self._judge(action == "right", who)
        return False

    def report(self, task: Task, status: str) -> None:
        """Tell a weight that was asked for, and ask for help with what it has had to give up."""
        dialogue = self._dialogue
        errand = next((each for each in dialogue.given if each.goal.id == task.goal), None)
        entity = dialogue.situation.entities.get(task.entity or "")
        if errand and entity and errand.order.action == "weigh" and status == "done":
            weight = weight_text(entity.attributes, measures(entity.attributes).get("mass"))
            dialogue.replies += [f"The {called(entity)} is {weight}."] * bool(weight)
        if errand and errand.goal.status is Status.FAILED and status == "left" and not task.skill:
            dialogue.replies.append(
                f"Can you help, {errand.goal.speaker}? Tell me how it is done, or change "
                "something and say 'try again'."
            )

    @property
    def is_stuck(self) -> bool:
        """Whether it has given up the last order, for want of a way."""
        last = [e for e in self._dialogue.given if not e.order.negated][-1:]
        return any(e.goal.status is Status.FAILED and (e.aims or e.searched) for e in last)

    def retry(self, who: str) -> bool:
        """Take up the last order again, if it has ended."""
        last = next((e for e in reversed(self._dialogue.given) if not e.order.negated), None)
        if last and not last.goal.open and last.order.action != "undo":
            self._dialogue.order(replace(last.order, then=False, replaces=""), who)
        elif self._goals.world.retry() or self._goals.resume():
            self._dialogue.replies.append("I am trying again.")
        else:
            return False
        return True

    def _judge(self, accepted: bool, who: str) -> None:
        replies, places = self._dialogue.replies, self._dialogue.situation.places
        act = next((act for act in self._chronicle.latest() if act.verb != "see"), None)
        if act is None:
            replies.append("I have done nothing yet. What should I do?")
            return
        if act.place not in places or not places[act.place].final or act.result == "failed":
            sorry = "I am sorry. Say 'undo that', or tell me what I should have done."
            replies.append("Thank you." if accepted else sorry)
            return
        verb = "belongs" if accepted else "does not belong"
        gist = f"the {name_of(looks(act.thing))} {verb} in the {spoken(act.place)}"
        trust = self._identity.trust(who)
        if (who, act.episode, act.time) not in self._judged:  # said twice, it is still one verdict
            self._judged.add((who, act.episode, act.time))
            text, data = f"{who} said that {gist}.", {"speaker": who, "trust": trust}
            memory = self._memory.note(
                "advice", text, data, source=Source.TOLD, keep=True, about=[act.memory]
            )
            measured = {} if act.mass is None else {"mass": act.mass}
            verdict = ToldVerdict({**act.thing, **measured}, act.place, accepted, trust)
            self.tidings.verdicts.append(verdict)
            if act.result in ("accepted", "rejected"):
                agrees = accepted == (act.result == "accepted")
                if_true = self._reliability if agrees else 1 - self._reliability
                self._identity.check(who, if_true, 1 - if_true, float(agrees), memory)
        replies.append(f"{'Thank you' if accepted else 'I am sorry'}. I will remember that {gist}.")

    def _undo(self, who: str) -> None:
        dialogue, change = self._dialogue, self._chronicle.change
        if change is None:
            if self._goals.wanted:
                self._controls.take(Control("cancel"), who)
            else:
                dialogue.replies.append("I have done nothing that I could undo.")
            return
        entity = known_things(dialogue.situation).get(change.entity or "")
        if entity and binned(entity, dialogue.situation):
            thing, place = called(entity), spoken(entity.place or "")
            dialogue.replies.append(
                f"I cannot undo that: the {thing} is in the {place}, and what is in there stays."
            )
        elif (change.added or change.removed) and not _only_carried(change, entity):
            # A fact that holds both ways only tells where the thing happened to stand.
            lost = {
                fact
                for fact in change.removed
                if len(fact) < 3 or (fact[0], *fact[:0:-1]) not in change.removed
            }
            dialogue.restore(Aim(frozenset(lost), change.added), change.entity, who)
        elif entity and (entity.place != change.origin or change.added):
            where = Where("named", (meanings(change.origin),)) if change.origin else Where("table")
            dialogue.focus = [entity.id]
            dialogue.order(Order("move", (Things(number="one", refers="it"),), where), who)
        else:
            dialogue.replies.append("What I last did changed nothing that I can see.")


def _only_carried(change: Change, entity: Entity | None) -> bool:
    """From the table to a place or onto a thing, so that carrying it back will do."""
    two_way = all((fact[0], *fact[:0:-1]) in change.removed for fact in change.removed)
    lifted = bool(entity) and any(
        fact[1:2] == (change.entity,) and (fact[0], *fact[:0:-1]) not in change.added
        for fact in change.added
    )
    return lifted and two_way and change.origin is None
