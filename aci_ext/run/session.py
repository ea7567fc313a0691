"""A run, driven from outside: whoever owns the simulator's loop calls `on_step` after each step."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any

from aci_ext import plugins
from aci_ext.config import OUTSIDE
from aci_ext.errors import AciError
from aci_ext.interfaces.body import Effect, Percept, SkillSpec, Speech
from aci_ext.interfaces.mind import Mind
from aci_ext.mind.brain.store import BrainStore
from aci_ext.report.folder import AUDIT, REPORT, SPEECH, SUMMARY, Row
from aci_ext.run.arena import AbstractArena, Arena, OutsideArena, OwnArena, PhysicsArena
from aci_ext.run.files import json_text, replace_file, writing
from aci_ext.run.ledger import Ledger
from aci_ext.run.plan import Plan, prepare
from aci_ext.run.recorders import Recorders
from aci_ext.run.summary import add_llm_use, summarise
from aci_ext.run.tally import Tally
from aci_ext.run.worlds import WorldRecipe
from aci_ext.world.scenario.sections import ROBOT
from aci_ext.world.simulator import Simulator

__all__ = ["Plan", "Session", "prepare"]

_PASSIVE = (Effect.OBSERVE, Effect.SPEAK, Effect.HALT)
_VOICE = SkillSpec("say aloud", Effect.SPEAK, ("text",))


class Session:
    """With no `simulator`, it builds the one that the config names, and closes it in the end.

    `report=False` leaves out report.html and the pictures, which only the report shows.
    `voice=True` lets the mind answer even if its body cannot speak.
    """

    def __init__(
        self,
        plan: Plan,
        simulator: Simulator | None = None,
        *,
        report: bool = True,
        voice: bool = False,
    ) -> None:
        self.plan = plan
        self.folder = plan.out
        self.keep_open = False  # an idle agent does not end the episode
        self.episode_over = False
        self.last_trace: dict[str, Any] = {}
        self.warnings = plan.warnings
        self._report = report
        self._typed: deque[Speech] = deque()
        self._tally = Tally(0, 0)
        self._mind_is_saved = True
        self._llm_use: dict[str, Any] = {}  # by the minds that have been dropped
        self._closed = False
        with ExitStack() as stack:
            self.arena = self._build_arena(simulator, stack)
            self._physics = self.arena if isinstance(self.arena, PhysicsArena) else None
            self._speaking = {s.name for s in self.arena.body.skills if s.effect is Effect.SPEAK}
            self._passive = {s.name for s in self.arena.body.skills if s.effect in _PASSIVE}
            self._lent = (_VOICE,) if voice and not self._speaking else ()
            self._skills = (*self.arena.body.skills, *self._lent)
            self._recorders = Recorders(plan, self.arena, pictures=report)
            stack.callback(self._recorders.close)
            rehearse(plan, self._skills)
            self._ledger = stack.enter_context(closing(Ledger(plan)))
            self.mind = _build_mind(self.plan, self._skills, self._ledger.store)
            stack.callback(lambda: self.mind.close())
            self._write_summary("running", {})
            self._ledger.start()
            self._recorders.start(self.rows)
            self._resources = stack.pop_all()

    @property
    def rows(self) -> list[Row]:
        return self._ledger.rows

    @property
    def episodes_left(self) -> int:
        return self.plan.episodes - len(self.rows)

    @property
    def episode(self) -> int:
        """The one in progress, or else the latest to have begun."""
        return self._tally.episode

    @property
    def speech(self) -> list[dict[str, Any]]:
        """What has been said in that episode, as in speech.jsonl."""
        return self._tally.speech

    def hear(self, who: str, text: str) -> None:
        """Speech from outside the scenario, for the next tick. Safe to call from any thread."""
        self._typed.append(Speech(who, text.encode(errors="replace").decode()))

    def hold(self) -> None:
        """Freeze the arm."""
        if self._physics:
            self._physics.body.hold()

    def begin_episode(self) -> None:
        episode = len(self.rows) + 1
        self._tally = Tally(episode, self._ledger.lived_before + episode)
        self.episode_over = False
        self._return_to_saved_mind()
        self.arena.begin(episode, self._tally.life_episode)
        self._recorders.begin(episode)
        self._mind_is_saved = False
        self.mind.wake(self._tally.life_episode)

    def on_step(self) -> bool:
        """False once the episode is over."""
        try:
            if not self.episode_over and self.arena.step():
                self._tick()
            if self._recorders.dataset:
                self._recorders.dataset.on_step()
        except BaseException:
            self.hold()
            raise
        return not self.episode_over

    def drive(self, on_step: Callable[[], bool] | None = None) -> None:
        """Run the world's own loop, with `on_step` or a wrapper of it, until that says False."""
        self.arena.drive(on_step or self.on_step)

    def end_episode(self) -> Row:
        """Judge the episode, let the mind sleep, and save."""
        learn, tally = self.plan.config.learn, self._tally
        verdict = self.arena.verdict()
        if learn:
            self.mind.sleep()
        row = tally.row(verdict, self.arena.name)
        self._recorders.end(row, tally, self.mind)
        logs = {SPEECH: tally.speech, AUDIT: tally.audit}
        self._ledger.commit(row, self.mind.work_done(), logs, self.mind.save)
        self._mind_is_saved = learn
        self._recorders.saved(row)
        return row

    def abandon_episode(self) -> None:
        """Forget the episode in progress: the next to begin is the same one, afresh."""
        self.episode_over = True
        self._recorders.keep(len(self.rows))

    def close(self) -> None:
        """Write the summary and the report, and let go of the brain."""
        if self._closed:
            return
        self._closed = True
        with self._resources:
            self.abandon_episode()
            self._return_to_saved_mind()
            knowledge = self.mind.describe()
            if self._llm_use:
                knowledge["llm"] = add_llm_use(self._llm_use, knowledge["llm"])
            self._write_summary("stopped" if self.episodes_left else "finished", knowledge)
            if self._report:
                from aci_ext.report.page import write_run_report

                with writing(self.folder / REPORT):
                    write_run_report(self.folder)

    def _tick(self) -> None:
        arena, tally = self.arena, self._tally
        tally.time = arena.time
        percept = self._with_typed_speech(arena.sense())
        tally.perceived(percept)
        began = perf_counter()
        tick = self.mind.tick(percept)
        tally.thought(tick.trace, perf_counter() - began)

        over, acting, steps = arena.over, percept.busy, []
        for intent in tick.intents:
            speaks = intent.skill in self._speaking
            if self._lent and intent.skill == _VOICE.name:
                self._on_say(intent.text)
            elif speaks or not over:
                tally.actions += 1
                acting = acting or not speaks
                arena.act(intent)
                if intent.skill not in self._passive:
                    steps.append(intent)
        tally.steps += len(steps)
        done = tick.finished and not (acting or self.keep_open or self._typed) and arena.quiet
        self.episode_over = over or done
        if self.episode_over and (last := arena.last_word()):
            tally.perceived(last)
            self.mind.tick(last)

        self.last_trace = {"episode": tally.episode, **tick.trace}
        self._recorders.on_tick(self.last_trace, percept, steps, last=self.episode_over)

    def _with_typed_speech(self, percept: Percept) -> Percept:
        if not self._typed:
            return percept
        typed = tuple(self._typed.popleft() for _ in range(len(self._typed)))
        return replace(percept, cues=replace(percept.cues, speech=percept.cues.speech + typed))

    def _on_say(self, text: str) -> None:
        self._tally.said(ROBOT, text)

    def _build_arena(self, simulator: Simulator | None, stack: ExitStack) -> Arena:
        plan, sim = self.plan, self.plan.config.sim
        if simulator is None and sim == "abstract":
            return AbstractArena(plan, self._on_say)
        if sim in OUTSIDE:
            return stack.enter_context(closing(OutsideArena(plan, self._on_say)))
        if isinstance(plan.task, WorldRecipe):
            return OwnArena(plan, self._on_say)
        simulator = simulator or stack.enter_context(closing(_mujoco(plan)))
        self.warnings += tuple(getattr(simulator, "warnings", ()))
        return PhysicsArena(plan, self._on_say, simulator)

    def _return_to_saved_mind(self) -> None:
        if not self._mind_is_saved:
            self.mind.close()
            if self.plan.config.llm.provider != "none":
                self._llm_use = add_llm_use(self._llm_use, self.mind.describe().get("llm", {}))
            self.mind = _build_mind(self.plan, self._skills, self._ledger.store)
            self._mind_is_saved = True

    def _write_summary(self, status: str, knowledge: dict[str, Any]) -> None:
        summary = summarise(self.plan, self._ledger, self.arena.name, status, knowledge)
        replace_file(self.folder / SUMMARY, json_text(summary | {"warnings": self.warnings}))


def rehearse(plan: Plan, skills: Sequence[SkillSpec]) -> None:
    """Build a mind and drop it, so that settings which it refuses cost no file."""
    source = None if plan.resuming else plan.config.brain_from
    store = BrainStore.open(Path(source), write=False) if source else BrainStore.in_memory()
    with closing(store):
        _build_mind(plan, skills, store).close()


def _build_mind(plan: Plan, skills: Sequence[SkillSpec], store: BrainStore) -> Mind:
    mind: Mind = plugins.load(plan.agent, "agent")(plan.config, skills, store)
    return mind


def _mujoco(plan: Plan) -> Simulator:
    if plan.config.sim != "mujoco":
        raise AciError("sim=isaac runs inside Isaac Sim: start it with `aci run sim=isaac`.")
    try:
        from aci_ext.world.mujoco.simulator import MujocoSimulator
    except ModuleNotFoundError as error:
        if error.name != "mujoco":
            raise
        raise AciError('sim=mujoco needs MuJoCo: pip install "aci-ext[mujoco]".') from error
    return MujocoSimulator(plan.scene, plan.pool, viewer=plan.config.viewer)
