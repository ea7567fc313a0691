"""Works out which things and places an errand is about, and the facts that it asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aci_ext.mind.goals import aims
from aci_ext.mind.goals.aims import Aim, Aiming
from aci_ext.mind.goals.arguments import bind, meant
from aci_ext.mind.goals.errand import Errand
from aci_ext.mind.goals.referents import (
    Discourse,
    Impossible,
    Missing,
    Unclear,
    absent,
    check_destination,
    check_words,
    loose,
    referents,
)
from aci_ext.mind.language import paraphrase, relations
from aci_ext.mind.language.grounding import matching, places_named
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.tree import Order, Things
from aci_ext.mind.thought import Situation


@dataclass(frozen=True)
class Resolution:
    situation: Situation
    discourse: Discourse
    lexicon: Lexicon
    spared: Sequence[str]  # the things that it has been told to leave alone

    def ground(self, errand: Errand) -> list[str]:
        """Raises Unclear or Impossible. Returns remarks on the parts that cannot be done."""
        check_words(errand.order, self.lexicon)
        remarks = self._gather(errand) if errand.types is None else self._bind(errand, errand.types)
        errand.considered, errand.grounded = set(self.situation.entities), True
        return remarks

    def would_seek(self, errand: Errand, things: Things) -> bool:
        """Whether something that fits may yet be found, where nothing that it has seen does."""
        situation, named = self.situation, things.at or things.words
        seen = matching(things, situation.entities.values(), situation)
        if errand.searched or things.refers or seen:
            return False
        if places := places_named(named, situation) if named else []:
            return bool(things.at and set(places) & set(relations.shut_places(situation)))
        return relations.may_hide_things(situation)

    def _gather(self, errand: Errand) -> list[str]:
        order, situation, remarks = errand.order, self.situation, []
        groups = [self._find(things, order) for things in order.things]
        for things, group in zip(order.things, groups, strict=True):
            if not (group or order.lasting or order.negated):
                if order.action == "tower" or self.would_seek(errand, things):
                    raise Missing(things, situation)
                remarks.append(absent(things, situation))
        if remarks and not any(groups):
            raise Impossible(" ".join(remarks))
        check_destination(order, situation)
        groups = self._levels(groups, order) if order.action == "tower" else groups
        anchors = self._anchors(order)
        members = list(dict.fromkeys(name for group in groups for name in group))
        if not order.negated:
            members = [name for name in members if name not in anchors]
            if anchors and any(groups) and not members:
                raise Impossible("I cannot put a thing there: it would be its own destination.")
            errand.aiming = aiming = self._aiming(order, members, anchors)
            errand.aims = {name: aiming(name, situation) for name in members if aiming}
        errand.anchors = members[:1] if order.action == "tower" else anchors
        errand.members, errand.subjects = [*members] if order.things else [None], order.things
        return remarks

    def _bind(self, errand: Errand, types: Sequence[str]) -> list[str]:
        order = errand.order
        bound = bind(order, types, self.situation, self.discourse, self.lexicon)
        first, *errand.others = bound or [None]
        if first is None:
            errand.members = [None]
        elif order.negated or all(each and each.names for each in errand.others):
            # "Stack the cubes on the blue cube" does not mean the blue one.
            several = len(first.names) > 1 and not order.negated
            others = errand.arguments(first.names[0])[1:] if several else ()
            errand.subjects = first.phrases
            errand.members = [name for name in first.names if name not in others]
        return []

    def _find(self, things: Things, order: Order) -> list[str]:
        situation, scene = self.situation, (self.situation, self.discourse, self.lexicon)
        if order.action != "state":
            return [each.id for each in referents(things, order, *scene)]
        kinds = (sense.relation.types[0] for sense in relations.senses(order.state, situation))
        found = next(filter(None, (meant(things, kind, order, *scene) for kind in kinds)), [])
        seen = matching(things, situation.entities.values(), situation)
        if not (found or order.negated) and (seen or places_named(things.words, situation)):
            raise Impossible(f"I cannot {paraphrase.command(order)}.")
        return found

    def _levels(self, groups: list[list[str]], order: Order) -> list[list[str]]:
        """A thing that is named by itself keeps its own level, and is not among "the blocks"."""
        situation, pairs = self.situation, list(zip(order.things, groups, strict=True))
        single = {name for things, group in pairs if things.number == "one" for name in group}
        free = [
            entity
            for entity in loose(situation)
            if entity.id not in (*single, *self.spared) and not situation.rules.may_forbid(entity)
        ]
        piled = [entity.id for entity in aims.piled(free, situation)]
        return [g if t.number == "one" else [n for n in piled if n in g] for t, g in pairs]

    def _anchors(self, order: Order) -> list[str]:
        situation, discourse, where = self.situation, self.discourse, order.where
        if not (where and where.beside and where.kind == "related"):
            return []
        other, anything = where.beside, next(iter(situation.entities), "")
        takes_it = relations.sense_for(where.link, (anything, discourse.place), situation)
        if other.refers == "it" and takes_it and discourse.place in discourse.focus:
            return [discourse.place]
        if not (order.negated or any(relations.senses(where.link, situation))):
            raise Impossible(aims.cannot(where.link, relates=True))
        particular = (each for each in order.things if each.number == "one")
        moved = [e.id for each in particular for e in matching(each, loose(situation), situation)]
        rest = {name: entity for name, entity in situation.entities.items() if [name] != moved}
        scene = situation if other.refers == "it" else replace(situation, entities=rest)
        found = referents(other, order, scene, replace(discourse, taken=()), self.lexicon)
        if not (found or order.negated):
            raise Missing(other, situation)
        if found[1:] and not order.negated:
            raise Unclear(f"Which {paraphrase.kind(other)} do you mean?", "things", other)
        return [entity.id for entity in found]

    def _aiming(self, order: Order, members: Sequence[str], anchors: list[str]) -> Aiming | None:
        if order.action == "find":
            return lambda member, situation: Aim()
        if order.action == "state":
            return aims.stating(order.state)
        if order.action == "tower":
            return aims.stacking(members, order, self.situation)
        if order.action != "move" or order.where is None:
            return None
        if anchors:
            return aims.stating(order.where.link, anchors[0])
        return aims.carrying(order, members, self.situation)
