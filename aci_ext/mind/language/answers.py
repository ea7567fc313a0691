"""Answers to questions, each read from the record and citing its ids."""

from collections.abc import Sequence
from typing import Any, Protocol

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.context import Context
from aci_ext.mind.language import arithmetic
from aci_ext.mind.language.advice import Testimonies
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.language.tree import Node, Question, Tag, Unparsed
from aci_ext.mind.memory.identity import Identity
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.memory.visionary import Visionary
from aci_ext.mind.thought import Belief, Decision, Situation


class Known(Protocol):
    @property
    def decisions(self) -> Sequence[Decision]: ...

    @property
    def place_names(self) -> Sequence[str]: ...

    def beliefs(self) -> list[Belief]: ...

    def what_if(
        self, attributes: Attributes, place: str
    ) -> tuple[float, tuple[str, ...]] | None: ...

    def self_description(self) -> dict[str, Any]: ...


class Answers:
    def __init__(
        self,
        config: LanguageConfig,
        context: Context,
        memory: Memory,
        knowledge: Known,
        visionary: Visionary,
        identity: Identity,
        testimonies: Testimonies,
    ) -> None:
        self._knowledge = knowledge

    def to_text(self, text: str, nodes: Sequence[Node], situation: Situation) -> str:
        return " ".join(self.to(n, situation) for n in nodes if isinstance(n, Question))

    def to(self, question: Question, situation: Situation, who: str = "") -> str:
        return arithmetic.solve(question.topic) if question.tag is Tag.MATH else "I do not know."

    def declining(self, node: Unparsed) -> str:
        return f"I cannot {node.unable}." if node.unable else "I did not understand that."
