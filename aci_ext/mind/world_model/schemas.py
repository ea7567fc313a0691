"""Schemas: what tends to matter, and relations between a thing and its place.

They sit above the rules and shape their priors, so they speak first where there are no cases: for
a new colour, a new place, or a context that has just begun.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from aci_ext.mind.context import State
from aci_ext.mind.wording import spoken
from aci_ext.mind.world_model.atoms import attribute_of, family_of
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.hypotheses import HIDDEN, Bias, Gist, Hypothesis, attributes_of
from aci_ext.mind.world_model.likeness import Likeness
from aci_ext.mind.world_model.standing import compared_in, is_standing
from aci_ext.mind.world_model.state import NAME

_MAX_LEANING = 0.8
_FORMS = 3.0  # of `schema_gain`: the prior that the forms of many contexts come to share
_OPEN_MIND = 4  # contexts, after which they share half of that
_UNSEEN = 0.15  # of that prior: what goes besides to an attribute that no action has shown
_PLACES = {"same": "of the same {}", "less": "of a greater {}", "more": "of a smaller {}"}


def related_place(name: str) -> str:
    """Words that follow "the place"; empty if `name` is an attribute and no relation."""
    order, colon, attribute = name.partition(":")
    return _PLACES[order].format(spoken(attribute)) if colon and order in _PLACES else ""


class Schemas:
    def __init__(self, config: WorldModelConfig) -> None:
        self._config = config
        self.likeness = Likeness()
        self._matters: dict[str, float] = {}
        self._records: dict[str, list[float]] = {}  # name -> [right, wrong] predictions
        self._scored: set[str] = set()  # since the last sleep

    def score(self, names: Iterable[str], right: bool) -> None:
        """Mark one prediction of a verdict, for each schema that it rested on."""
        for name in names:
            self._records.setdefault(name, [0.0, 0.0])[not right] += 1
            self._scored.add(name)

    def consolidate(self, relevance: Mapping[str, float]) -> None:
        keep = 0.5 ** (1 / self._config.half_life)
        for name in self._scored:
            self._records[name] = [count * keep for count in self._records[name]]
        self._scored = set()
        for name in filter(None, {**self._matters, **relevance}):
            before = self._matters.get(name, 0.0)
            self._matters[name] = before + self._config.schema_rate * (
                relevance.get(name, 0) - before
            )

    def bias(self, past: Sequence[Gist], shares: Sequence[float]) -> Bias:
        """What to expect of a new context, from each earlier one's form and its share of a say."""
        gain, count = self._config.schema_gain, len(past)
        boosts = {name: 1 + gain * lately / (count + 1) for name, lately in self._matters.items()}
        total = _FORMS * gain * count / (count + _OPEN_MIND)
        # Or familiar forms would crowd out the thought of probing for a cause never seen.
        forms = {HIDDEN: _UNSEEN * total} if past else {}
        for form, share in zip((_general(gist.form) for gist in past), shares, strict=True):
            forms[form] = forms.get(form, 0.0) + total * share
            for name in attributes_of(form):
                boosts[name] = boosts.get(name, 1.0) + gain * share * count / (count + 1)
        apart = [gist.apart for gist in past if gist.apart is not None]
        return Bias(boosts, forms, apart=sum(apart) / (len(apart) + 1))

    def leanings(self) -> dict[str, float]:
        """For each relation, how far to expect that the matching place is the right one."""
        best = 2 * self._config.reliability - 1  # no schema can foresee a false verdict
        skill = {name: min((2 * self._precision(name) - 1) / best, 1) for name in self._records}
        return {
            name: _MAX_LEANING * value**2
            for name, value in skill.items()
            if related_place(name) and value > 0
        }

    def describe(self) -> list[dict[str, Any]]:
        ranked = sorted(self._matters.items(), key=lambda item: (-item[1], item[0]))
        return [
            {"text": _sentence(name), "weight": share, "precision": self._precision(name)}
            for name, share in ranked
        ]

    def state(self) -> State:
        return {"matters": self._matters, "records": self._records} | self.likeness.state()

    def restore(self, state: State) -> None:
        self._matters, self._records = dict(state["matters"]), dict(state["records"])
        self.likeness.restore(state)

    def _precision(self, name: str) -> float:
        right, wrong = self._records.get(name, (0.0, 0.0))
        return (right + 2) / (right + wrong + 4)


def form_text(form: Hypothesis) -> str:
    """What such rules go by."""
    names = [_subject(name) for name in attributes_of(form)]
    names += ["the surroundings"] * (not all(map(attribute_of, form.tests)))
    return " and ".join(names) or "the places alone"


def _general(form: Hypothesis) -> Hypothesis:
    """A rule about the red things alone leads one to expect rules about colour."""
    if len(form.atoms) == 1 and not form.splits:
        (atom,) = form.atoms
        name, family = attribute_of(atom), family_of(atom)
        if name and family and atom[-1][0] == NAME and not is_standing(name):
            return Hypothesis((), (family,))
    return form


def _subject(name: str) -> str:
    return f"relative {spoken(compared_in(name))}" if is_standing(name) else spoken(name)


def _sentence(name: str) -> str:
    if place := related_place(name):
        return f"A thing belongs in the place {place}."
    return f"A thing's {_subject(name)} decides where it belongs."
