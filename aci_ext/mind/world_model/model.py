"""The world model: learning from each transition, and forecasts for the planner."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import entr

from aci_ext.interfaces.attributes import Attributes, qualities
from aci_ext.interfaces.body import Effect, Fact, Place
from aci_ext.mind.context import Context, State
from aci_ext.mind.thinking import Thinking, finish
from aci_ext.mind.thought import Belief, Experience, Situation
from aci_ext.mind.world_model import statements
from aci_ext.mind.world_model.answering import Answering
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.attention import Attention
from aci_ext.mind.world_model.citations import Citations
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.counterfactuals import Counterfactuals
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.forecast import Forecast, Probe, SkillForecast
from aci_ext.mind.world_model.forecasting import Forecaster
from aci_ext.mind.world_model.hindsight import Hindsight
from aci_ext.mind.world_model.hints import Hints
from aci_ext.mind.world_model.hypotheses import Bias
from aci_ext.mind.world_model.judging import Judge
from aci_ext.mind.world_model.learner import Learner
from aci_ext.mind.world_model.lesson import Lesson
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.likeness import traits
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.pace import Pace
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.practice import Practice
from aci_ext.mind.world_model.readings import Readings
from aci_ext.mind.world_model.retries import HOPE, Retries
from aci_ext.mind.world_model.rule_sets import RuleSets
from aci_ext.mind.world_model.scenes import Scenes
from aci_ext.mind.world_model.schemas import Schemas
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.standing import compared_in, is_standing
from aci_ext.mind.world_model.state import (
    WorldState,
)
from aci_ext.mind.world_model.surroundings import (
    cue_values,
)
from aci_ext.mind.world_model.verdicts import Verdicts

_HOMELESS = 0.4  # the chance that no place is right, from which a thing may be left alone
_REFUSED_BY_ALL = 0.7  # and that from which a second chance goes to each place in turn
_WORTH_COMPARING = 0.2
_TOLD_CHANGE = 0.4  # the chance of a new context, when someone says that things have changed
_PACKED = ("learner", "verdicts", "readings", "retries", "hindsight")
_LATER = ("hints", "scenes", "answering", "retries", "hindsight")  # which an older brain lacks
_PLAIN = ("hints", "schemas", "pace", "counterfactuals", "scenes", "answering")


class WorldModel:
    def __init__(self, config: WorldModelConfig, context: Context) -> None:
        self._config, self._context = config, context
        self.learner = Learner(config)
        self.verdicts = Verdicts(config)
        self.readings = Readings(config)
        self.schemas = Schemas(config)
        self.judge = Judge(config, context, self.verdicts, self.schemas)
        self.scenes = Scenes()
        self.answering = Answering()
        self.retries = Retries(config.retry_gap)
        self.pace = Pace()
        self.hints = Hints()
        self.worded: frozenset[str] = frozenset()  # facts whose names read as plain words
        self.counterfactuals = Counterfactuals(config.counterfactual_life)
        self.hindsight = Hindsight()
        self._packer = Packer()
        self.citations = Citations(self.learner, self.verdicts)
        self.typed_skills = {s.name: tuple(s.types) for s in context.skills if s.types is not None}
        self._attention = Attention(context, self.verdicts, self.readings, self.scenes)
        self._practice = Practice(
            config, context, self.learner, self.retries, self.hints, self.readings, self._attention
        )
        self._oriented = False
        self._episode_predictions: list[dict[str, Any]] = []

    @property
    def cues(self) -> tuple[Fact, ...]:
        return self._attention.cues

    def see(self, places: Sequence[Place]) -> None:
        self._attention.see(places)

    def orient(self, situation: Situation, cues: tuple[Fact, ...]) -> None:
        """Before each choice. The first of an episode settles which context to expect."""
        self.worded = frozenset(relation.name for relation in situation.relations)
        self._attention.cues, first, self._oriented = cues, not self._oriented, True
        if not (first and self._on("surprise")):
            return
        things = [self.visible(each.attributes) for each in situation.entities.values()]
        values, episode = cue_values(situation.places, cues), self._context.life_episode
        setting = self.scenes.enter(episode, list(map(qualities, things)), values)
        self.judge.enter(setting, traits(things, [p.attributes for p in situation.places.values()]))
        for readings in self.readings.rules.values():
            readings.enter(setting, Bias)
        for rules in self.learner.rule_sets:
            rules.enter(setting)

    def attend(
        self, state: WorldState | None, args: tuple[str, ...], cues: tuple[Fact, ...] | None = None
    ) -> None:
        """The next forecasts are of that thing in that state, whatever attributes are given."""
        self._attention.attend(state, args, cues)

    def visible(self, attributes: Attributes) -> dict[str, Any]:
        """The attributes that are known without probing."""
        return self._attention.visible(attributes)

    def forecast(
        self, attributes: Attributes, places: Sequence[str], probes: Sequence[Probe] = ()
    ) -> Forecast:
        """Averaged over what each unprobed attribute may turn out to be."""
        finish(self.verdicts.rules.rethink())
        looks = self.looks(attributes) if self._on("transitions") else None
        options = self._attention.options(attributes, places)
        forecaster = Forecaster(
            self.verdicts, self.readings, self._attention.judged_view(attributes), looks, options
        )
        evidence = self.citations.of_verdict(forecaster.likeliest, places)
        forecast = forecaster.forecast(probes, evidence)
        if forecast.right[-1] > _HOMELESS and self.retries.may_offer(*self._in_scene()):
            right = np.append(forecast.right[:-1], 1e-9)
            if forecast.right[-1] > _REFUSED_BY_ALL:  # false verdicts may hide the right one
                right[self.retries.turn % len(places)] += right.sum()
            return replace(forecast, right=right / right.sum())
        return forecast

    def forecast_skill(self, attributes: Attributes, skill: str) -> SkillForecast:
        rules, view = self.learner.of(skill, None), self._attention.view(self.visible(attributes))
        slip = self.learner.slip(rules)
        ((chance, _),) = rules.chances([view], slip)
        ((met, _),) = rules.preconditions.belief(slip).judge([view])
        evidence = self.citations.of_success(skill, rules, view) if chance < 0.9 else ()
        if chance < HOPE and self.retries.is_due(
            skill, rules, slip, view, self._context.life_episode
        ):
            chance = HOPE
        return SkillForecast(chance, float(entr(met) + entr(1 - met)), evidence)

    def looks(self, attributes: Attributes) -> View:
        """What readings are predicted from."""
        return self._attention.looks(attributes)

    def rules_of(self, skill: str) -> SkillRules:
        return self.learner.of(skill, self.typed_skills.get(skill))

    def chance(
        self, skill: str, state: WorldState, args: tuple[str, ...], made: Sequence[Fact] = ()
    ) -> float:
        """That a typed skill works there, and sets off whichever of those facts rest on that."""
        rules, view = self.rules_of(skill), view_of(state, args)
        works = rules.chances([view], self.learner.slip(rules))[0][0]
        return works * rules.triggers.chance(view, [f for f in made if set(args).isdisjoint(f[1:])])

    def operators(self, stance: Stance, draw: int = 0) -> list[Operator]:
        """A likely model of the skills that may be tried unasked."""
        typed = self.typed_skills.items()
        operators = [
            each for skill in typed for each in self.learner.operators(*skill, stance, draw)
        ]
        # A plan that may end the episode is better than none, and finds out whether it does.
        return operators + self.learner.endings() * (stance is Stance.CAUTIOUS)

    @property
    def timed(self) -> bool:
        """Its skills take time, so the world is not one that waits while it thinks."""
        return any(self.seconds(skill) > 1 for skill in self.typed_skills)

    def seconds(self, skill: str) -> float:
        usual = self._context.skill(skill).seconds
        return self.pace.seconds(skill, usual) if self._on("transitions") else usual

    def what_ifs(self, attributes: Attributes) -> dict[str, float]:
        """The places that an untested counterfactual favours for such a thing."""
        on = self._on("counterfactuals")
        return self.counterfactuals.promising(qualities(self.visible(attributes))) if on else {}

    def outlook(self) -> float:
        """The chance that the coming episode goes badly."""
        return self.pace.outlook() if self._on("transitions") else 0.0

    def learn(self, experience: Experience, probe: Probe | None) -> Lesson:
        """Count one observed action. `probe` is set if the action could have been one."""
        lesson = Lesson()
        if probe is not None and experience.succeeded:
            self.readings.note_probe(probe.key, experience.findings)
        known = {n: v for n, v in experience.attributes.items() if n not in experience.findings}
        self.readings.observe(self.looks(known), experience.findings)
        if self._on("transitions"):
            self._context.work["transitions"] += 1
            if experience.succeeded:
                self.pace.time(experience.skill, experience.seconds)
        if self._on("causal"):
            self._context.work["causal"] += 1
            self._practice.learn(experience, self.typed_skills.get(experience.skill), lesson)
            carrying = self._context.skill_for(Effect.RELOCATE)
            if carrying and probe and not probe.place and not experience.succeeded:
                # A probe handles the thing, so what cannot be probed can hardly be carried.
                self._practice.learn(replace(experience, skill=carrying.name), None, Lesson())
        return self.learn_verdict(experience, lesson)

    def learn_verdict(self, experience: Experience, lesson: Lesson) -> Lesson:
        """The verdict alone, if it has one: it may have come long after the action."""
        place, accepted = experience.place, experience.accepted
        if place is None or accepted is None:
            return lesson
        self.readings.incidental = sorted({*self.readings.incidental, *experience.findings})
        if not self._on("causal"):
            return lesson
        delivery = self._attention.delivery(experience)
        expected = self.judge.expect(delivery)
        self.retries.judged(*self._in_scene(), accepted)
        if expected.right[0, -1] > _HOMELESS:
            self.retries.offered(*self._in_scene(), accepted)
        lesson.note_chance(
            self.judge.learn(delivery, accepted, expected), self._config, self._context
        )
        if not self._on("counterfactuals"):
            return lesson
        visible = qualities(self.visible(experience.attributes))
        lesson.predictions += self.counterfactuals.score(visible, place, accepted)
        if lesson.surprise or not accepted:
            self._context.work["counterfactuals"] += 1
            rates = self.judge.expect(delivery).accepted[0].tolist()
            by_place = dict(zip(self.verdicts.patterns.places, rates, strict=True))
            episode = self._context.life_episode
            lesson.imagined = self.counterfactuals.imagine(visible, by_place, place, episode)
        return lesson

    def learn_score(self, deliveries: Sequence[Experience], right: float, others: int) -> None:
        """So many were right, of these deliveries with no verdict and of the other things."""
        if not self._on("causal"):
            return
        judge, made = self.judge, list(map(self._attention.delivery, deliveries))
        verdicts = []
        if self._on("counterfactuals"):
            self._context.work["counterfactuals"] += 1
            self.hindsight.note(self.scenes.present, made, judge.chances(made), right, others)
            verdicts = self.hindsight.settle()
        if not all(any(each is settled for settled, _ in verdicts) for each in made):
            judge.share_out(made, right, others)
        for delivery, accepted in verdicts:
            judge.learn(delivery, accepted, judge.expect(delivery))

    def look_back(self, state: WorldState) -> None:
        """At an episode's end, it knows which thing was the heaviest: add that to each case."""
        self._attention.look_back(state)

    def to_compare(self) -> list[str]:
        """The attributes that it should find out of every thing, before it places any."""
        felt = [name for name in self.readings.names if is_standing(name)]
        relevance = self.verdicts.relevance() if felt and self._on("efe") else {}
        return [compared_in(name) for name in felt if relevance.get(name, 0.0) > _WORTH_COMPARING]

    def tell_verdict(
        self, attributes: Attributes, place: str, accepted: bool, trust: float
    ) -> None:
        """A person's word on a delivery. It sways the rules, but is in no count that they state."""
        if self._on("causal"):
            told = Experience("", attributes, place, {}, True, accepted, {}, 0.0, cues=self.cues)
            self.judge.hear(self._attention.delivery(told), accepted, trust)

    def try_again(self) -> None:
        self.retries.urge(name for name, types in self.learner.skills if types is None)

    def expect_change(self) -> None:
        """It has been told that things have changed."""
        self.try_again()
        if self._on("surprise") and not self.verdicts.blank:
            self.verdicts.rules.suspect_change(_TOLD_CHANGE, None, self.judge.bias())

    def changes(self) -> list[int]:
        """The life episodes in which it judges that the rules of verdicts changed."""
        return self.verdicts.rules.changes

    def contexts(self) -> list[dict[str, Any]]:
        return statements.of_contexts(self.verdicts)

    def rethink(self) -> Thinking[None]:
        """Search for better rules, wherever a transition has given cause."""
        for rules in self._rule_sets():
            yield from rules.rethink()

    def wake(self) -> None:
        self.hints.wake()
        self.learner.wake()
        for rules in self._rule_sets():
            rules.prepare()

    def learn_ending(self, state: WorldState, ended: bool) -> None:
        """Whether the world went on from that state."""
        if self._on("causal") and self._on("transitions"):
            self.learner.learn_ending(view_of(state, ()), ended)

    def sleep(self, good: int, bad: int) -> None:
        """Let the counts age. `good` and `bad` count the episode's actions by how they went."""
        keep = 0.5 ** (1 / self._config.half_life)
        if self._on("causal"):
            if self._on("schemas") and self._on("sleep") and not self.verdicts.blank:
                self.schemas.consolidate(self.verdicts.relevance() | self.verdicts.reliance())
                self._context.work["schemas"] += 1
            self.verdicts.lean(self.schemas.leanings() if self._on("schemas") else {})
            self.verdicts.rules.sleep(keep, self._config.max_kinds, lasting=True)
            self.learner.sleep(keep)
            self.counterfactuals.expire(self._context.life_episode)
        self.readings.sleep(keep)
        if self._on("transitions"):
            self._episode_predictions = self.pace.end_episode(good, bad, keep)
        self._attention.sleep()
        self._oriented = False

    def take_episode_predictions(self) -> list[dict[str, Any]]:
        """How the forecast of the last episode fared, for the next one's trace."""
        scored, self._episode_predictions = self._episode_predictions, []
        return scored

    def beliefs(self) -> list[Belief]:
        """Every rule in words: the verdicts, the firmest first, and then skill by skill."""
        beliefs = sorted(statements.of_verdicts(self.verdicts), key=lambda belief: -belief.low)
        for (skill, _), rules in self.learner.skills.items():
            beliefs += statements.of_success(skill, rules, self.learner.slip(rules))
            beliefs += [belief for _, belief in statements.of_effects(skill, rules)]
            beliefs += statements.of_finds(skill, rules)
            beliefs += statements.of_triggers(skill, rules)
            beliefs += statements.of_rewards(skill, rules)
        beliefs += statements.of_endings(self.learner.ends)
        return beliefs + list(statements.of_probes(self.readings)) * self._on("causal")

    def state(self) -> State:
        self._packer = packer = Packer(self._packer.numbering)
        packed = {name: getattr(self, name).state(packer) for name in _PACKED}
        plain = {name: getattr(self, name).state() for name in _PLAIN}
        return packed | plain | packer.tables() | {"episode_predictions": self._episode_predictions}

    def restore(self, state: State) -> None:
        unpacker = Unpacker(state)
        for name in _PACKED:
            if name in state or name not in _LATER:
                getattr(self, name).restore(state[name], unpacker)
        for name in _PLAIN:
            if name in state or name not in _LATER:
                getattr(self, name).restore(state[name])
        self._episode_predictions = list(state["episode_predictions"])

    def _in_scene(self) -> tuple[int, int]:
        """The scene, and the episodes lived in it."""
        return self.scenes.present, self.scenes.age or self._context.life_episode

    def _on(self, module: str) -> bool:
        return self._context.enabled(module)

    def _rule_sets(self) -> list[RuleSets[Any]]:
        return [self.verdicts.rules, *self.readings.rules.values(), *self.learner.rule_sets]
