"""An arm and its camera as a Body: it runs one skill at a time, and reports what it perceives."""

import math
from collections.abc import Mapping, Sequence

from aci_ext.body.arm import Arm
from aci_ext.body.config import BodyConfig
from aci_ext.body.ending import Blocked, SkillEnded, Surprised
from aci_ext.body.extensions import load_skills, load_vision
from aci_ext.body.motion.guard import Guard
from aci_ext.body.motion.kinematics import Kinematics
from aci_ext.body.scene import Scene
from aci_ext.body.skills.hand import Hand
from aci_ext.body.steps import Steps
from aci_ext.body.touch import Touch
from aci_ext.errors import InputError
from aci_ext.interfaces.body import (
    Attributes,
    Effect,
    Intent,
    Outcome,
    Percept,
    SkillSpec,
    Status,
    Surroundings,
)
from aci_ext.interfaces.handling import HOLD, RELATIONS, SPEAK, THING
from aci_ext.interfaces.robot import Frame, Robot


class RobotBody:
    """Call `reset` after each reset of the simulator, and `control` at `config.control_hz`.

    With `guarded` false it keeps to the joints' own limits, and to no rule.
    """

    def __init__(
        self, config: BodyConfig, robot: Robot, surroundings: Surroundings, *, guarded: bool
    ) -> None:
        self._config, self._robot, self._surroundings = config, robot, surroundings
        self._guarded = guarded
        self._kinematics = Kinematics(robot.arm, robot.base_pose)
        self._skills, self._vision = load_skills(config, surroundings.places), load_vision(config)
        specs = (*(skill.spec for skill in self._skills.values()), HOLD, SPEAK)
        self.skills: Sequence[SkillSpec] = tuple(sorted(specs, key=lambda s: s.types is not None))

    @property
    def last_frame(self) -> Frame | None:
        return self._scene.frame

    @property
    def guard_interventions(self) -> int:
        """How often the guard has changed or refused a motion in this episode."""
        return self._guard.interventions

    def reset(self) -> None:
        config, guarded = self._config, self._guarded
        self._touch = Touch(self._robot)
        self._guard = Guard(config, self._kinematics, enabled=guarded)
        self._scene = Scene(
            config, self._kinematics, self._vision, self._surroundings, guarded=guarded
        )
        self._hand: Hand | None = None  # until the first sound reading says where the arm is
        self._running: tuple[Intent, Steps[Attributes | None]] | None = None
        self._waiting: Steps[None] | None = None
        self._outcomes: list[Outcome] = []
        self._shown = self._scene.entities, self._scene.facts
        self._fault, self._faulty_steps = "", 0
        self.control()

    def sense(self) -> Percept:
        outcomes, self._outcomes = tuple(self._outcomes), []
        # The mind learns from what a typed skill changed, so it is told of that all at once.
        if self._running is None or not self._running[0].args:
            self._shown = self._scene.entities, self._scene.facts
        return Percept(
            time=self._robot.time,
            entities=self._shown[0],
            facts=self._shown[1],
            relations=RELATIONS,
            places=self._scene.places,
            rules=self._surroundings.rules,
            cues=self._surroundings.listen(),
            outcomes=outcomes,
            busy=self._running is not None,
            looked=self._scene.frame is not None,
            fault=self._fault or (self._hand.arm.eyes.fault if self._hand else ""),
        )

    def act(self, intent: Intent) -> None:
        if intent.skill == SPEAK.name:
            self._surroundings.say(intent.text)
        elif intent.skill == HOLD.name:
            self.hold()
            self._outcomes.append(Outcome(intent, Status.DONE))
        elif intent.skill not in self._skills:
            self._outcomes.append(Outcome(intent, Status.BLOCKED, "I have no such skill"))
        elif self._running is not None:
            self._outcomes.append(Outcome(intent, Status.BLOCKED, "I am busy"))
        else:
            self._stop_waiting()
            self._running, self._faulty_steps = (intent, self._perform(intent)), 0

    def hold(self) -> None:
        """Freeze the arm and interrupt the running skill. A held object stays held."""
        self._interrupt("I was stopped")

    def control(self) -> None:
        self._fault = self._touch.read(self._hand.arm.drives.setpoint if self._hand else None)
        if self._fault:
            self._faulty_steps += 1
            if self._faulty_steps > self._config.fault_patience * self._config.control_hz:
                self._interrupt(self._fault)
            elif self._hand is not None:
                self._hand.arm.pause()
            return
        self._faulty_steps = 0
        if self._hand is None:
            parts = self._kinematics, self._touch, self._guard, self._scene
            self._hand = Hand(Arm(self._config, self._robot, *parts))
        drives = self._hand.arm.drives
        surprise = None
        try:
            self._guard.check_force(self._touch, drives.setpoint)
        except Surprised as pushed:
            drives.give_way()
            surprise = pushed
        if self._running is not None:
            self._step(*self._running, surprise)
        elif self._scene.frame is not None:
            self._waiting = self._waiting or self._hand.keep_watch()
            next(self._waiting)
        drives.send()

    def _stop_waiting(self) -> None:
        if self._waiting is not None:
            self._waiting.close()
            self._waiting = None

    def _step(
        self, intent: Intent, steps: Steps[Attributes | None], surprise: Surprised | None
    ) -> None:
        try:
            if surprise is None:
                next(steps)
            else:
                steps.throw(surprise)
        except StopIteration as done:
            self._finish(Outcome(intent, Status.DONE, findings=_checked(intent, done.value)))
        except SkillEnded as ended:
            self._finish(
                Outcome(intent, ended.status, ended.reason, _checked(intent, ended.findings))
            )

    def _perform(self, intent: Intent) -> Steps[Attributes | None]:
        hand, scene, skill = self._hand, self._scene, self._skills[intent.skill]
        assert hand is not None  # `control` steps a skill only once there is one
        hand.arm.set_vigour(intent.vigour)
        if not scene.surveyed and skill.spec.effect is not Effect.OBSERVE:
            yield from hand.look()
        types = skill.spec.types
        if types is not None and not skill.spec.parameters and len(intent.args) != len(types):
            raise Blocked("I was not told what to do it with")
        entity = intent.args[0] if types and intent.args and types[0] == THING else intent.entity
        if intent.vouched:
            scene.vouch(entity)
        if entity is not None and scene.rules.may_forbid(scene.thing(entity).entity):
            raise Blocked("I must not touch it")
        return (yield from skill.run(hand, intent))

    def _interrupt(self, reason: str) -> None:
        if self._hand is not None:
            self._hand.arm.pause()
        if self._running is not None:
            intent, steps = self._running
            steps.close()
            self._finish(Outcome(intent, Status.INTERRUPTED, reason))

    def _finish(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        self._running = None


def _checked(intent: Intent, findings: object) -> Attributes:
    """A user's skill may hand back anything, and the mind would remember it."""
    findings = {} if findings is None else findings
    if not isinstance(findings, Mapping) or not all(
        isinstance(name, str) and (isinstance(value, str) or _is_number(value))
        for name, value in findings.items()
    ):
        raise InputError(
            f"body.skills: '{intent.skill}' reported {findings!r}. "
            "Findings must map names to words or numbers, as {'feel': 'firm'} does."
        )
    return findings


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)
