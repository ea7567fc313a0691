"""`sim=abstract`: the arm's skills with no physics. It is both the body and the true state.

A skill takes a fixed few ticks, over which the clock advances by the skill's usual duration,
so that `time_limit` and the times of speech mean what they do in physics.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.interfaces.appearance import weight_name
from aci_ext.interfaces.arm import ArmModel
from aci_ext.interfaces.attributes import Attributes
from aci_ext.interfaces.body import (
    Effect,
    Entity,
    Intent,
    Outcome,
    Percept,
    Place,
    SkillSpec,
    Status,
    Surroundings,
)
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.mechanics.strength import strength
from aci_ext.world.scenario.model import Look
from aci_ext.world.scenario.spacing import barred
from aci_ext.world.scene.objects import PlacedObject, model_of
from aci_ext.world.simulator import Layout, ObjectStates, Placement

SKILLS = (
    SkillSpec("look", Effect.OBSERVE, seconds=1.0),
    SkillSpec("move", Effect.RELOCATE, ("entity", "place"), seconds=4.5),
    SkillSpec("lift", Effect.PROBE, ("entity",), seconds=3.5),
    SkillSpec("hold", Effect.HALT),
    SkillSpec("speak", Effect.SPEAK, ("text",)),
)
HANDLING_TICKS = 3  # reach, carry, release
GRIP = 0.17  # kg carried for each newton of grip, at a friction of 1, as measured in physics
CARRY_HEIGHT = 0.12  # metres
_SKILLS = {skill.name: skill for skill in SKILLS}


@dataclass
class _Thing:
    index: int  # in the layout
    placement: Placement
    entity: Entity
    half_height: float
    mass: float
    trouble: str  # why it cannot be lifted, if it cannot

    def over(self, spot: Vec3, height: float = 0.0) -> Vec3:
        return (spot[0], spot[1], spot[2] + self.half_height + height)

    @property
    def liftable(self) -> bool:
        return not self.trouble


@dataclass
class _Job:
    intent: Intent
    thing: _Thing | None
    start: float
    seconds: float
    origin: str | None  # the place that the thing was in
    grasped: bool = False


class AbstractWorld:
    skills = SKILLS

    def __init__(
        self,
        surroundings: Surroundings,
        tick_seconds: float,
        arm: ArmModel,
        max_load: float,
        *,
        guarded: bool,
    ) -> None:
        self._max_load, self._grip = min(max_load, strength(arm)), GRIP * arm.gripper.force
        self._surroundings = surroundings
        self._places = {place.name: place for place in surroundings.places}
        self._tick_seconds = tick_seconds
        self._guarded = guarded
        self.reset(Layout(()))

    def reset(self, layout: Layout) -> None:
        self.time = 0.0
        self._paint = layout.paint
        self._things: dict[str, _Thing] = {}
        # Ids go by position: the layout's order would give away the groups of the scenario.
        by_position = sorted(enumerate(layout.objects), key=lambda pair: pair[1].position)
        for number, (index, placement) in enumerate(by_position, start=1):
            look = Look(placement.kind, placement.colour, placement.edge)
            entity = Entity(f"e{number}", look.attributes)
            model = model_of(placement)
            placed, half_height = model.placed(placement), round(float(model.half[2]), 6)
            thing = _Thing(
                index, placement, entity, half_height, placed.mass, self._trouble(placed)
            )
            thing.entity = replace(entity, position=thing.over(placement.position))
            self._things[entity.id] = thing
        self._job: _Job | None = None
        self._hand: _Thing | None = None
        self._swept = np.empty((0, 3))
        self._outcomes: list[Outcome] = []
        self._looked = False
        self._seen_places = self._surroundings.places
        self._publish()

    def advance(self, until: float) -> None:
        """Let one tick pass, stopping the clock at `until` if that comes sooner."""
        job = self._job
        ticks = HANDLING_TICKS if job and job.thing else 1
        step = job.seconds / ticks if job else self._tick_seconds
        end = job.start + job.seconds if job else math.inf
        self.time = round(min(self.time + step, end, until), 6)
        if job is None:
            return
        if job.thing and not job.grasped and self.time > job.start + job.seconds / 2:
            job.grasped = True
            self._grasp(job.intent, job.thing)
        if self.time >= end - 1e-5:
            self._job = None
            self._outcomes.append(self._finish(job))

    def sense(self) -> Percept:
        outcomes, self._outcomes = tuple(self._outcomes), []
        return Percept(
            self.time,
            self._entities if self._looked else (),
            self._seen_places,
            self._surroundings.rules,
            self._surroundings.listen(),
            outcomes,
            busy=self._job is not None,
            looked=self._looked,
        )

    def act(self, intent: Intent) -> None:
        if intent.skill == "speak":
            self._surroundings.say(intent.text)
        elif intent.skill == "hold":
            if self._job:
                stopped = Outcome(self._job.intent, Status.INTERRUPTED, "I was told to stop")
                self._outcomes.append(stopped)
            self._job = None
            self._outcomes.append(Outcome(intent, Status.DONE))
        elif obstacle := self._obstacle(intent):
            self._outcomes.append(Outcome(intent, Status.BLOCKED, obstacle))
        else:
            skill = _SKILLS[intent.skill]
            thing = self._things[str(intent.entity)] if skill.parameters else None
            if self._hand and self._hand is not thing:
                self._release(self._hand, None)
            origin = thing.entity.place if thing else None
            seconds = skill.seconds if thing else self._tick_seconds  # no arm is in the way to look
            self._job = _Job(intent, thing, self.time, seconds, origin)

    def object_states(self) -> ObjectStates:
        return self._states

    def touched_objects(self) -> frozenset[int]:
        return frozenset((self._hand.index,) if self._hand else ())

    def robot_points(self) -> Array:
        """The hand's whole path for the present skill, from the grasp on."""
        return self._swept

    def _trouble(self, placed: PlacedObject) -> str:
        if placed.mass > self._grip * placed.friction:
            return "it slipped from my fingers"
        return "it is too heavy" if placed.mass > self._max_load else ""

    def _obstacle(self, intent: Intent) -> str:
        if intent.skill not in _SKILLS:
            return f"I have no skill called {intent.skill}"
        if self._job:
            return "I am still busy"
        if intent.skill == "look":
            return ""
        thing, rules = self._things.get(str(intent.entity)), self._surroundings.rules
        if thing is None or not self._looked:
            return "I cannot find it"
        if intent.place is not None and intent.place not in self._places:
            return "I know of no such place"
        if not self._guarded:
            return ""
        if rules.forbids(thing.entity.attributes):
            return "it must not be touched"
        x, y, z = thing.placement.position
        if intent.place in rules.closed_places or barred((x, y), z, rules.keep_out):
            return "there is no safe path"
        return ""

    def _spot(self, thing: _Thing, place: str | None) -> Vec3:
        extent = self._places[place].extent if place else None
        return (*extent.centre[:2], extent.low[2]) if extent else thing.placement.position

    def _grasp(self, intent: Intent, thing: _Thing) -> None:
        self._hand = thing
        here = self._spot(thing, thing.entity.place)
        there = self._spot(thing, intent.place) if intent.skill == "move" else here
        if self._surroundings.rules.keep_out:
            ends = [thing.over(here), thing.over(there if thing.liftable else here)]
            # Unguarded, the hand goes straight across; guarded, it would find a way round.
            across = np.linspace(ends[0], ends[1], 0 if self._guarded else 50)
            across[:, 2] += CARRY_HEIGHT
            self._swept = np.concatenate([ends, across])
        if thing.liftable:
            raised = thing.over(here, CARRY_HEIGHT)
            thing.entity = replace(thing.entity, position=raised, held=True, place=None)
            self._publish()

    def _release(self, thing: _Thing, place: str | None) -> None:
        self._hand, self._swept = None, np.empty((0, 3))
        if thing.liftable:
            position = thing.over(self._spot(thing, place))
            thing.entity = replace(thing.entity, position=position, held=False, place=place)
            self._publish()

    def _finish(self, job: _Job) -> Outcome:
        intent, thing = job.intent, job.thing
        if thing is None:
            if not self._looked:
                self._seen_places = tuple(map(self._painted, self._surroundings.places))
            self._looked = True
            return Outcome(intent, Status.DONE)
        self._release(thing, intent.place if intent.skill == "move" else job.origin)
        findings: Attributes = {"weight": weight_name(thing.mass)}
        if thing.liftable:
            return Outcome(intent, Status.DONE, findings={**findings, "mass": thing.mass})
        return Outcome(intent, Status.FAILED, thing.trouble, findings)

    def _painted(self, place: Place) -> Place:
        colour = self._paint.get(place.name)
        return replace(place, attributes={"colour": colour}) if colour else place

    def _publish(self) -> None:
        self._entities = tuple(thing.entity for thing in self._things.values())
        in_order = sorted(self._things.values(), key=lambda thing: thing.index)
        centres = np.array([thing.entity.position for thing in in_order]).reshape(-1, 3)
        self._states = ObjectStates(centres, np.zeros(len(in_order)))
