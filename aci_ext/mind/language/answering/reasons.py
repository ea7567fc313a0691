"""Finds the decision, goal or id that a question is about, and has it explained."""

from dataclasses import dataclass

from aci_ext.mind.context import Context
from aci_ext.mind.goals.book import GoalBook
from aci_ext.mind.language.answering import (
    why,
)
from aci_ext.mind.language.answering.known import Known, belief_text, cited, memory_text
from aci_ext.mind.language.answering.plans import Plans
from aci_ext.mind.language.paraphrase import kind
from aci_ext.mind.language.tree import Question, Things
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.thought import Belief, Decision

_UNCLAIMED = "As sure as I can be: I say only what I have seen, felt or been told."


@dataclass
class Reasons:
    """Lives for one answer."""

    _context: Context
    _memory: Memory
    _known: Known
    _book: GoalBook
    _beliefs: dict[str, Belief] | None = None  # by id

    def why(self, question: Question) -> list[str]:
        if decision := why.choose(question, self._known.decisions):
            return self._explain(decision, question)
        if question.negated and self._context.tick and question.episode is None:
            return ["I never weighed that up. I act only on what is asked of me."]
        about = f" about any {kind(Things(question.things))}" if question.things else ""
        when = f" in episode {question.episode}" if question.episode is not None else ""
        return [f"I do not know: I have no record of such a decision{about}{when}."]

    def doubt(self, question: Question) -> list[str]:
        decision = next(iter(self._known.latest_decisions()), None)
        return self.why(question) if decision and not why.had_no_choice(decision) else [_UNCLAIMED]

    def about_id(self, item: str, question: Question) -> list[str]:
        if decision := next((each for each in self._known.decisions if each.id == item), None):
            return self._explain(decision, question)
        if goal := next((each for each in self._book.goals if each.id == item), None):
            return [cited(f"T{goal.verdict[1:]}", [goal.id, goal.memory])]
        return [self.lookup(item) or f"I do not know {item}: I never had it, or have let it go."]

    def plans(self) -> Plans:
        episode = self._context.life_episode if self._context.tick else None
        goals = [goal for goal in self._book.goals if goal.content or goal.memory]  # no holds
        return Plans(self._known.latest_decisions(), goals, episode, self.lookup)

    def lookup(self, item: str) -> str:
        if node := self._memory.get(item):
            return memory_text(node)
        if not item.startswith("b"):
            return ""
        if self._beliefs is None:
            self._beliefs = {belief.id: belief for belief in self._known.beliefs()}
        return belief_text(self._beliefs[item]) if item in self._beliefs else ""

    def _explain(self, decision: Decision, question: Question) -> list[str]:
        goal = next((each for each in self._book.goals if each.id == decision.goal), None)
        node = self._memory.get(goal.memory) if goal else None
        order = cited(node.text, [node.id]) if node else ""
        lines = why.explain(decision, question, self.lookup, order)
        if goal and goal.memory and why.had_no_choice(decision):
            lines.insert(0, f"Because {goal.speaker} told me to {goal.text}.")
        return lines
