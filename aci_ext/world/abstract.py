"""`sim=abstract`: the arm's skills with no physics. It is both the body and the true state.

A skill takes a fixed few ticks, over which the clock advances by the skill's usual duration,
so that `time_limit` and the times of speech mean what they do in physics.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from aci_ext.interfaces.appearance import weight_name
from aci_ext.interfaces.attributes import Attributes
from aci_ext.interfaces.body import (
    Intent,
    Outcome,
    Percept,
    Place,
    Status,
    Surroundings,
)
from aci_ext.interfaces.geometry import Array, Vec3
from aci_ext.interfaces.handling import (
    HOLD,
    LIFT,
    LOOK,
    MOVE,
    PRESS,
    PULL_OPEN,
    RELATIONS,
    SPEAK,
    handling_skills,
)
from aci_ext.mechanics.strength import strength
from aci_ext.world.abstract_skills import Request, destination, hazard, look_up, plainly_fails
from aci_ext.world.abstract_table import CARRY_HEIGHT, Spot, Table, Thing
from aci_ext.world.scene.model import SceneInfo
from aci_ext.world.simulator import Layout, ObjectStates

SKILLS = (LOOK, MOVE, LIFT, HOLD, SPEAK)
HANDLING_TICKS = 3  # reach, carry, release
GRIP = 0.17  # kg carried for each newton of grip, at a friction of 1, as measured in physics
GLANCE = 1.0  # seconds, to see that a thing cannot be done


@dataclass
class _Job:
    request: Request
    start: float
    seconds: float
    ticks: int
    failed: bool
    begun: bool = False  # the hand has got there
    upset: bool = False  # someone changed what it was going by


class AbstractWorld:
    def __init__(
        self,
        surroundings: Surroundings,
        tick_seconds: float,
        scene: SceneInfo,
        max_load: float,
        *,
        guarded: bool,
    ) -> None:
        arm = scene.robot.arm
        self.skills = (*SKILLS, *handling_skills(scene.places))
        self._skills = {skill.name: skill for skill in self.skills}
        self._max_load, self._grip = min(max_load, strength(arm)), GRIP * arm.gripper.force
        self._surroundings, self._scene = surroundings, scene
        self._tick_seconds = tick_seconds
        self._guarded = guarded
        self.reset(Layout(()))

    def reset(self, layout: Layout) -> None:
        self.time = 0.0
        self._paint = layout.paint
        self._table = Table(self._scene, layout)
        self._job: _Job | None = None
        self._hand: Thing | None = None
        self._swept = np.empty((0, 3))
        self._outcomes: list[Outcome] = []
        self._looked = False
        self._seen_places = self._surroundings.places
        self._publish()

    def advance(self, until: float) -> None:
        """Let one tick pass, stopping the clock at `until` if that comes sooner."""
        job = self._job
        step = job.seconds / job.ticks if job else self._tick_seconds
        end = job.start + job.seconds if job else math.inf
        self.time = round(min(self.time + step, end, until), 6)
        if job is None:
            return
        if not job.begun and self.time > job.start + job.seconds / 2:
            job.begun = True
            job.failed = job.failed or job.upset or not self._begin(job.request)
        if self.time >= end - 1e-5:
            self._job = None
            self._outcomes.append(self._finish(job))

    def sense(self) -> Percept:
        outcomes, self._outcomes = tuple(self._outcomes), []
        if not (self._job and self._job.request.skill.types):  # the arm looks when it has finished
            self._entities, self._facts = self._view
        return Percept(
            self.time,
            self._entities if self._looked else (),
            self._seen_places,
            self._surroundings.rules,
            self._surroundings.listen(),
            outcomes,
            busy=self._job is not None,
            looked=self._looked,
            facts=self._facts if self._looked else frozenset(),
            relations=RELATIONS,
        )

    def act(self, intent: Intent) -> None:
        if intent.skill == SPEAK.name:
            self._surroundings.say(intent.text)
        elif intent.skill == HOLD.name:
            if self._job:
                self._let_up(self._job.request)
                stopped = Outcome(
                    self._job.request.intent, Status.INTERRUPTED, "I was told to stop"
                )
                self._outcomes.append(stopped)
            self._job = None
            self._outcomes.append(Outcome(intent, Status.DONE))
        elif isinstance(request := self._admit(intent), str):
            self._outcomes.append(Outcome(intent, Status.BLOCKED, request))
        else:
            if self._hand and self._hand is not request.thing:
                self._release(self._hand, self._set_aside(self._hand))
            if plainly_fails(request, self._table):
                self._job = _Job(request, self.time, GLANCE, 1, failed=True)
            elif intent.skill == LOOK.name:  # no arm is in the way
                self._job = _Job(request, self.time, self._tick_seconds, 1, failed=False)
            else:
                self._job = _Job(request, self.time, request.skill.seconds, HANDLING_TICKS, False)

    def object_states(self) -> ObjectStates:
        return self._states

    def touched_objects(self) -> frozenset[int]:
        return frozenset((self._hand.index,) if self._hand else ())

    def robot_points(self) -> Array:
        """The hand's whole path for the present skill, from the grasp on."""
        return self._swept

    def travel(self) -> dict[str, float]:
        return {p.name: self._table.share(p) for p in self._scene.places if p.mechanism}

    def lock(self, places: frozenset[str]) -> None:
        self._table.locked = places
        self._publish()

    def shut(self, place: str) -> None:
        self._table.worked.discard(place)
        self._upset(place)

    def displace(self, index: int, position: Vec3) -> None:
        self._table.in_order[index].spot = Spot(position)
        self._upset(self._table.in_order[index])

    def _upset(self, changed: Thing | str) -> None:
        if (job := self._job) and job.request.skill.types:
            job.upset |= not job.begun or changed in (job.request.other, job.request.place)
        self._publish()

    def _trouble(self, thing: Thing) -> str:
        """Why it cannot be lifted, if it cannot."""
        if thing.placed.mass > self._grip * thing.placed.friction:
            return "it slipped from my fingers"
        return "it is too heavy" if thing.placed.mass > self._max_load else ""

    def _admit(self, intent: Intent) -> Request | str:
        if intent.skill not in self._skills:
            return f"I have no skill called {intent.skill}"
        if self._job:
            return "I am still busy"
        if not self._looked and intent.skill != LOOK.name:
            return "I cannot find it"
        request = look_up(intent, self._skills[intent.skill], self._table)
        if isinstance(request, str) or not self._guarded:
            return request
        return hazard(request, self._table, self._surroundings.rules) or request

    def _begin(self, request: Request) -> bool:
        """The grasp, the press or the pull. False if it did not work."""
        table, thing, place = self._table, request.thing, request.place
        if plainly_fails(request, table) or (request.skill is PULL_OPEN and place in table.locked):
            return False
        if thing:
            self._hand, liftable = thing, not self._trouble(thing)
            if self._surroundings.rules.keep_out:
                there = destination(request, table, self._surroundings.rules) if liftable else None
                ends = [table.centre(thing, spot) for spot in (thing.spot, there or thing.spot)]
                # Unguarded, the hand goes straight across; guarded, it would find a way round.
                across = np.linspace(ends[0], ends[1], 0 if self._guarded else 50)
                across[:, 2] += CARRY_HEIGHT
                self._swept = np.concatenate([ends, across])
            thing.held = liftable
        elif place:
            table.worked ^= {place}
        self._publish()
        return True

    def _finish(self, job: _Job) -> Outcome:
        request, intent, thing = job.request, job.request.intent, job.request.thing
        self._let_up(request)
        if job.upset:
            if thing and thing is self._hand:
                self._release(thing, None)
            return Outcome(intent, Status.BLOCKED, "things are not as I saw them")
        if job.failed:
            return Outcome(intent, Status.FAILED)
        if thing is None:
            if not self._looked:
                self._seen_places = tuple(map(self._painted, self._surroundings.places))
            self._looked = True
            return Outcome(intent, Status.DONE)
        findings: Attributes = {"weight": weight_name(thing.placed.mass)}
        if trouble := self._trouble(thing):
            self._release(thing, None)
            return Outcome(intent, Status.FAILED, trouble * (request.skill.types is None), findings)
        findings = {**findings, "mass": thing.placed.mass}
        if plainly_fails(request, self._table):  # a lid has shut meanwhile, say
            self._release(thing, None)
            return Outcome(intent, Status.FAILED, findings=findings)
        spot = destination(request, self._table, self._surroundings.rules)
        self._release(thing, spot)
        if spot is None:
            return Outcome(intent, Status.BLOCKED, "there is no room", findings)
        return Outcome(intent, Status.DONE, findings=findings)

    def _let_up(self, request: Request) -> None:
        if request.skill is PRESS:
            self._table.worked.discard(str(request.place))

    def _set_aside(self, thing: Thing) -> Spot | None:
        """Where a thing goes that was still in the hand after a halt."""
        loose = thing.spot.place is None and thing.spot.under is None
        zones = self._surroundings.rules.keep_out
        return None if loose or not thing.held else self._table.spot_apart(thing, zones)

    def _release(self, thing: Thing, spot: Spot | None) -> None:
        """With no spot, it goes back."""
        self._hand, self._swept = None, np.empty((0, 3))
        below = thing.spot.under
        thing.spot = spot or (self._table.spot_on(below) if below else thing.spot)
        thing.held = False
        self._publish()

    def _painted(self, place: Place) -> Place:
        colour = self._paint.get(place.name)
        return replace(place, attributes={"colour": colour}) if colour else place

    def _publish(self) -> None:
        self._view = self._table.view()
        self._states = self._table.states()
