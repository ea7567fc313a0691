"""Fits the phrases of an order to the arguments of the body's own skill."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from aci_ext.interfaces.body import SkillSpec
from aci_ext.mind.goals.referents import Discourse, Impossible, Missing, Unclear, absent, referents
from aci_ext.mind.language import paraphrase, relations
from aci_ext.mind.language.grounding import known_things, matching, places_named
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.tree import Order, Things
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import spoken

ANY = ""  # the type of an argument of a skill that declares none


class Binding(NamedTuple):
    """For one argument: what was said of it, and the ids or places that this means."""

    phrases: tuple[Things, ...]
    names: list[str]


def types_of(skill: SkillSpec) -> tuple[str, ...]:
    if skill.types is not None:
        return skill.types
    return tuple(ANY for name in skill.parameters if name != "text")


def as_calls(order: Order, skill: SkillSpec, situation: Situation) -> list[Order]:
    """What the grammar could not tell without the scene and the skill's signature."""
    things, links, where = order.things, order.links, order.where
    if where and where.beside and where.kind == "related" and things:
        links = ("", *["and"] * (len(things) - 1), where.link)
        things, where = (*things, where.beside), None
    if where and where.kind == "named" and len(where.names) == 1 and things:
        # "On the blue one" reads like a place, and may be a thing.
        other = Things(where.names[0], "one")
        seen = matching(other, situation.entities.values(), situation)
        if skill.types is not None or (seen and not places_named(other.words, situation)):
            links = ("", *["and"] * (len(things) - 1), "on")
            things, where = (*things, other), None
    arity = len(types_of(skill))
    if len(links) > arity > 1 and len(links) % arity == 0 and links[1] != "and":
        starts = range(0, len(links), arity)
        if all(links[start] == "and" for start in starts[1:]):  # "a on b and c on d"
            return [
                replace(order, things=things[n : n + arity], links=("", *links[n + 1 : n + arity]))
                for n in starts
            ]
    if arity == 1 and links[1:] not in ((), ("and",)) and len(things) == 2:
        at = things[1].words
        if at and places_named(at, situation):  # "the cube on the pad" is one thing
            things, links = (replace(things[0], at=at),), links[:1]
    return [replace(order, things=things, links=links, where=where)]


def bind(
    order: Order, types: Sequence[str], situation: Situation, discourse: Discourse, lexicon: Lexicon
) -> list[Binding | None]:
    """Each phrase takes the first free argument that it fits. Raises Unclear or Impossible.

    In a prohibition, an argument that is not spoken of is None: it may be anything.
    """
    bound: list[Binding | None] = [None] * len(types)
    for group in _groups(order, types):
        free = [n for n, each in enumerate(bound) if each is None]
        for n in free:
            names = [meant(t, types[n], order, situation, discourse, lexicon) for t in group]
            if all(names):
                bound[n] = Binding(group, list(dict.fromkeys(chain.from_iterable(names))))
                break
        else:
            if not (order.lasting or order.negated):
                raise _misfit(group, order, types, situation)
            bound[free[0]] = Binding(group, [])
    for n, each in enumerate(() if order.negated else bound):
        if each is None:
            able = [*of_type(types[n], situation).entities, *of_type(types[n], situation).places]
            if len(able) != 1:
                raise Impossible(_signature(order, types))
            bound[n] = Binding((), able)
        elif n and len(each.names) > 1:
            question = f"That takes only one. Which {paraphrase.kind(each.phrases[0])} do you mean?"
            raise Unclear(question, "things", each.phrases[0])
    return bound


def of_type(kind: str, situation: Situation) -> Situation:
    """The part of the scene that an argument of this type may name."""
    if kind == ANY:
        return situation
    fit = {
        name
        for name in (*situation.entities, *situation.hidden, *situation.places)
        if kind in relations.types_of(name, situation)
    }
    return replace(
        situation,
        entities={name: each for name, each in situation.entities.items() if name in fit},
        hidden={name: each for name, each in situation.hidden.items() if name in fit},
        places={name: each for name, each in situation.places.items() if name in fit},
    )


def _groups(order: Order, types: Sequence[str]) -> list[tuple[Things, ...]]:
    """Phrases beyond the arguments must be a list for the first, as in "a and b on c"."""
    extra = len(order.things) - len(types)
    if extra <= 0:
        return [(things,) for things in order.things]
    if not types or any(link != "and" for link in order.links[1 : extra + 1]):
        raise Impossible(_signature(order, types))
    return [order.things[: extra + 1], *((things,) for things in order.things[extra + 1 :])]


def meant(
    things: Things,
    kind: str,
    order: Order,
    situation: Situation,
    discourse: Discourse,
    lexicon: Lexicon,
) -> list[str]:
    """The ids or places of that type which the phrase stands for."""
    fitting = of_type(kind, situation)
    if things.refers == "it" and kind != ANY and discourse.place in fitting.places:
        return [discourse.place]
    scene = replace(fitting, places=situation.places)
    if found := referents(things, order, scene, discourse, lexicon):
        return [entity.id for entity in found]
    named = places_named(things.words, situation) if things.words and kind != ANY else []
    places = [name for name in named if name in fitting.places]
    if len(places) > 1 and things.number == "one" and not order.negated:
        options = paraphrase.listed((f"the {spoken(name)}" for name in places), "or")
        raise Unclear(f"Which do you mean: {options}?", "things", things)
    return places


def _misfit(
    group: Sequence[Things], order: Order, types: Sequence[str], situation: Situation
) -> Impossible:
    for things in group:
        named = things.words and places_named(things.words, situation)
        if not (named or matching(things, known_things(situation).values(), situation)):
            takes_things = any(not of_type(kind, situation).places for kind in types)
            return (
                Missing(things, situation)
                if takes_things
                else Impossible(absent(things, situation))
            )
    if ANY in types:
        return Impossible(absent(group[0], situation))
    return Impossible(f"I cannot {paraphrase.command(order)}. {_signature(order, types)}")


def _signature(order: Order, types: Sequence[str]) -> str:
    kinds = [spoken(kind) or "thing" for kind in types]
    needs = paraphrase.listed(f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}" for kind in kinds)
    return f"To {spoken(order.skill)}, I must be told {needs}{' else' * (not types)}."
