"""Words that were not understood hold whatever they may concern, until the speaker says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from aci_ext.mind.goals.agenda import Agenda
from aci_ext.mind.goals.book import Goal, GoalBook, Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.language import paraphrase
from aci_ext.mind.language.grounding import known_things, matching, places_named
from aci_ext.mind.language.relations import may_hide_things
from aci_ext.mind.language.tree import Mention, Order, Where, Words
from aci_ext.mind.thought import Situation

_MOST_HOLDS = 20  # beyond these, one hold on everything stands for the rest


@dataclass(eq=False)
class Hold:
    goal: Goal
    bans: list[Errand]
    cause: str  # a sentence
    question: str
    until: Goal | None = None  # an order that was queried, and whose answer settles this too
    on_answer: Callable[[bool], None] | None = None  # told whether the things are to be left
    asked: int | None = None  # the turn


class Holds:
    """Lives for one episode. A hold is a prohibition that is still only proposed."""

    def __init__(self, book: GoalBook, agenda: Agenda) -> None:
        self._book, self._agenda = book, agenda
        self.all: list[Hold] = []
        self._waiting: list[Goal] = []  # for which there is no plan while the holds last

    @property
    def open(self) -> list[Hold]:
        return [hold for hold in self.all if hold.goal.status is Status.PROPOSED]

    def add(
        self, about: Sequence[Mention], cause: str, who: str, turn: int, situation: Situation
    ) -> Hold:
        """What names nothing that is known to be here may mean anything."""
        if not all(_is_here(each, situation) for each in about) or len(self.open) >= _MOST_HOLDS:
            about = ()
        things = tuple(each.things for each in about if not each.is_place)
        places = tuple(each.things.words for each in about if each.is_place)
        names = [*map(paraphrase.noun_phrase, things), *(f"the {' '.join(p)}" for p in places)]
        text = f"leave {paraphrase.listed(dict.fromkeys(names or ['everything']))} alone"
        if same := next((h for h in self.open if h.goal.text == text and not h.until), None):
            same.asked, same.cause = None, cause
            for ban in same.bans:
                ban.turn = turn
            return same
        orders = [Order("move", tuple(replace(t, number="all") for t in things), negated=True)]
        orders = orders * bool(things or not places)
        orders += [Order("move", (), Where("named", places), negated=True)] * bool(places)
        goal = self._book.add("order", text, who, {})
        bans = [Errand(goal, order, None, turn, grounded=True) for order in orders]
        for ban in bans:
            ban.members, ban.subjects = [] if ban.order.things else [None], ban.order.things
            ban.admit(situation)
        self._agenda.errands += bans
        self.all.append(Hold(goal, bans, cause, f"Should I {text}?"))
        self._book.events.append(f"goal {goal.id} proposed: {text}")
        return self.all[-1]

    def questions(self, turn: int, planning: bool, situation: Situation) -> list[str]:
        """Each is asked once it stands in the way of an order, or may stand in that of a plan."""
        for hold in self.open:
            if hold.until and hold.until.status is Status.REPLACED:
                self.answer([hold], leave=False)
        unasked = [hold for hold in self.open if hold.asked is None]
        bans, asked = self._agenda.prohibitions, []
        orders = (e for e in self._agenda.errands if e.goal.open and not e.order.negated)
        binding = [
            ban
            for errand in (orders if unasked else ())
            for member in errand.left
            for ban in bans.binding(errand, member, situation)
            if ban.turn != errand.turn or errand.order.where != Where("table")
        ]
        for hold in unasked:
            if planning or any(ban in binding for ban in hold.bans):
                hold.asked = turn
                asked.append(f"{hold.cause} {hold.question} Say yes, or say 'carry on'.")
                for ban in hold.bans:
                    ban.unsaid, ban.turn = False, turn
        return asked

    def asked_before(self, turn: int) -> list[Hold]:
        """What is said in the same breath as a warning is no answer to the question about it."""
        return [hold for hold in self.open if hold.asked is not None and hold.asked < turn]

    def answer(self, holds: Sequence[Hold], *, leave: bool) -> None:
        for hold in holds:
            self._book.move(hold.goal, Status.ACTIVE if leave else Status.CANCELLED)
            if hold.on_answer:
                hold.on_answer(leave)
        for goal in self._waiting:
            if goal.status is Status.SUSPENDED and not self._agenda.stopped:
                self._book.move(goal, Status.ACTIVE, "resumed")
        self._waiting = []

    def lift(self, word: Words) -> None:
        """The hold on the things of which this word was taught."""
        for hold in self.all:
            if hold.goal.open and any(ban.word == word for ban in hold.bans):
                self._book.move(hold.goal, Status.CANCELLED)

    def widen(self, situation: Situation) -> None:
        """A word has been taught, which a prohibition may use."""
        for ban in self._agenda.prohibitions.in_force:
            ban.considered = set()
            ban.admit(situation)

    def put_off(self, goal: Goal) -> None:
        self._book.move(goal, Status.SUSPENDED)
        self._waiting.append(goal)


def _is_here(mention: Mention, situation: Situation) -> bool:
    if mention.is_place:
        return bool(places_named(mention.things.words, situation))
    pool = known_things(situation).values()
    return bool(matching(mention.things, pool, situation, wary=True) or may_hide_things(situation))
