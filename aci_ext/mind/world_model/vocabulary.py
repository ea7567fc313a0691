"""The types, predicates and places that have been met, so that the rules can be exported."""

from aci_ext.mind.context import State
from aci_ext.mind.world_model.state import NAME, Things, WorldState


class Vocabulary:
    def __init__(self) -> None:
        self.types: dict[str, list[str]] = {}  # the others that each has always come with
        self.arities: dict[str, int] = {}
        self.places: dict[str, str] = {}  # with its first type
        self._things: Things | None = None

    def note(self, before: WorldState, after: WorldState) -> None:
        facts = after.facts - before.facts
        if before.things is not self._things:
            self._things, facts = before.things, facts | before.facts
            for term, types in before.things.items():
                for name in types:
                    beside = self.types.get(name, types)
                    self.types[name] = [each for each in beside if each in types]
                if term[0] == NAME:
                    self.places[term] = types[0]
        self.arities.update(sorted({(fact[0], len(fact) - 1) for fact in facts}))

    def parent(self, name: str) -> str | None:
        """The narrowest type that covers it. Of two that cover each other, the later does."""
        beside = self.types.get(name, [name])
        wider = [
            each
            for index, each in enumerate(beside)
            if name not in self.types[each] or index > beside.index(name)
        ]
        return max(wider, key=lambda each: len(self.types[each]), default=None)

    def state(self) -> State:
        return {"types": self.types, "arities": self.arities, "places": self.places}

    def restore(self, state: State) -> None:
        self.types = {name: list(beside) for name, beside in state["types"].items()}
        self.arities, self.places = dict(state["arities"]), dict(state["places"])
