"""The thing in mind, with its surroundings, as the rules of verdicts and deliveries see it."""

from collections.abc import Sequence
from typing import Any

from aci_ext.interfaces.attributes import Attributes, qualities
from aci_ext.interfaces.body import Fact, Place
from aci_ext.mind.context import Context
from aci_ext.mind.thought import Experience
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.choices import Option
from aci_ext.mind.world_model.judging import Delivery
from aci_ext.mind.world_model.readings import Readings
from aci_ext.mind.world_model.scenes import Scenes
from aci_ext.mind.world_model.standing import compared_in
from aci_ext.mind.world_model.state import (
    WorldState,
    attribute_facts,
)
from aci_ext.mind.world_model.surroundings import (
    Surroundings,
    standing_of,
    surroundings,
)
from aci_ext.mind.world_model.verdicts import Verdicts, relations


class Attention:
    def __init__(
        self, context: Context, verdicts: Verdicts, readings: Readings, scenes: Scenes
    ) -> None:
        self._context, self._verdicts = context, verdicts
        self._readings, self._scenes = readings, scenes
        self.cues: tuple[Fact, ...] = ()  # who is asking, and the lights that nothing has lit
        self._places: dict[str, Place] = {}
        self._around = Surroundings()
        self._delivered: dict[View, str] = {}  # in this episode, with each one's thing

    def see(self, places: Sequence[Place]) -> None:
        self._places = {place.name: place for place in places}
        self._verdicts.offer([Option(place.name) for place in places if place.final])

    def attend(
        self, state: WorldState | None, args: tuple[str, ...], cues: tuple[Fact, ...] | None = None
    ) -> None:
        cues, bins = self.cues if cues is None else cues, self._verdicts.patterns.places
        self._around = Surroundings(telling=frozenset(cues))
        if state and args:
            self._around = surroundings(
                state, args[0], bins, cues, self._scenes.landmarks(), self._readings.names
            )

    def visible(self, attributes: Attributes) -> dict[str, Any]:
        probed = self._readings.names
        return {name: value for name, value in attributes.items() if name not in probed}

    def looks(self, attributes: Attributes) -> View:
        return View(frozenset(attribute_facts("?0", qualities(self.visible(attributes)))))

    def view(self, attributes: Attributes) -> View:
        return View(self._around.near.union(attribute_facts("?0", attributes)))

    def judged_view(self, attributes: Attributes) -> View:
        return View(self.view(attributes).atoms | self._around.telling)

    def delivery(self, experience: Experience) -> Delivery:
        attributes, place = {**experience.attributes, **experience.findings}, str(experience.place)
        self.attend(experience.before, experience.args, experience.cues)
        self._verdicts.offer([Option(place)])
        places = self._verdicts.patterns.places
        options = self.options(attributes, places)
        view = self.judged_view(attributes)
        self._delivered[view] = experience.args[0] if experience.args else ""
        return Delivery(view, options, places.index(place))

    def options(self, attributes: Attributes, places: Sequence[str]) -> list[Option]:
        seen = self._places if self._context.enabled("schemas") else {}
        return [
            Option(p, relations(attributes, seen[p].attributes) if p in seen else ())
            for p in places
        ]

    def look_back(self, state: WorldState) -> None:
        readings, amended, landmarks = self._readings, {}, self._scenes.landmarks()
        for view, term in self._delivered.items():
            stands = standing_of(state, term, landmarks, readings.names).items()
            if felt := {n: value for n, value in stands if compared_in(n) in readings.names}:
                readings.observe(self.looks(state.attributes(term)), felt)
                amended[view] = View(view.atoms.union(attribute_facts("?0", felt)))
        self._verdicts.rules.amend(amended)

    def sleep(self) -> None:
        self._around, self._delivered = Surroundings(), {}
