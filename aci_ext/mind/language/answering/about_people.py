"""Whom it trusts, and what it takes each speaker to know."""

from aci_ext.mind.language.answering.known import cited
from aci_ext.mind.language.answering.why import Lookup
from aci_ext.mind.language.paraphrase import listed
from aci_ext.mind.language.text import spelling, split
from aci_ext.mind.social.trust import Identity

_MOST_PEOPLE = 8


def named(text: str, identity: Identity, asker: str) -> list[str]:
    line = f" {' '.join(split(text))} "
    names = [name for name in identity.people if f" {' '.join(spelling(name))} " in line]
    oneself = asker in identity.people and any(
        cue in line for cue in (" trust me ", " do i ", " am i ")
    )
    return names or [asker] * oneself


def trust(names: list[str], identity: Identity, lookup: Lookup) -> list[str]:
    if not identity.enabled:
        return [f"My identity memory is off, so I trust everyone alike: {identity.trust(''):.0%}."]
    people = identity.people
    ranked = sorted(names or people, key=lambda n: (not people[n].checked, -people[n].trust))
    lines = [_reliability(name, identity, lookup) for name in ranked[:_MOST_PEOPLE]]
    if names:
        lines += [_character(name, identity) for name in names if people[name].checked]
    elif ranked and people[ranked[0]].checked:
        lines.insert(0, f"I trust {ranked[0]} most.")
    return lines or ["I do not know: no one has spoken to me yet."]


def _reliability(name: str, identity: Identity, lookup: Lookup) -> str:
    person = identity.people[name]
    if not person.checked:
        return f"I have no claim by {name} to check, so I trust them as anyone: {person.trust:.0%}."
    low, high = identity.interval(name)
    text = (
        f"{name}: right {person.trust:.0%} of the time (95% interval {low:.0%} to {high:.0%}), "
        f"from {person.checked} claims checked against what happened"
    )
    return cited(text, filter(lookup, person.evidence))


def _character(name: str, identity: Identity) -> str:
    person = identity.people[name]
    traits = listed(f"{trait} {level:.2f}" for trait, level in person.traits.items())
    others = [f"{other} {agreed / n:.0%}" for other, (agreed, n) in person.agreement.items()]
    agreement = f" Agreement with others: {listed(others[:_MOST_PEOPLE])}." if others else ""
    return (
        f"Traits: {traits}. Alignment with my values: {identity.alignment(name):+.2f}.{agreement}"
    )


def knowledge(name: str, identity: Identity, standing: dict[str, str]) -> list[str]:
    """`standing` maps the memory of each standing order to its text."""
    if not identity.enabled:
        return ["I do not know: my identity memory is off."]
    knows = identity.people[name].knows
    seen = [item.removeprefix("episode ") for item, how in knows.items() if how == "saw"]
    lines = [f"{name} was there for episodes {listed(seen[-10:])}."] if seen else []
    for memory, text in standing.items():
        how = {"said": "gave", "was told": "has heard"}.get(knows.get(memory, ""), "has not heard")
        lines.append(cited(f"{name} {how} the standing order to {text}", [memory]))
    return lines or [f"I do not know what {name} has seen."]
