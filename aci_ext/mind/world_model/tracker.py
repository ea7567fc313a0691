"""Keeps the state over one episode: what is perceived, what was found out, and what is hidden.

A fact about a thing out of sight is only remembered, and the state marks that thing as UNSEEN.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import inf, isclose

from aci_ext.interfaces.attributes import Attributes, measures
from aci_ext.interfaces.body import Entity, Fact, Percept
from aci_ext.mind.thought import Situation
from aci_ext.mind.world_model.state import (
    ATTRIBUTE,
    ENTITY,
    HELD,
    IN,
    NAME,
    UNSEEN,
    WorldState,
    attribute_facts,
    encode,
    plain,
)

_JITTER = 0.04


class Tracker:
    def __init__(self) -> None:
        self.situation = Situation()
        self._known: dict[str, Entity] = {}  # each as it was last perceived
        self._findings: dict[str, dict[str, str | float]] = {}
        self._deeds: list[Fact] = []
        self._percept = Percept(0.0)
        self._state = WorldState({})
        self._spelt: frozenset[Fact] = frozenset()  # the world's facts that the state holds
        self._things_changed = self._found = True

    def find(self, entity: str, findings: Attributes) -> None:
        """What an action showed stays known for the episode."""
        if findings:
            self._findings.setdefault(entity, {}).update(findings)
            self._found = True

    def suppose(self, changes: Mapping[Fact, bool]) -> None:
        """Remember what an action should have done to things out of sight."""
        if changes:
            told = {(plain(f[0]), *(term[1:] for term in f[1:])): now for f, now in changes.items()}
            facts = self.situation.facts.difference(told).union(filter(told.get, told))
            self.situation = replace(self.situation, facts=facts)

    def remember(self, deed: Fact) -> None:
        self._deeds.append(deed)
        self._things_changed = True

    def see(self, percept: Percept) -> bool:
        """Whether anything changed."""
        last, self._percept = self._percept, percept
        things = self._found or (percept.entities, percept.places) != (last.entities, last.places)
        if not things and _told(percept) == _told(last):
            return False
        entities, places = self.situation.entities, self.situation.places
        if things:
            entities = {entity.id: self._with_findings(entity) for entity in percept.entities}
            places = {place.name: place for place in percept.places}
            self._known.update(entities)
            self._things_changed, self._found = True, False
        facts = frozenset(percept.facts)
        hidden = self._known.keys() - entities.keys()
        earlier = self.situation.facts - facts if hidden else ()
        remembered = frozenset(fact for fact in earlier if not hidden.isdisjoint(fact[1:]))
        self.situation = Situation(
            entities,
            places,
            percept.rules,
            percept.looked,
            facts | remembered if remembered else facts,
            frozenset(percept.goal),
            frozenset(percept.goal_not),
            percept.seek_reward,
            {name: entity for name, entity in self._known.items() if name in hidden},
            percept.relations,
        )
        return True

    @property
    def state(self) -> WorldState:
        """Made when it is asked for: most ticks need none."""
        facts, known = self.situation.facts, self._known
        if self._things_changed:
            self._state = self._afresh()
        elif facts is not self._spelt:
            self._state = self._state.changed(
                (encode(fact, known) for fact in facts - self._spelt),
                (encode(fact, known) for fact in self._spelt - facts),
            )
        self._things_changed, self._spelt = False, facts
        return self._state

    def evidence(self, sure_above: float) -> WorldState:
        """The state without the attributes that are in doubt."""
        state = self.state
        doubted = {
            (ATTRIBUTE + name, ENTITY + entity.id)
            for entity in self._known.values()
            for name, confidence in entity.confidence.items()
            if not confidence >= sure_above
        }
        if not doubted:
            return state
        return state.changed(deletes=(fact for fact in state.facts if fact[:2] in doubted))

    def _with_findings(self, entity: Entity) -> Entity:
        found = self._findings.get(entity.id)
        return replace(entity, attributes={**entity.attributes, **found}) if found else entity

    def _steadied(self, term: str, attributes: Attributes) -> Attributes:
        """A measure differs a little at each look, which is no change in the state."""
        numbers = {n: v for n, v in measures(attributes).items() if not v.is_integer()}
        before = measures(self._state.attributes(term)) if numbers else {}
        kept = {n: v for n, v in before.items() if isclose(v, numbers.get(n, inf), rel_tol=_JITTER)}
        return {**attributes, **kept}

    def _afresh(self) -> WorldState:
        situation, things = self.situation, {}
        facts = [encode(fact, self._known) for fact in situation.facts] + self._deeds
        stated = {fact[1:] for fact in situation.facts}
        for entity in self._known.values():
            term = ENTITY + entity.id
            things[term] = tuple(entity.types) or ("entity",)
            facts += attribute_facts(term, self._steadied(term, entity.attributes))
            if entity.place and (entity.id, entity.place) not in stated:
                facts.append((IN, term, NAME + entity.place))
            facts += [(HELD, term)] * entity.held + [(UNSEEN, term)] * (
                entity.id in situation.hidden
            )
        for place in situation.places.values():
            things[NAME + place.name] = tuple(place.types) or ("place",)
            facts += attribute_facts(NAME + place.name, place.attributes)
        same = things == self._state.things
        return WorldState(self._state.things if same else things, frozenset(facts))


def _told(percept: Percept) -> tuple[object, ...]:
    orders = (percept.goal, percept.goal_not, percept.seek_reward)
    return percept.rules, percept.looked, percept.facts, orders
