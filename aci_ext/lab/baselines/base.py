"""What the baselines share. They differ from ACI, and from each other, in how they choose."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from aci_ext.config import Config
from aci_ext.errors import InputError
from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Attributes, Effect, Intent, Percept, SkillSpec, Status
from aci_ext.interfaces.geometry import Array
from aci_ext.interfaces.handling import is_surface
from aci_ext.interfaces.mind import Tick
from aci_ext.lab.baselines.orders import Orders
from aci_ext.lab.baselines.stepwise import is_stepwise
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.perceive import Action, Perception
from aci_ext.mind.thought import Candidate, Situation, Task


class BaselineMind(ABC):
    """Takes its orders as ACI does, one at a time, and is told to test before it chooses."""

    probes = True
    reads_numbers = False  # they would only split a table

    def __init__(self, config: Config, skills: Sequence[SkillSpec], store: BrainStore) -> None:
        if is_stepwise(skills):
            raise InputError(
                f"agent={config.agent} only chooses where things go, and this world has no "
                "deliveries. Its baselines are agent=random, agent=tabular and agent=model."
            )
        self.settings, self._cycle, self._store = config.baseline, config.cycle, store
        self._context = Context(tuple(skills), config.seed, tick_hz=config.tick_hz)
        self._orders = Orders(config, self._context, store)
        self._name = f"baseline.{type(self).__name__}"
        state = store.read_state(self._name) or {"learned": {}, "silent": {}}
        self._scenes: dict[str, dict[str, Any]] = {"": state["learned"], **state.get("scenes", {})}
        # For each surface, the tests in which it showed nothing; None once it has shown something.
        self._silent: dict[str, int | None] = state["silent"]
        self._hurried: list[str] = state.get("hurried", [])  # scenes with no time to weigh things

    @abstractmethod
    def choose(self, attributes: Attributes, places: Sequence[str]) -> str:
        """Where an object goes. Its attributes include what testing it showed."""

    @abstractmethod
    def learn(self, attributes: Attributes, place: str, accepted: float) -> None:
        """`accepted` is 1 or 0 for a verdict, or the episode's score if only that was told."""

    @property
    def learned(self) -> dict[str, Any]:
        """JSON, kept in the brain."""
        return self._scenes.setdefault(self._scene, {})

    @property
    def _scene(self) -> str:
        """Who asks, and how the surfaces look."""
        if not self.settings.scenes:
            return ""
        places = self._perception.situation.places.values()
        return repr([self._asker, *(qualities(p.attributes) for p in places if is_surface(p))])

    @property
    def final_places(self) -> list[str]:
        return [name for name, place in self._perception.situation.places.items() if place.final]

    @property
    def signals(self) -> list[str]:
        """The attributes that a test on a surface may give an object."""
        places = self._perception.situation.places.values() if self.settings.patience else ()
        return [f"{place.name}.signal" for place in places if not place.final]

    def best(self, places: Sequence[str], values: Array) -> str:
        """Ties are broken at random."""
        return places[int(self.rng.choice(np.flatnonzero(values >= values.max() - 1e-9)))]

    def wake(self, life_episode: int) -> None:
        context = self._context
        context.life_episode, context.tick, context.time = life_episode, 0, 0.0
        self.rng = context.rng("baseline")
        self._perception = Perception(self._cycle)
        self._tested: set[tuple[str | None, str | None]] = set()
        self._asker = ""
        self._unjudged: list[Action] = []
        self._found: set[str] = set()  # names of the attributes that acting has shown
        self._orders.wake()

    def tick(self, percept: Percept) -> Tick:
        context, perception = self._context, self._perception
        context.tick, context.time = context.tick + 1, percept.time
        news = perception.update(percept)
        self._asker = self._asker or next((speech.who for speech in percept.cues.speech), "")
        for late in news.judged:
            self.learn(late.attributes, str(late.intent.place), bool(late.accepted))
        if news.finished is not None:
            self._conclude(news.finished)
        running = perception.action.candidate.task if perception.action else None
        intents = self._orders.hear(percept, perception.situation, news.changed, running)
        free = not (percept.busy or percept.fault or perception.action)
        if free and (intent := self._next(perception.situation)):
            intents.append(intent)
        finished = free and not intents and not self._orders.pending
        stage = "deliberate" if intents else "idle"
        trace = {"tick": context.tick, "time": context.time, "stage": stage}
        return Tick(tuple(intents), finished, trace)

    def sleep(self) -> None:
        action = self._perception.action
        if action is not None and action.accepted is not None:
            self.learn(action.attributes, str(action.intent.place), action.accepted)
        score = self._perception.score
        for each in self._unjudged:
            if each.accepted is None and score is not None:
                self.learn(each.attributes, str(each.intent.place), score)
        if self.settings.weigh and self._orders.pending and self._scene not in self._hurried:
            self._hurried.append(self._scene)
        self._orders.sleep()

    def save(self, record: Mapping[str, Any], also: Callable[[], None] = lambda: None) -> None:
        with self._store.transaction():
            also()
            scenes = dict(self._scenes)
            state = {"learned": scenes.pop(""), "scenes": scenes, "silent": self._silent}
            self._store.write_state(self._name, state | {"hurried": self._hurried})
            self._orders.save()
            self._store.add_episode(record)

    def work_done(self) -> dict[str, int]:
        return {}

    def describe(self) -> dict[str, Any]:
        lived = self._store.episodes_lived
        nothing = {"nodes": 0, "edges": 0, "beliefs": []}
        return {"episodes_lived": lived, **nothing, **self._orders.describe()}

    def close(self) -> None:  # noqa: B027 - most have nothing to stop
        pass

    def _next(self, situation: Situation) -> Intent | None:
        if look := self._orders.look(situation):
            return look
        if (task := self._orders.next_task(situation)) is None:
            return None
        entity = situation.entities.get(task.entity or "")
        attributes = self._telling(entity.attributes) if entity else {}
        places = [name for name in task.places if name not in situation.rules.closed_places]
        role, skill, place = "deliver", task.skill, places[0] if places else None
        if len(places) > 1 and (lift := self._unweighed(task)):
            role, skill, place = "probe", lift, None
        elif len(places) > 1 and (surface := self._untested(task, situation)):
            role, place = "probe", surface
        elif len(places) > 1:
            place = self.choose(attributes, places)
        intent = Intent(skill, task.entity, place)
        candidate = Candidate(role, "", task)
        self._perception.action = Action(candidate, intent, "", attributes, self._context.time)
        return intent

    def _telling(self, attributes: Attributes) -> Attributes:
        """Without the lack of a signal, or what handling shows of only some things."""
        return {
            name: value
            for name, value in (attributes if self.reads_numbers else qualities(attributes)).items()
            if name not in self._found
            or (value != "none" if name in self.signals else self._weighs)
        }

    @property
    def _weighs(self) -> bool:
        return self.settings.weigh and self._scene not in self._hurried

    def _unweighed(self, task: Task) -> str | None:
        """The skill that weighs the thing, if it is told to and has not yet."""
        lift = self._context.skill_for(Effect.PROBE)
        if not (lift and self._weighs) or (task.entity, None) in self._tested:
            return None
        self._tested.add((task.entity, None))
        return lift.name

    def _untested(self, task: Task, situation: Situation) -> str | None:
        if not self.probes or self._context.skill(task.skill).effect is not Effect.RELOCATE:
            return None
        for name, place in situation.places.items():
            silent = self._silent.get(self._scene + name, 0)
            promising = silent is None or silent < self.settings.patience
            usable = is_surface(place) and name not in situation.rules.closed_places
            if usable and promising and (task.entity, name) not in self._tested:
                self._tested.add((task.entity, name))
                return name
        return None

    def _conclude(self, action: Action) -> None:
        task, outcome, place = action.candidate.task, action.outcome, str(action.intent.place)
        assert task is not None and outcome is not None
        self._found.update(action.findings)
        if outcome.status is Status.INTERRUPTED:
            return
        if action.candidate.role == "probe" and outcome.status is not Status.FAILED:
            silent = self._silent.get(self._scene + place, 0)
            shown = action.findings.get(f"{place}.signal", "none") != "none"
            if action.intent.place:
                self._silent[self._scene + place] = None if shown or silent is None else silent + 1
            return
        if action.accepted is not None:
            self.learn(action.attributes, place, action.accepted)
        elif outcome.status is Status.DONE and place in self.final_places:
            self._unjudged.append(action)
        done = "rejected" if action.accepted is False else "done"
        self._orders.settle(task, done if outcome.status is Status.DONE else "failed")
