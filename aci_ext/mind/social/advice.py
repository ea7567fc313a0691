"""What speakers claim about where things belong, weighed by trust and checked by the verdicts."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import permutations

import numpy as np

from aci_ext.interfaces.body import Entity
from aci_ext.interfaces.geometry import Array, Mask
from aci_ext.mind.context import State
from aci_ext.mind.language.grounding import destinations, matching
from aci_ext.mind.language.tree import Claim, claim_from
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Situation

_MOST_LASTING = 100


@dataclass(frozen=True)
class Advice:
    log_odds: Array  # for each place, against a place that no one has spoken of
    evidence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Testimony:
    speaker: str
    claim: Claim
    text: str
    memory: str
    entities: tuple[str, ...] = ()  # of this episode; none for a claim about a kind


class Testimonies:
    def __init__(self, identity: Identity, verdict_accuracy: float) -> None:
        self._identity, self._accuracy = identity, verdict_accuracy
        self.heard: list[Testimony] = []

    def add(self, testimony: Testimony) -> None:
        def gist(item: Testimony) -> object:
            return item.speaker, item.claim.things, item.claim.negated and item.claim.where

        self.heard = [old for old in self.heard if gist(old) != gist(testimony)] + [testimony]

    def advice(self, entity: Entity, places: Sequence[str], situation: Situation) -> Advice:
        log_odds, evidence = np.zeros(len(places)), []
        for testimony, named in self._about(entity, places, situation):
            likelihood = self._likelihood(testimony, named)
            log_odds += np.log(likelihood / likelihood.mean())
            evidence.append(testimony.memory)
        return Advice(log_odds, tuple(evidence))

    def check(self, entity: Entity, place: str, accepted: bool, situation: Situation) -> None:
        """Judge each speaker by the verdict and by what the others said."""
        places = [name for name, each in situation.places.items() if each.final]
        about = self._about(entity, places, situation)
        if not about or place not in places:
            return
        fits = np.array([(name == place) == accepted for name in places])
        verdict = np.where(fits, self._accuracy, 1 - self._accuracy)
        likelihoods = [self._likelihood(*each) for each in about]
        joint = verdict * np.prod(likelihoods, axis=0)
        for (testimony, named), own in zip(about, likelihoods, strict=True):
            truth = joint / own
            if_true, if_false = float(truth[named].mean()), float(truth[~named].mean())
            seen = float(named[fits].mean())
            self._identity.check(testimony.speaker, if_true, if_false, seen, testimony.memory)
        for (one, ours), (other, theirs) in permutations(about, 2):
            if one.speaker != other.speaker:
                self._identity.compare(one.speaker, other.speaker, bool((ours & theirs).any()))

    def _likelihood(self, testimony: Testimony, named: Mask) -> Array:
        """Of this claim being made, if each place were the right one."""
        trust = self._identity.trust(testimony.speaker)
        return np.where(named, trust / (named.sum()), (1 - trust) / (~named).sum())

    def _about(
        self, entity: Entity, places: Sequence[str], situation: Situation
    ) -> list[tuple[Testimony, Mask]]:
        """Each speaker's latest word on the entity, and the places that would make it true."""
        latest: dict[object, tuple[Testimony, Mask]] = {}
        for testimony in self.heard:
            claim = testimony.claim
            if claim.lasting:
                applies = any(matching(things, [entity], situation) for things in claim.things)
            else:
                applies = entity.id in testimony.entities
            if applies:
                said = destinations(claim.where, entity.attributes, situation)
                named = np.array([(name in said) != claim.negated for name in places])
                if named.any() and not named.all():
                    latest[testimony.speaker, claim.negated and claim.where] = testimony, named
        return list(latest.values())

    def sleep(self) -> None:
        self.heard = [item for item in self.heard if item.claim.lasting][-_MOST_LASTING:]

    def state(self) -> list[State]:
        return [asdict(item) for item in self.heard if item.claim.lasting]

    def restore(self, state: list[State]) -> None:
        self.heard = [
            Testimony(item["speaker"], claim_from(item["claim"]), item["text"], item["memory"])
            for item in state
        ]
