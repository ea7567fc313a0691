"""The episode's errands, and the tasks that they call for once conflicts and turns are settled."""

from collections.abc import Sequence
from dataclasses import replace

from aci_ext.interfaces.body import Effect, Entity
from aci_ext.mind.context import Context
from aci_ext.mind.goals import conditions
from aci_ext.mind.goals.book import GoalBook, Status
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.goals.grouping import grouped
from aci_ext.mind.goals.prohibitions import Prohibitions
from aci_ext.mind.language.grounding import binned, known_things
from aci_ext.mind.language.relations import resting
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Situation, Task
from aci_ext.mind.wording import called, spoken

_Step = tuple[str, str | None, tuple[str, ...]]  # skill, entity, places
_MOST_REOPENINGS = 10  # two orders that cannot both hold would take turns for ever


class Agenda:
    """Lives for one episode."""

    def __init__(self, context: Context, book: GoalBook, identity: Identity) -> None:
        self._context, self._book, self._identity = context, book, identity
        self.errands: list[Errand] = []
        self.prohibitions = Prohibitions(self.errands)
        self._interrupted: list[Errand] = []
        self.stopped = False
        self.judged = False  # whether any delivery has had a verdict

    def review(self, situation: Situation) -> None:
        """Take in what has come into view, and see which conditions are met or undone."""
        for each in self.errands:
            if each.grounded and each.goal.open:
                each.admit(situation)
        self._check_all(situation)
        while errand := next(filter(conditions.is_due, self.errands), None):
            errand.begun = True
            changes = errand.order.action not in ("weigh", "look", "find")
            for earlier in self.errands[: self.errands.index(errand)] if changes else ():
                if earlier.aims and errand not in earlier.after:
                    conditions.give_way(earlier, errand, situation)
                    self.close_if_over(earlier)
            self._check_all(situation)

    def _check_all(self, situation: Situation) -> None:
        for errand in self.errands:
            if errand.aims and errand.begun and errand.goal.status in conditions.KEPT:
                self._check(errand, situation)

    def _check(self, errand: Errand, situation: Situation) -> None:
        met = {member: aim.met(situation) for member, aim in errand.aims.items()}
        undone = [m for m in met if not met[m] and errand.settled.get(m) == "done"]
        if undone and errand.reopened < _MOST_REOPENINGS:
            for member in undone:
                del errand.settled[member]
            if errand.goal.status is Status.FULFILLED:
                errand.reopened += 1
                status = Status.SUSPENDED if self.stopped else Status.ACTIVE
                self._book.move(errand.goal, status, "reopened: it was undone")
        for member in filter(met.get, met):
            self._finish(errand, member, "done")

    def let_go(self) -> None:
        """What has been done need no longer be kept so."""
        for errand in self.errands:
            errand.aims = errand.aims if errand.goal.open else {}

    def tasks(self, situation: Situation) -> list[Task]:
        self.review(situation)
        live = [errand for errand in self.errands if errand.goal.status is Status.ACTIVE]
        steps = {errand: self._steps(errand, situation) for errand in live if errand.grounded}
        self._settle_conflicts(steps)
        for errand, own in steps.items():
            for member, places in list(own.items()):
                if self._satisfied(errand, situation.entities.get(member or ""), places, situation):
                    self._finish(errand, member, "done")
        probe = self._context.skill_for(Effect.PROBE)
        wanted: dict[Errand, list[_Step]] = {
            errand: [(errand.skill, m, p) for m, p in steps[errand].items() if m in errand.left]
            if errand.grounded
            else [("", None, ())]
            if errand.sought
            else [(probe.name, entity, ()) for entity in errand.unweighed(situation) if probe]
            for errand in live
        }
        ready = self._in_turn(wanted)
        if early := [errand for errand in ready if errand.aims and not errand.begun]:
            for errand in early:  # all that is left before it has been prohibited
                errand.after = ()
            return self.tasks(situation)
        return [
            task
            for position, errand in enumerate(ready)
            for task in self._valued(errand, wanted[errand], position, situation)
        ]

    def settle(self, task: Task, status: str) -> None:
        errand = next((each for each in self.errands if each.goal.id == task.goal), None)
        if errand is None:
            return
        if task.sought:
            errand.searched = True
        elif not errand.grounded or task.skill not in ("", errand.skill):
            # The last weighing grounds the order before it is itself settled.
            errand.weighed.add(task.entity)
        elif task.skill:
            self._finish(errand, task.entity, status)
        else:
            for member, aim in errand.aims.items():
                if aim.wanted <= task.wanted and aim.unwanted <= task.unwanted:
                    self._finish(errand, member, "unmet" if status == "done" else status)

    def _later(self, errand: Errand, other: Errand) -> bool:
        return self.errands.index(errand) > self.errands.index(other)

    def _steps(self, errand: Errand, situation: Situation) -> dict[str | None, tuple[str, ...]]:
        steps = {}
        carried = errand.order.action == "move" and not errand.aims
        covers = {under: top for top, under in resting(situation).items()} if carried else {}
        for member in () if errand.order.negated else errand.left:
            places = self.prohibitions.places(errand, member, situation)
            present = (
                n in situation.entities or n in situation.places for n in errand.arguments(member)
            )
            if places is not None and (errand.aims or all(present)):
                steps[member] = tuple(grouped(errand, member, places, situation, self.judged))
        # What lies on top goes first.
        return {m: to for m, to in steps.items() if not (m in covers and covers[m] in steps)}

    def _settle_conflicts(self, steps: dict[Errand, dict[str | None, tuple[str, ...]]]) -> None:
        """Of two orders to move one thing, the more specific holds, and then the later."""
        moves = [errand for errand in steps if errand.order.moves]
        for member in {member for errand in moves for member in steps[errand]}:
            rivals = [errand for errand in moves if member in steps[errand]]
            # "On the pad, then in the bin" is a plan and no conflict.
            rivals = [e for e in rivals if not any(other in e.after for other in rivals)]
            ranks = [(len(steps[e][member]) < 2, *_specificity(e), n) for n, e in enumerate(rivals)]
            for errand, rank in zip(rivals, ranks, strict=True):
                if rank != max(ranks):
                    del steps[errand][member]

    def _satisfied(
        self, errand: Errand, entity: Entity | None, places: Sequence[str], situation: Situation
    ) -> bool:
        if entity is None or entity.held or errand.order.action != "move":
            return False
        if errand.waits or errand.aims:
            return False
        return entity.place in (places or (None,)) and not binned(entity, situation)

    def _finish(self, errand: Errand, member: str | None, status: str) -> None:
        if member in errand.settled:
            return
        errand.settled[member] = status
        self._book.count(errand.goal, errand.skill, status)
        outranked = [
            other
            for other in self.errands
            if errand.order.moves
            and other.order.moves
            and not (other.order.negated or errand in other.after)
            and not (
                other.aims
                and errand.aims
                and self._later(other, errand)
                and _specificity(other) >= _specificity(errand)
            )
            and member in other.left
        ]
        for other in outranked:
            other.settled[member] = "overridden"
        for each in (errand, *outranked):
            self.close_if_over(each)

    def close_if_over(self, errand: Errand) -> None:
        goal, outcomes, lasting = errand.goal, set(errand.settled.values()), errand.order.lasting
        lasts = lasting == "always" or (lasting and outcomes.isdisjoint(("done", "rejected")))
        if goal.open and not errand.left:
            goal.plan = []
            if not lasts:
                self._book.end(goal, outcomes)

    def override(self, errand: Errand, earlier: Sequence[Errand]) -> None:
        """A change of mind takes its things away from the earlier orders."""
        for old in earlier:
            shared = [] if old.order.negated else [m for m in old.left if m in errand.members]
            if shared and old.skill == errand.skill:
                old.settled.update(dict.fromkeys(shared, "overridden"))
                self.close_if_over(old)
                if old.goal.status is Status.SUSPENDED and old is earlier[-1]:
                    self._book.move(old.goal, Status.ACTIVE, "resumed")

    def sleep(self, situation: Situation) -> None:
        """A plain order that is still open has failed, unless all that is left was prohibited."""
        for errand in self.errands:
            goal, order = errand.goal, errand.order
            taken_on = goal.status in (Status.ACTIVE, Status.SUSPENDED)
            if taken_on and not (order.lasting or order.negated):
                barred = [
                    self.prohibitions.places(errand, m, situation) is None for m in errand.left
                ]
                rest = "overridden" if barred and all(barred) else "unfinished"
                self._book.end(goal, [*errand.settled.values(), rest])

    def _in_turn(self, wanted: dict[Errand, list[_Step]]) -> list[Errand]:
        """Those whose turn it is. An urgent order interrupts the others, which then resume."""
        busy = [errand for errand in wanted if wanted[errand]]
        asking = any(each.goal.status is Status.PROPOSED for each in self.errands)
        ready = [e for e in busy if not any(o in e.after and not o.reopened for o in busy)]
        ready = [errand for errand in ready if not (asking and errand.waits)]
        ready = [errand for errand in ready if not errand.reopened] or ready
        urgent = [errand for errand in ready if errand.order.urgent][-1:]
        # What is to be weighed or tapped must not go into a bin first.
        handled = {step[1] for e in ready if not e.order.moves for step in wanted[e]}
        ready = urgent or [
            errand
            for errand in ready
            if not errand.order.moves or handled.isdisjoint({s[1] for s in wanted[errand]} - {None})
        ]
        interrupted = [e for e in busy if urgent and e not in urgent and self._later(urgent[0], e)]
        self._book.events += [
            f"goal {e.goal.id} interrupted" for e in interrupted if e not in self._interrupted
        ]
        self._book.events += [f"goal {e.goal.id} resumed" for e in self._interrupted if e in ready]
        self._interrupted = interrupted
        return ready

    def _valued(
        self,
        errand: Errand,
        steps: Sequence[_Step],
        position: int,
        situation: Situation,
    ) -> list[Task]:
        goal, rules = errand.goal, situation.rules
        entities = [situation.entities.get(m or "") for _, m, _ in steps]
        things = [entity.attributes if entity else {} for entity in entities]
        features = {
            "utility": 0.9 if errand.order.lasting else 1.0,
            "alignment": (1 + self._identity.alignment(goal.speaker)) / 2,
            "risk": sum(1 - 1 / max(len(places), 1) for _, _, places in steps) / len(steps),
            "violation": sum(map(rules.forbids, things)) / len(steps),
            "effort": len(steps) / (len(steps) + 3),
            "time": position / (position + 1),
        }
        epv = self._book.appraise(goal, errand.skill, features)
        trust = self._identity.trust(goal.speaker)
        tasks = [Task(goal.id, *step, epv, goal.speaker, trust) for step in steps]
        if errand.sought or errand.aims:
            goal.plan = [f"find {errand.sought}" if errand.sought else goal.text]
            return self._conditions(
                errand, replace(tasks[0], skill="", entity=None, places=()), steps, situation
            )
        if errand.spec and errand.types is not None and errand.grounded:
            calls = [(task, errand.arguments(task.entity)) for task in tasks]
            typed = errand.spec.types is not None
            tasks = [replace(t, args=a) if typed else replace(t, places=a[1:]) for t, a in calls]
        goal.plan = [_task_text(task, situation) for task in tasks]
        return tasks

    def _conditions(
        self, errand: Errand, task: Task, steps: Sequence[_Step], situation: Situation
    ) -> list[Task]:
        if errand.sought:
            return [replace(task, sought=errand.sought)]
        members, things = [member for _, member, _ in steps if member], known_things(situation)
        return [
            replace(
                task,
                entity=own[0] if len(aim.wanted) < 2 and own[0] in things else None,
                wanted=aim.wanted,
                unwanted=aim.unwanted,
            )
            for aim, own in conditions.pursued(errand, members, self.errands, situation).items()
        ]


def _specificity(errand: Errand) -> tuple[bool, bool, int]:
    described = max((len(each.words) for each in errand.order.things), default=0)
    fresh = not errand.order.lasting and bool(described or errand.particular)
    return fresh, errand.particular, 0 if errand.particular else described


def _task_text(task: Task, situation: Situation) -> str:
    def the(name: str) -> str:
        entity = situation.entities.get(name)
        return f"the {called(entity) if entity else spoken(name)}"

    names = task.args or filter(None, [task.entity])
    target = "the bin where it belongs" if task.places[1:] else "".join(map(the, task.places))
    words = (task.skill, ", ".join(map(the, names)), target and f"to {target}")
    return " ".join(filter(None, words))
