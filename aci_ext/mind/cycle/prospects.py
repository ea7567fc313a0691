"""Gathers what rules, memory and advisers say about an order for one thing."""

from dataclasses import dataclass, replace

import numpy as np

from aci_ext.interfaces.body import Effect
from aci_ext.interfaces.handling import is_surface
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.attempts import Attempts
from aci_ext.mind.cycle.candidates import Prospect
from aci_ext.mind.cycle.hippocampus import forecast_from_cases, skill_from_cases
from aci_ext.mind.language.conversation import Conversation
from aci_ext.mind.memory.recall import Recollection
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.modulation import Modulation
from aci_ext.mind.safety.layer import Safety
from aci_ext.mind.thought import Situation, Task
from aci_ext.mind.wording import called
from aci_ext.mind.world_model.forecast import Probe
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.state import ENTITY, WorldState


@dataclass(frozen=True)
class Prospector:
    context: Context
    world: WorldModel
    memory: Memory
    conversation: Conversation
    safety: Safety
    inquiry_gain: float

    def prospect(
        self,
        task: Task,
        situation: Situation,
        state: WorldState,
        attempts: Attempts,
        modulation: Modulation,
    ) -> tuple[Prospect, Recollection]:
        context, world, known = self.context, self.world, situation.places
        entity = situation.entities.get(task.entity or "")
        attributes = entity.attributes if entity else {}
        final = tuple(name for name in task.places if name in known and known[name].final)
        places = final or task.places[:1]
        offered = [known[name] for name in places if name in known]
        recalled = self.memory.recall(attributes, task.skill, offered, modulation)
        if context.enabled("causal"):
            world.attend(state if entity else None, (f"{ENTITY}{task.entity}",))
            skill = world.forecast_skill(attributes, task.skill)
            probes = self._open_probes(task, situation, attempts) if len(final) > 1 else []
            forecast = world.forecast(attributes, final, probes) if final else None
        else:
            skill = skill_from_cases(recalled)
            forecast = forecast_from_cases(recalled, final) if final else None

        log_odds = np.zeros(len(places))
        told: tuple[str, ...] = ()
        if task.entity is not None and len(final) > 1:
            advice = self.conversation.advice(task.entity, final)
            log_odds, told = advice.log_odds, tuple(advice.evidence)
        barred = tuple(
            (task.entity, place) in attempts.blocked
            or self.safety.refuses(replace(task, places=(place,)), situation)
            for place in places
        )
        onto = situation.entities.get(places[0]) if places and not offered else None
        puzzled = any(item.items() <= attributes.items() for item in self.conversation.inquiries())
        curiosity = self.inquiry_gain if puzzled else 1.0
        target = called(onto) if onto else ""
        expected = (skill, forecast, log_odds, told, barred, curiosity)
        return Prospect(task, attributes, places, target, *expected), recalled

    def _open_probes(self, task: Task, situation: Situation, attempts: Attempts) -> list[Probe]:
        occupied = {entity.place for entity in situation.entities.values()}
        free = list(filter(is_surface, situation.places.values()))
        probes = [Probe(task.skill, item.name) for item in free if item.name not in occupied]
        probes += [
            Probe(s.name)
            for s in self.context.skills
            if s.effect is Effect.PROBE and s.types is None
        ]
        return [probe for probe in probes if (task.entity, probe) not in attempts.probed]
