"""Reading a transition: which of the differences between two states are the action's own."""

from aci_ext.interfaces.attributes import Attributes
from aci_ext.interfaces.body import Fact
from aci_ext.mind.world_model.operators import Effects
from aci_ext.mind.world_model.state import ATTRIBUTE, NAME, UNSEEN, WorldState, is_given


def cut_off(before: WorldState, after: WorldState, args: tuple[str, ...]) -> bool:
    """Whether an argument went out of sight meanwhile, or a place among them opened or shut."""
    changed = before.facts ^ after.facts
    return any((UNSEEN, term) in changed for term in args) or any(
        fact[1:] == (term,) for term in args if term[0] == NAME for fact in changed
    )


def apart_from_findings(
    findings: Attributes, before: WorldState, after: WorldState, args: tuple[str, ...]
) -> tuple[WorldState, bool]:
    """What is felt in passing is no effect. Also returns whether it only found out."""
    found = {(ATTRIBUTE + name, *args[:1]) for name in findings}
    felt = {fact for fact in before.facts ^ after.facts if fact[:2] in found}
    if felt == before.facts ^ after.facts:
        return after, bool(findings)
    return after.changed(felt & before.facts, felt & after.facts), False


def supposed(
    effects: Effects, before: WorldState, after: WorldState, args: tuple[str, ...]
) -> dict[Fact, bool]:
    """What those effects would have done to things that are out of sight."""
    hidden = {term for term in after.things if (UNSEEN, term) in after.about[term]}
    facts = effects.apply(before, args).facts
    changed = sorted(facts ^ before.facts)
    return {f: f in facts for f in changed if is_given(f) and not hidden.isdisjoint(f[1:])}
