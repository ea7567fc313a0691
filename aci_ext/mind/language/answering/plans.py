"""What it plans, what a step is for, and what is in its way: read from decisions and goals."""

import re
from collections.abc import Iterable, Sequence

from aci_ext.mind.goals.book import Goal, Status
from aci_ext.mind.language.answering.known import cited
from aci_ext.mind.language.answering.why import Lookup, concerns, mentions
from aci_ext.mind.language.reading.questions import ORDINALS
from aci_ext.mind.language.text import split
from aci_ext.mind.language.tree import Question
from aci_ext.mind.language.words import NUMBERS
from aci_ext.mind.thought import Decision, PlanStep

_MOST_STEPS = 12
_MOST_SOURCES = 4
_NUMBER = rf"(\d{{1,9}}|{'|'.join(NUMBERS | ORDINALS)})"
_STEP = re.compile(rf" step (?:number |# )?{_NUMBER} | {_NUMBER} (?:(?:st|nd|rd|th) )?step ")


class Plans:
    """`decisions` come newest first, and are read once. `episode` is None for a brain at rest."""

    def __init__(
        self,
        decisions: Iterable[Decision],
        goals: Sequence[Goal],
        episode: int | None,
        lookup: Lookup,
    ) -> None:
        self._decisions, self._episode, self._lookup = iter(decisions), episode, lookup
        self._goals = {goal.id: goal for goal in goals if goal.kind != "hypothesis"}

    def plan(self, question: Question) -> list[str]:
        decision = self._latest(question)
        if decision is None or not self._current(decision):
            lines = [self._no_plan()]
            if decision and _blocked(decision):
                return lines + self._obstacle(decision)
            return lines + (self._steps(decision, "My last plan") if decision else [])
        if _blocked(decision):
            meanwhile = (
                self._steps(decision, "My experiment to find a way") if decision.plan[1:] else []
            )
            return ["I have no plan that reaches the goal.", *self._obstacle(decision), *meanwhile]
        return self._steps(decision, "My plan")

    def step(self, question: Question) -> list[str]:
        decision = self._latest(question)
        if decision is None:
            return [f"There is no such step. {self._no_plan()}"]
        if decision.options[0].role == "leave":
            return ["There is no such step: I have no plan.", *self._obstacle(decision)]
        steps = _steps_of(decision)
        number = _number(question, steps)
        whose = "my plan" if self._current(decision) else "my last plan"
        if not 0 < number <= len(steps):
            count = f"{len(steps)} step{'s' * (len(steps) > 1)}"
            return [cited(f"There is no such step: {whose} has {count}", [decision.id])]
        step = steps[number - 1]
        text = f"Step {number} of {whose} is to {step.text}"
        lines = [cited(text + (f". I do it {step.purpose}" if step.purpose else ""), [decision.id])]
        if number == 1:
            lines.append(f"I chose it because {decision.why}.")
        sources = self._sources(step.evidence)
        cited_whole = all(
            any(part in line for line in sources) for part in step.rule.rstrip(".").split(". ")
        )
        if step.rule and not cited_whole:
            lines.append(f"I go by this rule: {step.rule.rstrip('.')}.")
        return lines + sources

    def obstacle(self, question: Question) -> list[str]:
        """Nothing, if the question is about some thing or episode with no obstacle on record."""
        particular = bool(question.things or question.named or question.episode is not None)
        stopped = [goal for goal in self._goals.values() if goal.status is Status.SUSPENDED]
        of_a_failure = _past(question) and not mentions(question.text, ["stop"])
        if stopped and not (particular or of_a_failure):
            text = f"I was told to stop, so I do not {stopped[-1].text} until told to carry on"
            return [cited(text, [stopped[-1].id])]
        blocked, latest = self._last_blocked(question)
        failed = self._last_failed(question, latest)
        if failed and (blocked is None or self._later(failed, blocked)):
            text = f"In episode {failed.life_episode} I did not manage to {failed.text}"
            return [cited(f"{text}: {failed.reason}", [failed.id, failed.memory])]
        if blocked:
            return self._obstacle(blocked)
        if particular or question.place or question.roles:
            return []
        if latest and self._current(latest):
            return ["Nothing is in my way that I know of.", *self._steps(latest, "My plan")]
        return [f"I have no record of anything in my way. {self._no_plan()}"]

    def _latest(self, question: Question) -> Decision | None:
        return next(
            (d for d in self._decisions if question.episode in (None, d.life_episode)), None
        )

    def _current(self, decision: Decision) -> bool:
        goal = self._goals.get(decision.goal)
        active = goal is not None and goal.status is Status.ACTIVE
        return active and decision.life_episode == self._episode

    def _no_plan(self) -> str:
        if self._episode is None:
            return "I have no plan now: I am at rest."
        goals = [
            goal
            for goal in self._goals.values()
            if goal.life_episode == self._episode and not goal.content.get("negated")
        ]
        if goal := next((each for each in reversed(goals) if each.open), None):
            waits = {
                Status.SUSPENDED: ": I was told to stop",
                Status.PROPOSED: ": I await an answer",
            }
            return cited(
                f"I have no plan yet to {goal.text}{waits.get(goal.status, '')}", [goal.id]
            )
        if not goals:
            return "I have no plan now: there is nothing to do."
        last = goals[-1]
        return cited(f"I have no plan now: {last.verdict}", [last.id])

    def _steps(self, decision: Decision, title: str) -> list[str]:
        steps, goal = _steps_of(decision), self._goals.get(decision.goal)
        aim = f" to {goal.text}" if goal else ""
        count = f"{len(steps)} step{'s' * (len(steps) > 1)}"
        lines = [
            cited(f"{title}{aim}, {_when(decision)}, has {count}", [decision.id, decision.goal])
        ]
        for number, step in enumerate(steps[:_MOST_STEPS], 1):
            lines.append(cited(f"Step {number}: {step.text}", step.evidence[:_MOST_SOURCES]))
        if len(steps) > _MOST_STEPS:
            lines.append(f"{len(steps) - _MOST_STEPS} more follow; ask for one by its number.")
        if goal and len(goal.plan) > 1 and self._current(decision):
            lines.append(f"In all, this order still calls for {len(goal.plan)} things.")
        return lines

    def _last_blocked(self, question: Question) -> tuple[Decision | None, Decision | None]:
        """And the latest decision. An obstacle is past once a later decision has found a way."""
        latest, overcome = None, set()
        particular = question.things or question.named or question.episode is not None
        for decision in self._decisions:
            latest = latest or decision
            if not (particular or _past(question)) and decision.life_episode != latest.life_episode:
                break
            gave_up = decision.options[0].role == "leave"
            subject = (decision.life_episode, decision.goal)
            if not _blocked(decision):
                overcome.add(subject)
            elif (gave_up or subject not in overcome) and concerns(question, decision):
                return decision, latest
        return None, latest

    def _last_failed(self, question: Question, latest: Decision | None) -> Goal | None:
        since = question.episode or (
            latest.life_episode if latest and not (question.things or _past(question)) else 0
        )
        for goal in reversed(self._goals.values()):
            fits = mentions(goal.text, (*question.things, *question.named))
            timely = goal.life_episode >= since and question.episode in (None, goal.life_episode)
            if goal.status is Status.FAILED and goal.reason and fits and timely:
                return goal
        return None

    def _later(self, goal: Goal, decision: Decision) -> bool:
        order = list(self._goals)
        return decision.goal not in order or order.index(goal.id) > order.index(decision.goal)

    def _obstacle(self, decision: Decision) -> list[str]:
        winner, goal = decision.options[0], self._goals.get(decision.goal)
        vetoed = next((option for option in decision.options if option.vetoed), None)
        aim, verb = (
            goal.text if goal else "do it",
            "cannot" if self._current(decision) else "could not",
        )
        if decision.obstacle:
            text, evidence = (
                f"I {verb} {aim}, because {decision.obstacle}",
                decision.obstacle_evidence,
            )
        elif vetoed:
            text, evidence = f"I {verb} {vetoed.text}, because {vetoed.vetoed}", vetoed.evidence
        else:
            text = f"I chose to {winner.text}, because {decision.why}"
            evidence = tuple(item for option in decision.options for item in option.evidence)
        lines = [cited(f"{text.rstrip('.')} ({_when(decision)})", [decision.id, decision.goal])]
        if winner.role != "leave":
            purpose = f" {decision.plan[0].purpose}" if decision.plan else ""
            lines.append(f"So I chose to {winner.text}{purpose and ',' + purpose}.")
        return lines + self._sources(evidence)

    def _sources(self, ids: Sequence[str]) -> list[str]:
        found = [text for text in map(self._lookup, dict.fromkeys(ids)) if text][:_MOST_SOURCES]
        return ["That rests on these, as they stand now:", *found] if found else []


def _blocked(decision: Decision) -> bool:
    return bool(decision.obstacle) or decision.options[0].role == "leave"


def _past(question: Question) -> bool:
    return not {"could", "did", "went", "gave", "was", "were"}.isdisjoint(split(question.text))


def _steps_of(decision: Decision) -> Sequence[PlanStep]:
    """A decision with no plan behind it is a plan of one step."""
    winner = decision.options[0]
    return decision.plan or [PlanStep(winner.text, "", "", winner.evidence)]


def _when(decision: Decision) -> str:
    return f"as of {decision.time:.1f} s in episode {decision.life_episode}"


def _number(question: Question, steps: Sequence[PlanStep]) -> int:
    """From 1; 0 if no step is about what the question names. "That step" is the one in hand."""
    line = f" {' '.join(split(question.text))} "
    if found := _STEP.search(line):
        word = found[1] or found[2]
        return int(word) if word.isdecimal() else (NUMBERS | ORDINALS)[word]
    if re.search(r" (last|final) step ", line):
        return len(steps)
    if re.search(r" (next|following) step ", line):
        return min(2, len(steps))
    words = (*question.things, *question.named)
    return next((n for n, step in enumerate(steps, 1) if mentions(step.text, words)), 0)
