"""The verdicts that a learner over attributes is fitted to, and their features."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from aci_ext.interfaces.attributes import measures, qualities
from aci_ext.interfaces.body import Attributes
from aci_ext.lab.baselines.base import BaselineMind

# A thing's "words" and "numbers", and for each place the attributes in which the two are "alike".
# Once it has been judged, also the "place" that it went to and how far it was "accepted".
Case = dict[str, Any]


class CaseMind(BaselineMind):
    """Keeps its latest `most_cases` verdicts."""

    reads_numbers = True
    most_cases: int

    @property
    def cases(self) -> list[Case]:
        """The oldest first."""
        return self.learned.setdefault("cases", [])

    def case(self, attributes: Attributes) -> Case:
        own = qualities(attributes).items()
        alike = {
            name: sorted(key for key, _ in own & qualities(place.attributes).items())
            for name, place in self._perception.situation.places.items()
        }
        return {
            "words": sorted(f"{name}={value}" for name, value in own),
            "numbers": measures(attributes),
            "alike": {name: keys for name, keys in alike.items() if keys},
        }

    def learn(self, attributes: Attributes, place: str, accepted: float) -> None:
        self.cases.append(self.case(attributes) | {"place": place, "accepted": accepted})
        del self.cases[: -self.most_cases]


class Features:
    """A constant, one feature for each word, and each number standardised over `cases`."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._scales = {}
        for name in {name for case in cases for name in case["numbers"]}:
            values = [case["numbers"][name] for case in cases if name in case["numbers"]]
            if max(values) > min(values):
                mean = fmean(values)
                self._scales[name] = mean, fmean((value - mean) ** 2 for value in values) ** 0.5

    def of(self, case: Case) -> dict[str, float]:
        numbers = {
            name: (value - self._scales[name][0]) / self._scales[name][1]
            for name, value in sorted(case["numbers"].items())
            if name in self._scales
        }
        return {"": 1.0, **dict.fromkeys(case["words"], 1.0), **numbers}
