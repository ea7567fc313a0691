"""Stop, carry on, cancel, allow, yes and no: what each does to the orders and the holds."""

from dataclasses import dataclass

from aci_ext.mind.goals.book import Goal, Status
from aci_ext.mind.goals.system import Goals
from aci_ext.mind.language import paraphrase
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.tree import Control, Order
from aci_ext.mind.language.turns import amendments
from aci_ext.mind.language.turns.dialogue import Dialogue

_STOPPED = "I have stopped. Say 'carry on' when I should go on."
_STILL = "I have stopped, and will keep still until you want something."
_READY = "All right. I am ready for an order."


@dataclass(frozen=True)
class Controls:
    """Lives for one episode."""

    _goals: Goals
    _dialogue: Dialogue
    _lexicon: Lexicon

    def take(self, control: Control, speaker: str) -> None:
        dialogue = self._dialogue
        asking, holds = dialogue.asking, self._goals.holds.asked_before(dialogue.turn)
        waved_off = control == Control("cancel")
        if holds and (control.action in ("yes", "no", "resume") or waved_off):
            leave = control.action == "yes"
            self._goals.holds.answer(holds, leave=leave)
            kept = paraphrase.listed(hold.goal.text for hold in holds)
            dialogue.replies.append(f"I will {kept}." if leave else "I am carrying on.")
            if control.action == "resume":
                self._goals.resume()
        elif control.action == "stop":
            self._goals.stop()
            dialogue.replies.append(_STOPPED if self._goals.wanted else _STILL)
        elif control.action == "allow":
            self._allow(control, speaker)
        elif control.action == "cancel":
            goals = self._withdrawn(control)
            spares = self._goals.wanted or control.scope in ("things", "henceforth")
            if not goals and spares and (control.where or any(t.words for t in control.things)):
                # "Never mind the black one", of an order about more than that
                dialogue.order(Order("move", control.things, control.where, negated=True), speaker)
                return
            self._cancel(goals)
            if control.scope == "all" or not goals:
                dialogue.agenda.let_go()
        elif asking and asking.question and control.action == "no":
            self._cancel([asking.goal])
        elif asking and asking.question and asking.question.about in ("consent", "despite"):
            dialogue.restate(asking, amendments.consented(asking, self._lexicon), speaker)
        elif control.action == "no" and not self._goals.wanted:
            dialogue.replies.append("All right.")
        elif control.action == "no":
            self.take(Control("stop"), speaker)
        elif self._goals.resume():
            dialogue.replies.append("I am carrying on.")
        elif asking:
            dialogue.replies.append(str(asking.question))
        else:
            dialogue.replies.append("All right." if self._goals.wanted else _READY)

    def _allow(self, control: Control, speaker: str) -> None:
        """Ends the prohibitions and holds that are about no more than what it names."""
        dialogue = self._dialogue
        bans = amendments.allowed(
            control, dialogue.agenda.prohibitions.in_force, dialogue.focus, dialogue.situation
        )
        if theirs := [ban.goal for ban in bans if ban.goal.speaker not in (speaker, "")]:
            whose = theirs[-1].speaker
            dialogue.replies.append(
                f"{whose} told me to {theirs[-1].text}, so {whose} must allow it."
            )
            return
        holds = self._goals.holds
        holds.answer([hold for hold in holds.all if hold.bans[0] in bans], leave=False)
        self._goals.withdraw([ban.goal for ban in bans if ban.goal.open], Status.CANCELLED)
        order = Order("move", control.things, control.where)
        if bans:
            dialogue.attend(control.things)
            dialogue.replies.append(f"Thank you. I no longer keep to '{bans[-1].goal.text}'.")
        elif control.things:
            dialogue.order(order, speaker)
        else:
            dialogue.replies.append("All right.")

    def _withdrawn(self, control: Control) -> list[Goal]:
        """With nothing named, the world's orders are meant, unless a person's is open."""
        dialogue = self._dialogue
        # Only an answer ends a hold, and a prohibition is not withdrawn in the same breath.
        standing = [
            e
            for e in dialogue.agenda.errands
            if not (e.order.negated and control.things and e.turn == dialogue.turn)
            and (e.goal.content or e.goal.status is not Status.PROPOSED)
        ]
        errands = amendments.withdrawn(control, standing, dialogue.given, dialogue.situation)
        spoken, handed = [errand.goal for errand in errands], self._goals.world.open
        named = control.where or any(each.words or each.name for each in control.things)
        if named or "standing" in control.scope or not handed:
            return spoken
        if control.scope == "all":
            return spoken + handed
        return spoken if set(errands) & set(dialogue.given) else handed

    def _cancel(self, goals: list[Goal]) -> None:
        dialogue = self._dialogue
        self._goals.withdraw(goals, Status.CANCELLED)
        texts = paraphrase.listed(f"'{goal.text}'" for goal in goals)
        dialogue.replies.append(
            f"I have cancelled {texts}." if goals else "All right. I had no such order to cancel."
        )
