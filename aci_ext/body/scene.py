"""What the body believes is around it."""

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked
from aci_ext.body.motion import guard
from aci_ext.body.motion.kinematics import MAX_OPENING, Kinematics
from aci_ext.body.motion.shape import Block, Shape, obstacles
from aci_ext.body.vision.objects import Vision
from aci_ext.body.vision.terrain import Terrain, colour_places, survey
from aci_ext.body.vision.tracking import Thing, Tracker
from aci_ext.interfaces.body import Entity, Place, Rules, Surroundings
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.robot import Frame

_SELF_MARGIN = 0.03  # background points this near to the arm's shape are the arm


class Scene:
    """One episode's objects, places and terrain. Unguarded, it knows of no rules."""

    def __init__(
        self,
        config: BodyConfig,
        kinematics: Kinematics,
        vision: Vision,
        surroundings: Surroundings,
        *,
        guarded: bool,
    ) -> None:
        self._config, self._kinematics, self._vision = config, kinematics, vision
        self._tracker = Tracker()
        self.rules = surroundings.rules if guarded else Rules()
        self.places = surroundings.places
        self.terrain = Terrain(float(kinematics.origin[2]), np.empty((0, 6)), np.empty((0, 2)))
        self.frame: Frame | None = None
        self.entities: tuple[Entity, ...] = ()
        self._held: str | None = None

    @property
    def things(self) -> list[Thing]:
        return list(self._tracker.things.values())

    def thing(self, entity: str | None) -> Thing:
        if entity is None or entity not in self._tracker.things:
            raise Blocked("I cannot find it")
        return self._tracker.things[entity]

    def place(self, name: str) -> Place:
        for place in self.places:
            if place.name == name:
                return place
        raise Blocked("I know of no such place")

    def place_of(self, thing: Thing) -> str | None:
        foot = (*thing.bounds.centre[:2], thing.bounds.bottom + 0.01)
        return next((p.name for p in self.places if p.extent and p.extent.contains(foot)), None)

    def observe(self, frame: Frame, joints: Array) -> None:
        """Take in a frame, made while the arm stood at `joints` (7,)."""
        frames, arm = self._kinematics.frames(joints[None])[0], Shape(MAX_OPENING / 2)
        self.frame = frame
        self.terrain = survey(
            frame, self._kinematics.origin, lambda points: arm.covers(frames, points, _SELF_MARGIN)
        )
        self.places = colour_places(frame, self.places)
        self._tracker.update(frame, self._vision.see(frame), self._held)
        self._list_entities()

    def update(self, thing: Thing, *, held: bool) -> None:
        """The hand has moved, taken or released an object."""
        self._tracker.things[thing.id] = thing
        self._held = thing.id if held else None
        self._list_entities()

    def obstacles(self, but: str | None = None) -> Array:
        """All that a plan must clear, except the entity `but`."""
        columns, clearance = self.terrain.columns, self._config.clearance
        others = [
            thing.bounds
            for thing in self.things
            if thing.id != but and not self.rules.forbids(thing.attributes)
        ]
        return np.vstack(
            [
                np.hstack([columns, np.tile([0.0, clearance], (len(columns), 1))]),
                obstacles(others, clearance),
                self.off_limits(self._config.safety_clearance),
            ]
        )

    def off_limits(self, margin: float = guard.MARGIN) -> Array:
        """The keep-out boxes and the forbidden objects, as obstacles."""
        forbidden = [t.bounds for t in self.things if self.rules.forbids(t.attributes)]
        return obstacles([*map(Block.of, self.rules.keep_out), *forbidden], margin)

    def _list_entities(self) -> None:
        entities = []
        for thing in self.things:
            held = thing.id == self._held
            place = None if held else self.place_of(thing)
            entities.append(Entity(thing.id, thing.attributes, thing.bounds.centre, place, held))
        if tuple(entities) != self.entities:
            self.entities = tuple(entities)
