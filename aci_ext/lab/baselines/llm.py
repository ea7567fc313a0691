"""A language model that reads its own past deliveries and names the next place."""

from collections.abc import Sequence
from typing import Any

from aci_ext.config import Config
from aci_ext.errors import AciError, InputError
from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Attributes, SkillSpec
from aci_ext.lab.baselines.base import BaselineMind
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.llm.client import Reasoner, Request
from aci_ext.mind.wording import name_of, spoken

_SYSTEM = (
    "You are a robot that sorts objects into places by a hidden rule. Each place accepts or "
    "rejects what you put in it. A few verdicts are wrong, and the rule may change. Work out the "
    "rule from your history, and choose the place most likely to accept the next object. "
    "Reply in JSON."
)
_TOKENS_FOR_A_PLACE = 40


class LlmMind(BaselineMind):
    def __init__(self, config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> None:
        if config.llm.provider == "none":
            raise InputError("agent=llm needs a language model. Add llm=ollama.")
        super().__init__(config, skills, store)
        self._reasoner = Reasoner(config.llm, config.seed)

    @property
    def _history(self) -> list[str]:
        return self.learned.setdefault("history", [])

    def choose(self, attributes: Attributes, places: Sequence[str]) -> str:
        # Shuffled, as small models favour whichever comes first.
        named = {self._describe(places[at]): places[at] for at in self.rng.permutation(len(places))}
        reply = self._reasoner.ask(self._request(attributes, list(named)))
        choice = str((reply.data or {}).get("place"))
        if choice not in named:
            # A guess in its place would be scored as the model's own.
            raise AciError(f"agent=llm got no choice: {reply.error or reply.data}.")
        return named[choice]

    def learn(self, attributes: Attributes, place: str, accepted: float) -> None:
        words = {1.0: "accepted", 0.0: "rejected"}
        verdict = words.get(accepted, f"{accepted:.0%} of its batch right")
        self._history.append(f"{name_of(attributes, None)} -> {self._describe(place)}: {verdict}")
        del self._history[: -self.settings.history]

    def _describe(self, place: str) -> str:
        looks = qualities(self._perception.situation.places[place].attributes).values()
        return spoken(place) + (f" ({', '.join(looks)})" if looks else "")

    def _request(self, attributes: Attributes, places: list[str]) -> Request:
        room = self.settings.reasoning
        fields: dict[str, Any] = {"rule": {"type": "string", "maxLength": room}} if room else {}
        fields["place"] = {"enum": places}
        prompt = "\n".join(
            [
                "History, oldest first:",
                *(self._history or ["nothing yet"]),
                f"Next object: {name_of(attributes, None)}. Places: {'; '.join(places)}.",
                *['Give the likeliest rule as "rule".'] * bool(room),
                'Give your choice as "place".',
            ]
        )
        schema = {"type": "object", "properties": fields, "required": list(fields)}
        return Request(_SYSTEM, prompt, schema, _TOKENS_FOR_A_PLACE + room)
