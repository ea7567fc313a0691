"""What the body believes is around it."""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked
from aci_ext.body.motion import guard
from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.body.motion.shape import Block, Shape, obstacles
from aci_ext.body.vision.calibration import misplacement
from aci_ext.body.vision.camera import background, is_sound
from aci_ext.body.vision.objects import Vision, see_in_steps
from aci_ext.body.vision.places import colour_places
from aci_ext.body.vision.terrain import Terrain, survey
from aci_ext.body.vision.tracking import Thing, Tracker
from aci_ext.interfaces.body import Entity, Place, Rules, Surroundings
from aci_ext.interfaces.geometry import Array, Box
from aci_ext.interfaces.robot import Frame

_SELF_MARGIN = 0.03  # background points this near to the arm's shape are the arm
_OVERHANG = 0.07  # of the hand and what it holds, beyond the arm's reach
_SUNK = 0.01  # how far below its floor an object may seem to stand
_HEAPED = 0.06  # and how far above a place's extent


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
        self._arm = Shape(kinematics.arm, kinematics.arm.gripper.max_opening / 2)
        self._tracker = Tracker()
        self.rules = surroundings.rules if guarded else Rules()
        self.places = surroundings.places
        self._painted: dict[str, Place] = {}  # those whose colour has been seen
        self.terrain = Terrain(float(kinematics.origin[2]))
        self._fixed = obstacles((), 0.0)
        self.frame: Frame | None = None
        self.entities: tuple[Entity, ...] = ()
        self._held: str | None = None
        self._mark_off_limits()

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
        """The place that an object is in or on, heaped or not."""
        for name, box in self._places_under(thing):
            if box.low[2] - _SUNK < thing.bounds.bottom < box.high[2] + _HEAPED:
                return name
        return None

    def observe(self, frame: Frame, joints: Array) -> Generator[None, None, bool]:
        """Take in a frame, made while the arm stood at `joints`, unless it is nonsense.

        It yields after each control step's worth of work, and changes nothing until the last.
        """
        yield
        if not is_sound(frame):
            return False
        cloud = background(frame, self._kinematics.origin)
        yield
        error, pose = misplacement(cloud, self.places), frame.pose.copy()
        pose[:3, 3] -= error
        cloud -= error[:, None].astype(np.float32)
        frame = replace(frame, pose=pose)
        yield
        sightings = yield from see_in_steps(self._vision, frame)
        if not all(sighting.is_sound for sighting in sightings):
            return False
        yield
        unseen = [place for place in self.places if place.name not in self._painted]
        painted = self._painted | (yield from colour_places(frame, unseen))
        places = tuple(painted.get(place.name, place) for place in self.places)
        yield
        frames = self._kinematics.frames(joints[None])[0]
        terrain = survey(
            cloud,
            self._kinematics.origin,
            self._kinematics.reach + _OVERHANG,
            places,
            lambda points: self._arm.covers(frames, points, _SELF_MARGIN),
        )
        yield
        self.frame, self.places, self.terrain, self._painted = frame, places, terrain, painted
        self._fixed = obstacles(terrain.blocks, self._config.clearance)
        needed = [name for rule in self.rules.forbid for name in rule]
        self._tracker.update(frame, [seen.lacking(needed) for seen in sightings], self._held)
        self._mark_off_limits()
        self._list_entities()
        return True

    def update(self, thing: Thing, *, held: bool) -> None:
        """The hand has moved, taken or released an object."""
        self._tracker.things[thing.id] = thing
        self._held = thing.id if held else None
        self._list_entities()

    def vouch(self, entity: str | None) -> None:
        """A person has said that this thing is not what is forbidden."""
        thing = self.thing(entity)
        self._tracker.things[thing.id] = replace(thing, vouched=True)
        self._mark_off_limits()

    def landed(self, thing: Thing) -> Thing:
        """The object where it comes to rest, if it is let go where it is."""
        (x, y, _), bottom = thing.bounds.centre, thing.bounds.bottom
        floors = [box.low[2] for _, box in self._places_under(thing)]
        floors += [
            other.bounds.top
            for other in self.things
            if other.id != thing.id
            and math.dist(other.bounds.centre[:2], (x, y)) < min(other.bounds.half[:2])
        ]
        floor = max((z for z in floors if z < bottom + _SUNK), default=self.terrain.level)
        return thing.moved(np.array([x, y, floor + thing.bounds.half[2]]), 0.0)

    def obstacles(self, but: str | None = None) -> Array:
        """All that a plan must clear, except the entity `but`."""
        others = [
            thing.bounds
            for thing in self.things
            if thing.id != but and not self.rules.may_forbid(thing.entity)
        ]
        return np.concatenate(
            [self._fixed, obstacles(others, self._config.clearance), self._shunned]
        )

    def _places_under(self, thing: Thing) -> Iterator[tuple[str, Box]]:
        x, y, _ = thing.bounds.centre
        for place in self.places:
            # A bin's wall keeps out what is beside it, and a bowl is wider than its extent.
            box, margin = place.extent, min(thing.bounds.half[:2]) / 2 if place.final else 0.0
            if box and box.contains((x, y, box.low[2]), margin):
                yield place.name, box

    def _mark_off_limits(self) -> None:
        """The keep-out boxes and what may be forbidden, as the guard's obstacles and the plans'."""
        blocks = [*map(Block.of, self.rules.keep_out)]
        blocks += [thing.reach for thing in self.things if self.rules.may_forbid(thing.entity)]
        self.off_limits = obstacles(blocks, guard.MARGIN)
        self._shunned = obstacles(blocks, self._config.safety_clearance)

    def _list_entities(self) -> None:
        entities = []
        for thing in self.things:
            held = thing.id == self._held
            place = None if held else self.place_of(thing)
            entities.append(replace(thing.entity, place=place, held=held))
        if tuple(entities) != self.entities:
            self.entities = tuple(entities)
