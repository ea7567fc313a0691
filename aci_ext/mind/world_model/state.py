"""A state of the world: facts over typed things, in one uniform spelling.

A term is an entity (`#id`), a name that lasts (`=name`) or a number (`~0.25`). An attribute is a
fact too (`@colour`, thing, value), so rules need only one kind of condition and of effect. Facts
that the mind adds begin with `!`. A world's own names can therefore never be mistaken for these.
"""

from collections.abc import Collection, Iterable, Mapping

from aci_ext.interfaces.attributes import Attributes, measures, qualities
from aci_ext.interfaces.body import Fact

ENTITY, NAME, NUMBER, ATTRIBUTE = "#", "=", "~", "@"
IN, HELD, UNSEEN = "!in", "!held", "!unseen"
LASTING = ""  # the key of the facts that name no entity
_ESCAPE = "\\"
_NOTHING: frozenset[Fact] = frozenset()

Things = Mapping[str, tuple[str, ...]]  # term -> its types


def term_of(name: object, entities: Collection[str]) -> str:
    if isinstance(name, float):
        return number_term(name)
    return f"{ENTITY if name in entities else NAME}{name}"


def number_term(value: float) -> str:
    return f"{NUMBER}{int(value)}" if value.is_integer() else f"{NUMBER}{value:.3g}"


def encode(fact: Fact, entities: Collection[str]) -> Fact:
    """A world's fact in the state's spelling."""
    predicate = _ESCAPE * fact[0].startswith((ATTRIBUTE, "!", _ESCAPE)) + fact[0]
    return (predicate, *(term_of(name, entities) for name in fact[1:]))


def is_given(fact: Fact) -> bool:
    """Whether a world could have stated it, as opposed to an attribute or the mind's own."""
    return not fact[0].startswith((ATTRIBUTE, "!"))


def plain(predicate: str) -> str:
    """The name as the world gave it."""
    return predicate[1:] if predicate.startswith((ATTRIBUTE, "!", _ESCAPE)) else predicate


def attribute_facts(term: str, attributes: Attributes) -> list[Fact]:
    words: list[Fact] = [
        (ATTRIBUTE + name, term, NAME + word) for name, word in qualities(attributes).items()
    ]
    return [
        *words,
        *((ATTRIBUTE + n, term, number_term(v)) for n, v in measures(attributes).items()),
    ]


class WorldState:
    """Immutable. A successor shares the index entries that did not change, so caches hit."""

    __slots__ = ("about", "facts", "things")

    def __init__(
        self,
        things: Things,
        facts: frozenset[Fact] = _NOTHING,
        about: dict[str, frozenset[Fact]] | None = None,
    ) -> None:
        self.things, self.facts = things, facts
        if about is None:
            grouped = self._grouped(facts)
            about = {key: frozenset(grouped.get(key, ())) for key in (LASTING, *things)}
        self.about = about  # the facts that mention each thing

    def of_type(self, name: str) -> tuple[str, ...]:
        return tuple(term for term, types in self.things.items() if name in types)

    def changed(self, adds: Iterable[Fact] = (), deletes: Iterable[Fact] = ()) -> "WorldState":
        """Deletes come first, so a fact in both stays true."""
        wanted = frozenset(adds)
        flipped = (wanted - self.facts) | (self.facts.intersection(deletes) - wanted)
        if not flipped:
            return self
        about = dict(self.about)
        for key, facts in self._grouped(flipped).items():
            about[key] = about[key].symmetric_difference(facts)
        return WorldState(self.things, self.facts ^ flipped, about)

    def attributes(self, term: str) -> dict[str, str | float]:
        return {
            fact[0][1:]: float(fact[2][1:]) if fact[2][0] == NUMBER else fact[2][1:]
            for fact in sorted(self.about.get(term, ()))
            if fact[0].startswith(ATTRIBUTE) and fact[1] == term
        }

    def _grouped(self, facts: Iterable[Fact]) -> dict[str, list[Fact]]:
        grouped: dict[str, list[Fact]] = {}
        for fact in facts:
            lasting = True
            for term in fact[1:]:
                lasting = lasting and term[0] != ENTITY
                if term in self.things:
                    grouped.setdefault(term, []).append(fact)
            if lasting:
                grouped.setdefault(LASTING, []).append(fact)
        return grouped
