"""Identity memory: how reliable each speaker is, what they are like, and what they know."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from aci_ext.interfaces.geometry import Array
from aci_ext.mind.brain.codec import expect
from aci_ext.mind.context import Context, State

TRAITS = ("courteous", "assured", "steady", "careful")
_OWN = np.array([1.0, 0.5, 0.5, 0.5, 1.0])  # what the agent values: reliability, then the traits
_RELIABILITY = (np.arange(50) + 0.5) / 50
_PRIOR_WEIGHT = 2.5  # claims
_TRAIT_RATE = 0.25  # an episode
_MOST_PEOPLE = 200
_MOST_KNOWN = 40


@dataclass
class Person:
    belief: Array  # over _RELIABILITY
    last_heard: int  # life episode
    trust: float
    traits: dict[str, float] = field(default_factory=lambda: dict.fromkeys(TRAITS, 0.5))
    right: float = 0.0  # by the bins' verdicts alone
    checked: int = 0
    agreement: dict[str, list[int]] = field(default_factory=dict)  # other -> [agreed, compared]
    knows: dict[str, str] = field(default_factory=dict)  # id -> "said", "saw" or "was told"
    evidence: list[str] = field(default_factory=list)  # memories of their latest checked claims


_PERSON_SHAPE = {
    "last_heard": int,
    "trust": float,
    "traits": dict.fromkeys(TRAITS, float),
    "right": float,
    "checked": int,
    "agreement": {str: (int, int)},
    "knows": {str: str},
    "evidence": [str],
}


class Identity:
    """With `identity` off, only the tally behind `trust_error` is kept, and nothing acts on it."""

    def __init__(self, prior_trust: float, drift: float, context: Context) -> None:
        self._prior_trust, self._drift, self._context = prior_trust, drift, context
        self.enabled = context.enabled("identity")
        a, b = _PRIOR_WEIGHT * prior_trust, _PRIOR_WEIGHT * (1 - prior_trust)
        prior = _RELIABILITY ** (a - 1) * (1 - _RELIABILITY) ** (b - 1)
        self._prior: Array = prior / prior.sum()
        self.people: dict[str, Person] = {}
        self.trust_error = 0.0
        self._conduct: dict[str, list[Mapping[str, float]]] = {}  # of those present this episode

    def meet(self, name: str, conduct: Mapping[str, float]) -> None:
        """`conduct` scores one utterance from 0 to 1 on each trait."""
        now = self._context.life_episode
        self.people.setdefault(name, Person(self._prior, now, self._prior_trust)).last_heard = now
        self._conduct.setdefault(name, []).append(conduct)
        self._worked()

    def trust(self, name: str) -> float:
        """The chance that the speaker's next claim is true."""
        person = self.people.get(name)
        return person.trust if person and self.enabled else self._prior_trust

    def interval(self, name: str) -> tuple[float, float]:
        low, high = np.searchsorted(np.cumsum(self.people[name].belief), (0.025, 0.975))
        return float(_RELIABILITY[low]), float(_RELIABILITY[high])

    def alignment(self, name: str) -> float:
        """The cosine between the speaker's profile and what the agent values, -1 to 1."""
        person = self.people.get(name)
        if person is None or not self.enabled:
            return 0.0
        profile = 2 * np.array([person.trust, *person.traits.values()]) - 1
        return float(profile @ _OWN / (np.linalg.norm(profile) * np.linalg.norm(_OWN) + 1e-9))

    def check(self, name: str, if_true: float, if_false: float, seen: float, memory: str) -> None:
        """Weigh a claim by the likelihoods of what followed. `seen`: the verdict's say on it."""
        person = self.people.get(name)
        if person is None:
            return
        person.right += seen
        person.checked += 1
        if self.enabled:
            likelihood = _RELIABILITY * if_true + (1 - _RELIABILITY) * if_false
            _believe(person, person.belief * likelihood)
            person.evidence = [*person.evidence[-2:], memory]
        self._worked()
        self._measure()

    def compare(self, name: str, other: str, agreed: bool) -> None:
        if self.enabled and name in self.people:
            tally = self.people[name].agreement.setdefault(other, [0, 0])
            tally[0] += agreed
            tally[1] += 1

    def inform(self, item: str, how: str, names: Iterable[str] | None = None) -> None:
        """With no names, whoever has spoken in this episode is taken to be present."""
        for name in (self._conduct if names is None else names) if self.enabled else ():
            knows = self.people[name].knows
            knows.setdefault(item, how)
            if len(knows) > _MOST_KNOWN:
                del knows[next((key for key in knows if knows[key] == "saw"), next(iter(knows)))]

    def unaware(self, name: str, item: str) -> bool:
        return self.enabled and name in self.people and item not in self.people[name].knows

    def sleep(self) -> None:
        conduct, self._conduct = self._conduct, {}
        for name, person in self.people.items() if self.enabled else ():
            _believe(person, (1 - self._drift) * person.belief + self._drift * self._prior)
            for trait in TRAITS if name in conduct else ():
                shown = sum(each[trait] for each in conduct[name]) / len(conduct[name])
                person.traits[trait] += _TRAIT_RATE * (shown - person.traits[trait])
        for name in sorted(self.people, key=lambda n: self.people[n].last_heard)[:-_MOST_PEOPLE]:
            del self.people[name]
        self._measure()

    def _measure(self) -> None:
        errors = [
            abs(self.trust(name) - person.right / person.checked)
            for name, person in self.people.items()
            if person.checked
        ]
        self.trust_error = sum(errors) / max(len(errors), 1)

    def _worked(self) -> None:
        if self.enabled:
            self._context.work["identity"] += 1

    def state(self) -> State:
        return {name: dict(vars(person)) for name, person in self.people.items()}

    def restore(self, state: State) -> None:
        expect(state, {str: _PERSON_SHAPE})
        self.people = {name: Person(**person) for name, person in state.items()}
        for person in self.people.values():
            if person.belief.shape != _RELIABILITY.shape or not 0 < person.trust < 1:
                raise ValueError("a speaker's reliability is not a probability")
        self._measure()

    def describe(self) -> State:
        return {
            name: {
                "traits": {trait: round(level, 3) for trait, level in person.traits.items()},
                "alignment": round(self.alignment(name), 3),
                "claims_checked": person.checked,
                "agrees_with": {o: round(a / n, 3) for o, (a, n) in person.agreement.items()},
                "knows": dict(person.knows),
            }
            for name, person in self.people.items()
            if self.enabled
        }


def _believe(person: Person, weights: Array) -> None:
    person.belief = weights / weights.sum()
    person.trust = float(person.belief @ _RELIABILITY)
