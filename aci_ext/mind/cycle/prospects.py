"""Gathers what beliefs, memory and advisers say about one task."""

import numpy as np

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Effect
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.attempts import Attempts
from aci_ext.mind.cycle.candidates import Prospect
from aci_ext.mind.cycle.hippocampus import forecast_from_cases, skill_from_cases
from aci_ext.mind.memory.recall import Recollection
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.parts import Parts
from aci_ext.mind.thought import Situation, Task
from aci_ext.mind.world_model.forecast import Probe


def prospect_of(
    task: Task, situation: Situation, attempts: Attempts, modulation: Modulation, parts: Parts
) -> tuple[Prospect, Recollection]:
    context, world = parts.context, parts.world_model
    entity = situation.entities.get(task.entity or "")
    attributes = qualities(entity.attributes) if entity else {}
    final = tuple(name for name in task.places if situation.places[name].final)
    places = final or task.places[:1]
    recalled = parts.memory.recall(
        attributes, task.skill, [situation.places[name] for name in places], modulation
    )
    if context.enabled("causal"):
        skill = world.forecast_skill(attributes, task.skill)
        plans_ahead = len(final) > 1 and context.enabled("efe")
        probes = _open_probes(task, situation, attempts, context) if plans_ahead else []
        forecast = world.forecast(attributes, final, probes) if final else None
    else:
        skill = skill_from_cases(recalled)
        forecast = forecast_from_cases(recalled, final) if final else None

    log_odds = np.zeros(len(places))
    told: tuple[str, ...] = ()
    if task.entity is not None and len(final) > 1:
        advice = parts.conversation.advice(task.entity, final)
        log_odds, told = advice.log_odds, tuple(advice.evidence)
    puzzled = any(item.items() <= attributes.items() for item in parts.conversation.inquiries())
    curiosity = parts.config.cycle.inquiry_gain if puzzled else 1.0
    prospect = Prospect(task, attributes, places, skill, forecast, log_odds, told, curiosity)
    return prospect, recalled


def _open_probes(
    task: Task, situation: Situation, attempts: Attempts, context: Context
) -> list[Probe]:
    occupied = {entity.place for entity in situation.entities.values()}
    free = [item for item in situation.places.values() if not item.final]
    probes = [Probe(task.skill, item.name) for item in free if item.name not in occupied]
    probes += [Probe(skill.name) for skill in context.skills if skill.effect is Effect.PROBE]
    return [probe for probe in probes if (task.entity, probe) not in attempts.probed]
