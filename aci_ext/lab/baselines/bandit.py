"""Vowpal Wabbit's contextual bandit, with SquareCB exploration."""

from collections.abc import Mapping, Sequence
from zlib import crc32

import numpy as np

from aci_ext.errors import InputError
from aci_ext.interfaces.body import Attributes
from aci_ext.lab.baselines.cases import Case, CaseMind, Features

try:
    from vowpalwabbit import Workspace
except ModuleNotFoundError as error:
    raise InputError(f'agent=bandit needs pip install ".[bandit]": {error}.') from error


class BanditMind(CaseMind):
    """It crosses a thing's features with the place, and sees in what the two are alike.

    The brain holds its verdicts, and each episode's model is trained on them afresh. That makes
    it learn from far fewer than one pass does, and a resumed run the same as an unbroken one.
    """

    _model: Workspace | None = None

    @property
    def most_cases(self) -> int:  # type: ignore[override]
        return self.settings.bandit_history

    def wake(self, life_episode: int) -> None:
        super().wake(life_episode)
        self.close()

    def choose(self, attributes: Attributes, places: Sequence[str]) -> str:
        model = self._model or self._trained()
        shares = np.array(model.predict(self._lines(self.case(attributes), places)))
        return places[int(self.rng.choice(len(places), p=shares / shares.sum()))]

    def learn(self, attributes: Attributes, place: str, accepted: float) -> None:
        super().learn(attributes, place, accepted)
        if self._model:
            self._model.learn(self._lines(self.cases[-1], [place]))

    def close(self) -> None:
        if self._model:
            self._model.finish()
        self._model = None

    def _trained(self) -> Workspace:
        given = self.settings
        self._features = Features(self.cases)
        self._model = Workspace(
            f"--cb_explore_adf --squarecb --gamma_scale {given.bandit_greed} --gamma_exponent 0 "
            f"-q tp -l {given.bandit_rate} -b 16 --noconstant --ignore_linear t --quiet"
        )
        examples = [self._lines(case, [case["place"]]) for case in self.cases]
        for lines in examples * given.bandit_passes:
            self._model.learn(lines)
        return self._model

    def _lines(self, case: Case, places: Sequence[str]) -> list[str]:
        """A rejection costs 1. What is untried is expected to cost 0, and so gets tried."""
        label = f"0:{1 - case['accepted']}:1" if "accepted" in case else ""
        alike = {place: dict.fromkeys(case["alike"].get(place, ()), 1.0) for place in places}
        return [
            f"shared |t {_spelt(self._features.of(case))}",
            *(f"{label} |p {_spelt({p: 1.0})} |a {_spelt(alike[p])}" for p in places),
        ]


def _spelt(features: Mapping[str, float]) -> str:
    """Hashed, as a name may hold the format's own signs."""
    return " ".join(f"f{crc32(name.encode()):x}:{value:.4g}" for name, value in features.items())
