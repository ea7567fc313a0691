"""The types, predicates and places that have been met, and how they go together."""

from aci_ext.mind.context import State
from aci_ext.mind.world_model.state import ENTITY, NAME, Things, WorldState


class Vocabulary:
    def __init__(self) -> None:
        self.types: dict[str, list[str]] = {}  # the others that each has always come with
        self.arities: dict[str, int] = {}
        self.places: dict[str, str] = {}  # with its first type
        self.many: set[str] = set()  # relations that have tied one thing to several at once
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
        for fact in facts:
            if len(fact) == 3 and fact[0] not in self.many and fact[1][0] == ENTITY:
                state = after if fact in after.facts else before
                if sum(each[:2] == fact[:2] for each in state.about.get(fact[1], ())) > 1:
                    self.many.add(fact[0])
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
        names = {"types": self.types, "arities": self.arities, "places": self.places}
        return names | {"many": sorted(self.many)}

    def restore(self, state: State) -> None:
        self.types = {name: list(beside) for name, beside in state["types"].items()}
        self.arities, self.places = dict(state["arities"]), dict(state["places"])
        self.many = set(state.get("many", ()))
