"""Replacement parts, written only against what release 0.1.0 made public."""

from dataclasses import replace

import numpy as np

from aci_ext import api


class TrustsTheMiddle(api.WorldModel):
    def forecast(self, attributes, places, probes=()):
        right = np.array([1.0 if name == "middle_bin" else 1e-6 for name in (*places, None)])
        return replace(super().forecast(attributes, places, probes), right=right / right.sum())


class DeafToVerdicts(api.WorldModel):
    def learn(self, experience, probe):
        return super().learn(replace(experience, accepted=None), probe)


class FearsCylinders(api.WorldModel):
    def forecast_skill(self, attributes, skill):
        usual = super().forecast_skill(attributes, skill)
        return replace(usual, p_success=0.0) if attributes.get("shape") == "cylinder" else usual


class SparesCylinders(api.Safety):
    def guard(self, intent, situation):
        entity = situation.entities.get(intent.entity)
        spared = entity is not None and entity.attributes["shape"] == "cylinder"
        return None if spared else super().guard(intent, situation)


class HearsOnlyRight(api.Conversation):
    def hear(self, speech, situation):
        words = "Put everything in the right bin."
        return super().hear([replace(each, text=words) for each in speech], situation)


class SkipsCylinders(api.Conversation):
    def tasks(self, situation):
        shape = {name: entity.attributes["shape"] for name, entity in situation.entities.items()}
        return [task for task in super().tasks(situation) if shape[task.entity] != "cylinder"]


class CountsSettled(api.Conversation):
    settled = 0

    def settle(self, task, status):
        self.settled += 1
        super().settle(task, status)

    def describe(self):
        return super().describe() | {"settled": self.settled}


class Unhurried(api.Regulation):
    def modulate(self, stimulus):
        return replace(super().modulate(stimulus), vigour=0.5)


class Diarist(api.Memory):
    actions = 0

    def remember(self, experience, modulation):
        self.actions += 1
        return super().remember(experience, modulation)

    def describe(self):
        return super().describe() | {"actions": self.actions}
