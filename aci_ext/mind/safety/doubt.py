"""Whether a thing is surely enough not forbidden, and if it is not, why in words."""

import math

from aci_ext.interfaces.body import CERTAIN, Entity, Rules
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import name_of, spoken, value_text


def doubt(entity_id: str | None, situation: Situation) -> str:
    """Empty if the thing is surely enough not forbidden; else words that follow "because"."""
    rules, entity = situation.rules, situation.entities.get(entity_id or "")
    if entity is None or not rules.may_forbid(entity):
        return ""
    if not in_doubt(entity, rules):
        return f"the {name_of(entity.attributes)} must never be touched"
    name, feared = suspicion(entity, rules)
    return (
        f"I cannot be sure of its {spoken(name)}, "
        f"and if that is {' or '.join(map(value_text, feared))} it must never be touched"
    )


def in_doubt(entity: Entity, rules: Rules) -> bool:
    """Whether it may be forbidden and may be permitted, so that knowing more could free it."""
    plain = rules.forbids(entity.attributes) and rules.risk(entity) >= CERTAIN
    return rules.may_forbid(entity) and not plain


def suspicion(entity: Entity, rules: Rules) -> tuple[str, tuple[str | float, ...]]:
    """The least certain attribute of the rule likeliest to match, and its forbidden values."""
    rule = max(rules.forbid, key=lambda rule: math.prod(map(entity.chance, rule, rule.values())))
    name = min(rule, key=lambda name: entity.chance(name, rule[name]))
    return name, rule[name]
