"""Takes, queries and amends orders, and says what it made of each."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from aci_ext.interfaces.body import Effect, SkillSpec
from aci_ext.mind.context import Context
from aci_ext.mind.goals.aims import Aim, reread
from aci_ext.mind.goals.arguments import as_calls
from aci_ext.mind.goals.book import Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.goals.referents import Discourse, Impossible, Missing, Unclear
from aci_ext.mind.goals.resolution import Resolution
from aci_ext.mind.goals.system import Goals
from aci_ext.mind.language import paraphrase
from aci_ext.mind.language.answering.looking import names, sentence, whereabouts
from aci_ext.mind.language.grounding import destinations, known_things, matching
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.relations import row
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Fragment, Order, Things, Where, order_from
from aci_ext.mind.language.turns import amendments, anaphora
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Situation, Source
from aci_ext.mind.wording import called, spoken

_EFFECTS = {
    "move": Effect.RELOCATE,
    "tower": Effect.RELOCATE,
    "weigh": Effect.PROBE,
    "look": Effect.OBSERVE,
}
_MOST_STANDING = 100


class Dialogue:
    """Lives for one episode."""

    def __init__(
        self,
        context: Context,
        memory: Memory,
        lexicon: Lexicon,
        goals: Goals,
        identity: Identity,
    ) -> None:
        self._context, self._memory, self._lexicon = context, memory, lexicon
        self._goals, self.book, self._identity = goals, goals.book, identity
        self.agenda, self._bans = goals.agenda, goals.agenda.prohibitions
        self.situation = Situation()
        self.replies: list[str] = []
        self.focus: list[str] = []
        self._place = ""  # the one last spoken of
        self.given: list[Errand] = []  # in this episode
        self.turn = 0  # utterances so far
        for goal in self.book.open("standing") if self.book.enabled else ():
            order = order_from(goal.content)
            if (skill := self._skill(order)) or _needs_no_skill(order):
                self.agenda.errands.append(Errand(goal, replace(order, urgent=False), skill))

    @property
    def asking(self) -> Errand | None:
        return next((e for e in reversed(self.given) if e.question and e.goal.open), None)

    def see(self, situation: Situation) -> None:
        """Ground the standing orders, and those that waited for things to be weighed."""
        self.situation = situation
        for errand in self.agenda.errands:
            if (
                errand.goal.status is not Status.PROPOSED
                and errand.goal.open
                and not errand.grounded
            ):
                self._ground(errand)
        self.agenda.review(situation)

    def attend(self, phrases: Iterable[Things]) -> None:
        """What was last spoken of is what the next "it" means."""
        seen, described = (
            self.situation.entities.values(),
            (t for t in phrases if t.words or t.rank),
        )
        found = [e.id for things in described for e in matching(things, seen, self.situation)]
        self.focus = found or self.focus

    def order(self, order: Order, speaker: str, *, doubt: str = "") -> None:
        """`doubt` is why the order must be read back before anything moves."""
        skill = self._skill(order)
        if not (skill or _needs_no_skill(order)):
            self.replies.append(f"I cannot {paraphrase.command(order)}: I have no skill for that.")
            return
        if order.lasting and (named := [each.name for each in order.things if each.name]):
            self.replies.append(
                f"The name '{named[0]}' holds for this episode only. Describe the thing instead."
            )
            return
        if (
            (where := order.where)
            and where.attribute == "each"
            and not order.negated
            and all(t.number == "any" for t in order.things)
        ):
            for name in destinations(where, {}, self.situation):
                self._take(
                    replace(order, where=Where("named", (meanings(name),))), skill, speaker, doubt
                )
            return
        own = skill is not None and order.action == "skill"
        for each in (
            as_calls(order, skill, self.situation)
            if skill and own
            else [reread(order, self.situation)]
        ):
            self._take(each, skill, speaker, doubt)

    def _take(self, order: Order, skill: SkillSpec | None, speaker: str, doubt: str) -> None:
        if order.lasting and len(self.book.open("standing")) >= _MOST_STANDING:
            self.replies.append(
                f"I keep at most {_MOST_STANDING} standing orders. Cancel one first."
            )
            return
        previous = self.given[-1] if self.given else None
        if any(each.refers == "compared" for each in order.things):
            order, self.focus = anaphora.compared(order, self.given, self.focus)
        order = anaphora.resolved(order, previous, self.agenda, self.situation)
        kind = "standing" if order.lasting else "order"
        text = paraphrase.command(
            order
            if skill or order.where or order.action != "move"
            else replace(order, action="touch")
        )
        goal = self.book.add(kind, text, speaker, asdict(order))
        errand = Errand(goal, order, skill, self.turn)
        errand.among = tuple(self.focus) * any(t.refers in ("it", "them") for t in order.things)
        errand.after = anaphora.predecessors(errand, self.given)
        self.agenda.errands.append(errand)
        self.given.append(errand)
        if doubt:
            self._ask(errand, Unclear(f"{doubt} Shall I {goal.text}?", "consent"))
        else:
            self._ground(errand)

    def restore(self, aim: Aim, entity: str | None, speaker: str) -> None:
        """An order to undo the last action, by bringing back the facts that it changed."""
        order = Order("undo", (Things(number="one"),))
        goal = self.book.add("order", "undo what I last did", speaker, asdict(order))
        member = entity or next(
            (name for fact in aim.wanted | aim.unwanted for name in fact[1:]), ""
        )
        errand = Errand(goal, order, None, self.turn, grounded=True, members=[member])
        errand.aims = {member: aim}
        self.agenda.errands.append(errand)
        self.given.append(errand)
        self._accept(errand)

    def fragment(self, fragment: Fragment, speaker: str, *, doubt: str = "") -> bool:
        """Whether it answered or amended anything."""
        errand = self.asking or next(reversed(self.given), None)
        errand = errand or next((e for e in reversed(self.agenda.errands) if e.order.lasting), None)
        order = amendments.amended(errand, fragment, self.situation) if errand else None
        if errand is None or order is None:
            return False
        if errand.question:
            self.restate(errand, order, speaker, doubt)
        else:
            self.order(order, speaker, doubt=doubt)
        return True

    def restate(self, queried: Errand, order: Order, speaker: str, doubt: str = "") -> None:
        """The order as an answer leaves it takes the turn of the one that was queried."""
        waiting, before = [e for e in self.given if queried in e.after], len(self.given)
        self.order(replace(order, then=False), speaker, doubt=doubt)
        for errand in self.given[before:]:
            errand.after = queried.after
        for errand in waiting:
            errand.after += tuple(self.given[before:])
        self.book.move(queried.goal, Status.REPLACED)

    def _skill(self, order: Order) -> SkillSpec | None:
        if order.action == "skill":
            return next((each for each in self._context.skills if each.name == order.skill), None)
        effect = _EFFECTS.get(order.action)
        return self._context.skill_for(effect) if effect else None

    def _ground(self, errand: Errand) -> None:
        goal, fresh = errand.goal, errand.goal.status is Status.PROPOSED
        if self._context.skill_for(Effect.PROBE) and errand.unweighed(self.situation):
            if fresh:
                self._accept(errand)
            return
        earlier = self.agenda.errands[: self.agenda.errands.index(errand)]
        counted = (e for e in earlier if not (e.withdrawn or e.goal.status is Status.PROPOSED))
        taken = {member for other in counted for member in other.members if member}
        errand.sought, discourse = "", Discourse(self.focus, taken, self._place)
        resolution = Resolution(self.situation, discourse, self._lexicon, self._bans.spared())
        try:
            remarks = resolution.ground(errand)
        except Unclear as question:
            if errand in self.given:
                self._ask(errand, question)
            else:
                errand.grounded, errand.considered = True, set(self.situation.entities)
        except Impossible as reason:
            if isinstance(reason, Missing) and resolution.would_seek(errand, reason.things):
                errand.sought = paraphrase.noun_phrase(reason.things)
                if fresh:
                    self._accept(errand)
                return
            if errand not in self.given:  # a standing order waits for a day when it can be done
                errand.grounded, errand.considered = True, set(self.situation.entities)
                return
            self.book.move(goal, Status.FAILED, reason=str(reason).rstrip("."))
            self.replies.append(str(reason))
            self._supersede(errand, earlier)
        else:
            if errand in self.given:
                self.focus = [member for member in errand.members if member] or self.focus
                self._place = self._place_of(errand) or self._place
                self._supersede(errand, earlier)
            if fresh:
                self._accept(errand)
            self.replies += remarks
            if errand.order.action == "find" and not errand.order.negated:
                self.replies += [whereabouts(m, self.situation) for m in errand.members if m]
            self.agenda.review(self.situation)

    def _place_of(self, errand: Errand) -> str:
        where = errand.order.where
        named = destinations(where, {}, self.situation) if where and where.kind == "named" else ()
        return next((n for n in (*errand.members, *named) if n in self.situation.places and n), "")

    def _ask(self, errand: Errand, question: Unclear) -> None:
        errand.question, errand.goal.status = question, Status.PROPOSED
        self.replies.append(str(question))
        if errand.order.replaces:
            # They have changed their mind, so the old order waits until it is clear how.
            for old in self.given[-2:-1]:
                if old.goal.status is Status.ACTIVE:
                    self.book.move(old.goal, Status.SUSPENDED)

    def _accept(self, errand: Errand) -> None:
        goal, order = errand.goal, errand.order
        subjects = order.things[:1] if order.links else order.things
        if order.action == "weigh" and all(each.name for each in subjects):
            known = known_things(self.situation)
            goal.text = f"weigh {names([known[m] for m in errand.members if m in known])}"
        if [each.refers for each in subjects] in (["it"], ["them"]):
            things = known_things(self.situation)
            meant = paraphrase.listed(
                f"the {called(things[name]) if name in things else spoken(name)}"
                for name in filter(None, errand.members or errand.among)
            )
            goal.text = goal.text.replace(f" {order.things[0].refers}", f" {meant}", 1)
        barred = [m for m in errand.left if self._bans.places(errand, m, self.situation) is None]
        bans = [ban for m in barred for ban in self._bans.binding(errand, m, self.situation)]
        firm = [ban for ban in bans if ban.goal.status is not Status.PROPOSED]
        if firm and not (order.negated or order.lasting) and barred == errand.left:
            self._object(errand, firm)
            return
        self.book.move(goal, Status.ACTIVE, f"adopted: {goal.text}")
        when = {"always": "From now on", "once": "Next time"}.get(order.lasting, "")
        text = f"{goal.speaker} told me{when and ', ' + when.lower() + ','} to {goal.text}."
        data = {"speaker": goal.speaker, "standing": bool(order.lasting)}
        goal.memory = self._memory.note("order", text, data, source=Source.TOLD, keep=True)
        if when and not self.book.enabled:
            when = "For this episode only, since my visionary memory is off,"
        held = any(ban.goal.status is Status.PROPOSED for ban in bans)
        there = order.where == Where("table") and not (
            order.negated or order.lasting or errand.after
        )
        down = [entity for entity in row(self.situation) if entity.id in errand.members]
        if there and down and len(down) == len(errand.members):
            self.replies.append(
                sentence(f"{names(down)} {'are' if down[1:] else 'is'} on the table already")
            )
        elif not (held and barred == errand.left):
            self.replies.append(f"{when} I will {goal.text}.".strip())
        spared = [e for e in self.situation.entities.values() if e.id in barred]
        if firm and spared and not (order.negated or order.lasting):
            self.replies.append(f"I will leave {names(spared)}, as I was told.")
        if order.lasting:
            self._identity.inform(goal.memory, "said", [goal.speaker])
            self._identity.inform(goal.memory, "was told")
        self._point_out(errand)

    def _object(self, errand: Errand, bans: list[Errand]) -> None:
        """All of it is prohibited. Whoever said so earlier, for this episode, may overrule that."""
        goal, ban = errand.goal, bans[0].goal
        told = f"{ban.speaker} told me to {ban.text}{f' [{ban.memory}]' * bool(ban.memory)}"
        own = (e.goal.speaker == goal.speaker and e.turn < errand.turn for e in bans)
        if all(own) and not any(each.order.lasting for each in bans):
            self._ask(errand, Unclear(f"{sentence(told)} Shall I {goal.text} even so?", "despite"))
        else:
            self.book.move(goal, Status.FAILED, reason=told)
            self.replies.append(f"I will not {goal.text}: {told}. Cancel that first.")

    def _point_out(self, errand: Errand) -> None:
        """Tell the speaker, once, of a standing order at odds with theirs that they never heard."""
        speaker = errand.goal.speaker
        for other in self.agenda.errands:
            old = other.goal
            clashes = other.order.where != errand.order.where and set(other.left) & set(errand.left)
            binding = old.kind == "standing" and old.open
            if binding and clashes and self._identity.unaware(speaker, old.memory):
                told = f"{old.speaker} told me in episode {old.life_episode} to {old.text}"
                self.replies.append(f"You may not know, {speaker}: {told} [{old.memory}].")
                self._identity.inform(old.memory, "was told", [speaker])

    def _supersede(self, errand: Errand, earlier: list[Errand]) -> None:
        ended = amendments.superseded(errand, earlier, self.given)
        self._goals.withdraw([old.goal for old in ended], Status.REPLACED)
        if errand.order.replaces and not errand.order.negated:
            self.agenda.override(errand, [old for old in earlier if old not in ended])


def _needs_no_skill(order: Order) -> bool:
    """A condition is met by whatever skills will do, and "do not touch it" binds them all."""
    related = order.where is not None and order.where.kind == "related"
    stays = order.negated and order.action == "move"
    return stays or related or order.action in ("tower", "state", "find")
