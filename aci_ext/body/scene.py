"""What the body believes is around it."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked
from aci_ext.body.fixtures import SUNK, Fixtures
from aci_ext.body.motion import guard
from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.body.motion.shape import Block, Shape, obstacles
from aci_ext.body.relations import arrangement, supports
from aci_ext.body.steps import Steps
from aci_ext.body.vision.calibration import misplacement
from aci_ext.body.vision.camera import Cloud, background, is_sound
from aci_ext.body.vision.moving_parts import read_travel
from aci_ext.body.vision.objects import Vision, see_in_steps
from aci_ext.body.vision.places import colour_places
from aci_ext.body.vision.terrain import Terrain, survey
from aci_ext.body.vision.tracking import Thing, Tracker
from aci_ext.body.watch import Watch
from aci_ext.interfaces.body import Entity, Fact, Place, Rules, Surroundings
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.handling import IN, OPEN, is_walled
from aci_ext.interfaces.robot import Frame

_SELF_MARGIN = 0.03  # background points this near to the arm's shape are the arm
_OVERHANG = 0.07  # of the hand and what it holds, beyond the arm's reach
_PROUD = 0.008  # by which a moving part may seem to overrun its bounds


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
        self.fixtures = Fixtures(self.places)
        self._painted: dict[str, Place] = {}  # those whose colour has been seen
        self.terrain = Terrain(float(kinematics.origin[2]))
        self._clear_view: Terrain | None = None  # as last seen with the arm out of the way
        self.surveyed = False  # whether the terrain has each lid and drawer as it now stands
        self._fixed, self._error = obstacles((), 0.0), np.zeros(3)
        self.frame: Frame | None = None
        self._watch: Watch | None = None
        self.things: list[Thing] = []  # but for those that are shut away
        self.under: Mapping[str, str] = {}  # what each stacked thing rests on
        self.entities: tuple[Entity, ...] = ()
        self.facts: frozenset[Fact] = frozenset()
        self._held: str | None = None
        self._mark_off_limits()

    def thing(self, entity: str | None) -> Thing:
        for thing in self.things:
            if thing.id == entity:
                return thing
        raise Blocked("I cannot find it")

    def place(self, name: str) -> Place:
        """With its extent where it is now."""
        for place in self.fixtures.now:
            if place.name == name:
                return place
        raise Blocked("I know of no such place")

    def place_of(self, thing: Thing) -> str | None:
        """The place that an object is in or on. A stack on a surface has only its foot there."""
        place = None if thing.id == self._held else self.fixtures.place_of(thing.bounds)
        return place.name if place and (is_walled(place) or thing.id not in self.under) else None

    def contents(self, place: str) -> list[Thing]:
        """What is known to be there, shut away or not."""
        return [thing for thing in self._tracker.things.values() if self.place_of(thing) == place]

    def observe(self, frame: Frame, joints: Array, *, in_passing: bool) -> Steps[bool]:
        """Take in a frame, made while the arm stood at `joints`, unless it is nonsense.

        `in_passing`, the arm may hide much, so no obstacle is forgotten. It yields after
        each control step's worth of work, and changes nothing until the last.
        """
        yield
        if not is_sound(frame):
            return False
        cloud = background(frame, self._kinematics.origin)
        yield
        error, pose = misplacement(cloud, self.fixtures.now, self._error), frame.pose.copy()
        pose[:3, 3] -= error
        cloud -= error[:, None].astype(np.float32)
        frame = replace(frame, pose=pose)
        yield
        sightings = yield from see_in_steps(self._vision, frame)
        if not all(sighting.is_sound for sighting in sightings):
            return False
        yield
        fixtures = self.fixtures.moved(read_travel(frame, self.places, self.fixtures.travel))
        unseen = [place for place in fixtures.now if place.name not in self._painted]
        painted = yield from colour_places(frame, unseen)
        yield
        terrain = self._survey(cloud, fixtures, joints)
        yield
        if in_passing and self._clear_view:
            terrain = replace(terrain, blocks=terrain.blocks + self._clear_view.blocks)
        elif not in_passing:
            self._clear_view = terrain
        self.terrain, self._fixed = terrain, obstacles(terrain.blocks, self._config.clearance)
        opened = fixtures.open - self.fixtures.open
        self.shift(fixtures.travel)
        self.frame, self._error, self.surveyed = frame, error, self.surveyed or not in_passing
        self._paint(painted)
        needed = [name for rule in self.rules.forbid for name in rule]
        self._tracker.update(
            frame,
            [seen.lacking(needed) for seen in sightings],
            self._held,
            shut_away=self._is_shut_away,
            let_out=lambda bounds: any(p.name in opened for p, _ in fixtures.under(bounds)),
        )
        self._mark_off_limits()
        self._publish()
        self._watch = Watch(frame, self.things)
        return True

    def differs(self, frame: Frame | None, hand: Array) -> bool:
        """Whether a picture shows a change that the robot, with its hand here, did not make."""
        if frame is None or self._watch is None:
            return False
        resting = [thing for thing in self.things if thing.id != self._held]
        return self._watch.differs(frame, resting, self.fixtures, hand if self._held else None)

    def shift(self, travel: Mapping[str, float]) -> None:
        """Lids and drawers now stand at these shares. What is in a drawer goes with it."""
        before, after = self.fixtures, self.fixtures.moved(travel)
        for old, new in zip(before.now, after.now, strict=True):
            if old.extent and new.extent and old.extent != new.extent:
                shift = np.subtract(new.extent.low, old.extent.low)
                for thing in self.contents(old.name):
                    self._tracker.things[thing.id] = thing.moved(thing.bounds.centre + shift, 0.0)
        self.fixtures, self.surveyed = after, self.surveyed and after.open == before.open

    def update(self, thing: Thing, *, held: bool) -> None:
        """The hand has moved, taken or released an object."""
        self._tracker.things[thing.id] = thing
        self._held = thing.id if held else None
        self._publish()

    def vouch(self, entity: str | None) -> None:
        """A person has said that this thing is not what is forbidden."""
        thing = self.thing(entity)
        self._tracker.things[thing.id] = replace(thing, vouched=True)
        self._mark_off_limits()
        self._publish()

    def landed(self, thing: Thing) -> Thing:
        """The object where it comes to rest, if it is let go where it is."""
        (x, y, _), bottom = thing.bounds.centre, thing.bounds.bottom
        floors = [box.low[2] for _, box in self.fixtures.under(thing.bounds)]
        floors += [
            other.bounds.top
            for other in self.things
            if other.id != thing.id
            and math.dist(other.bounds.centre[:2], (x, y)) < min(other.bounds.half[:2])
        ]
        floor = max((z for z in floors if z < bottom + SUNK), default=self.terrain.level)
        return thing.moved(np.array([x, y, floor + thing.bounds.half[2]]), 0.0)

    def obstacles(self, but: str | None = None, working: Place | None = None) -> Array:
        """All that a plan must clear, except the entity `but` and the moving part of `working`."""
        fixed, spared = self._fixed, {but}
        if working and working.mechanism:
            swept = Block.of(working.mechanism.swept)
            within = np.abs(fixed[:, :2] - swept.centre[:2]) < fixed[:, 3:5] + swept.half[:2]
            fixed = fixed[~within.all(axis=1) | (fixed[:, 2] + fixed[:, 5] > swept.top + _PROUD)]
            spared |= {thing.id for thing in self.contents(working.name)}
        others = [
            thing.bounds
            for thing in self.things
            if thing.id not in spared and not self.rules.may_forbid(thing.entity)
        ]
        return np.concatenate([fixed, obstacles(others, self._config.clearance), self._shunned])

    def _survey(self, cloud: Cloud, fixtures: Fixtures, joints: Array) -> Terrain:
        frames = self._kinematics.frames(joints[None])[0]
        return survey(
            cloud,
            self._kinematics.origin,
            self._kinematics.reach + _OVERHANG,
            fixtures.now,
            lambda points: self._arm.covers(frames, points, _SELF_MARGIN),
        )

    def _paint(self, painted: Mapping[str, Place]) -> None:
        if painted:
            self._painted |= painted
            self.places = tuple(
                replace(place, attributes=self._painted.get(place.name, place).attributes)
                for place in self.places
            )

    def _is_shut_away(self, thing: Thing) -> bool:
        place = self.fixtures.place_of(thing.bounds)
        return thing.id != self._held and place is not None and place.name not in self.fixtures.open

    def _mark_off_limits(self) -> None:
        """The keep-out boxes and what may be forbidden, as the guard's obstacles and the plans'."""
        blocks, known = [*map(Block.of, self.rules.keep_out)], self._tracker.things.values()
        blocks += [thing.reach for thing in known if self.rules.may_forbid(thing.entity)]
        self.off_limits = obstacles(blocks, guard.MARGIN)
        self._shunned = obstacles(blocks, self._config.safety_clearance)

    def _publish(self) -> None:
        """The entities and the facts. While they stay the same, so do their tuples."""
        self.things = [t for t in self._tracker.things.values() if not self._is_shut_away(t)]
        resting = [thing for thing in self.things if thing.id != self._held]
        self.under = supports(resting)
        where = {thing.id: self.place_of(thing) for thing in self.things}
        entities = tuple(
            replace(thing.entity, place=where[thing.id], held=thing.id == self._held)
            for thing in self.things
        )
        walled = {place.name for place in self.places if is_walled(place)}
        loose = [thing for thing in resting if where[thing.id] not in walled]
        facts = arrangement(loose, self.under, self.terrain.level, self.facts)
        facts |= {(IN.name, name, place) for name, place in where.items() if place}
        facts |= {(OPEN.name, place) for place in self.fixtures.open}
        if entities != self.entities:
            self.entities = entities
        if facts != self.facts:
            self.facts = frozenset(facts)
