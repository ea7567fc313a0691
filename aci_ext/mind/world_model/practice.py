"""What one try of a skill teaches: whether it works there, what it changes and what it earns."""

from aci_ext.mind.context import Context
from aci_ext.mind.thought import Experience
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.attention import Attention
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.hints import Hints
from aci_ext.mind.world_model.learner import Learner
from aci_ext.mind.world_model.lesson import Lesson
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.outcomes import Outcome
from aci_ext.mind.world_model.pace import scored
from aci_ext.mind.world_model.readings import Readings
from aci_ext.mind.world_model.retries import Retries
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import (
    UNSEEN,
    WorldState,
    attribute_facts,
)
from aci_ext.mind.world_model.transitions import apart_from_findings, cut_off, supposed
from aci_ext.mind.world_model.triggers import set_off

_PLAIN_SAILING = 0.9  # the chance of a success that says little of what skills need


class Practice:
    def __init__(
        self,
        config: WorldModelConfig,
        context: Context,
        learner: Learner,
        retries: Retries,
        hints: Hints,
        readings: Readings,
        attention: Attention,
    ) -> None:
        self._config, self._context, self._learner = config, context, learner
        self._retries, self._hints = retries, hints
        self._readings, self._attention = readings, attention

    def learn(self, experience: Experience, types: tuple[str, ...] | None, lesson: Lesson) -> None:
        """`types` are those of the skill's arguments, if it announced any."""
        before, after, args = experience.before, experience.after, experience.args
        types = types if before and after else None
        rules, wary = self._learner.keep(experience.skill, types), self._context.enabled("surprise")
        if before and types is not None:
            # If an argument went out of reach meanwhile, that is where it failed.
            lost = after and not experience.succeeded and cut_off(before, after, args)
            view = view_of(after if after and lost else before, args)
        else:
            self._attention.attend(before, args)
            view = self._attention.view(self._attention.visible(experience.attributes))
        slip, worked = self._learner.slip(rules), experience.succeeded
        ((chance, _),) = rules.chances([view], slip)
        if rules.preconditions.successes:
            lesson.note_chance(chance if worked else 1 - chance, self._config, self._context)
        if types is None and worked:
            self._retries.succeed(experience.skill, rules, slip, view, chance)
        elif types is None:
            self._retries.fail(experience.skill, view, self._context.life_episode)
        tried = view
        if types is not None and args:  # such as the weight that it failed to lift
            tried = View(view.atoms.union(attribute_facts("?0", experience.findings)))
        rules.learn_success(tried, worked, slip, wary, self._readings.names if types else ())
        if not self._context.enabled("transitions"):
            return
        lesson.predictions += scored("transition", {True: chance, False: 1 - chance}, worked)
        if before and after and types is not None:
            self._learner.vocabulary.note(before, after)
            lesson.expected_reward = rules.reward(view)[0]
            if not worked or chance < _PLAIN_SAILING:
                self._learner.compare_skills()
            rules.learn_reward(view, experience.reward, wary)
            if worked:
                rules.done.add(args)
                self._hints.observe(experience.skill, args, before, after)
                after, probed = apart_from_findings(experience.findings, before, after, args)
                self._learn_change(rules, view, before, after, args, lesson)
                rules.learn_find(
                    lesson.outcome, bool(after.things.keys() - before.things or probed)
                )

    def _learn_change(
        self,
        rules: SkillRules,
        view: View,
        before: WorldState,
        after: WorldState,
        args: tuple[str, ...],
        lesson: Lesson,
    ) -> None:
        """What it expects of things out of sight is only supposed, and then nothing is learned."""
        hiding = any(fact[0] == UNSEEN for fact in after.facts)
        if hiding and (likeliest := rules.likeliest(view)):
            lesson.supposed = supposed(likeliest.effects, before, after, args)
        if not lesson.supposed:
            afar = set_off(before, after, args)
            self._learner.note_rewiring(afar)
            rules.triggers.learn(view, args, afar, self._readings.names)
            near = after.changed((f for f, now in afar if not now), (f for f, now in afar if now))
            seen = Outcome.between(before, near, args)
            lesson.outcome, expected = rules.learn_change(
                view, seen, self._context.enabled("surprise")
            )
            lesson.predictions += scored("effect", expected, lesson.outcome)
            shortfall = max(expected.values(), default=0) - expected.get(lesson.outcome, 0)
            lesson.note_chance(1 - shortfall, self._config, self._context)
