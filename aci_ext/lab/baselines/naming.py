"""Names for things that last from one episode to the next, as their ids do not."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Intent, Percept
from aci_ext.lab.baselines.stepwise import of_type


def lasting_names(percept: Percept, ignored: Collection[str]) -> dict[str, str]:
    """A thing is called by its part in the goal, or else by its looks, less the `ignored`."""
    facts = sorted(percept.goal | percept.goal_not)
    looks = {
        entity.id: "_".join(
            word
            for name, word in sorted(qualities(entity.attributes).items())
            if name not in ignored
        )
        for entity in percept.entities
    }
    places = {place.name for place in percept.places}
    roles = {name: "" for fact in facts for name in fact[1:] if name not in places}
    for _ in roles:  # colour refinement: a thing's part follows from its neighbours' parts
        parts = {
            name: repr(
                sorted(
                    (f[0], f.index(name), [roles.get(n, n) for n in f[1:]])
                    for f in facts
                    if name in f[1:]
                )
            )
            for name in roles
        }
        order = sorted(set(parts.values()))
        roles = {name: f"goal{order.index(part)}" for name, part in parts.items()}
    names, given = looks | roles, list[str]()
    for name, word in sorted(names.items()):
        names[name] = f"{word}#{given.count(word)}"
        given.append(word)
    return names


def spelt(words: Sequence[str], names: Mapping[str, str]) -> str:
    """A fact or an action in those names."""
    return " ".join(names.get(word, word) for word in words)


def ground_actions(
    percept: Percept, types: Mapping[str, Sequence[str]], names: Mapping[str, str]
) -> dict[str, Intent]:
    """Every skill with every choice of arguments."""
    return {
        spelt((skill, *args), names): Intent(skill, args=args)
        for skill, kinds in types.items()
        for args in product(*(of_type(percept, kind) for kind in kinds))
    }
