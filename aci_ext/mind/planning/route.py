"""A plan that is being followed: to the goal, or to the place of an experiment."""

from dataclasses import dataclass, field, replace

from aci_ext.mind.planning import explaining
from aci_ext.mind.planning.experiments import Experiment
from aci_ext.mind.planning.grounding import Step
from aci_ext.mind.planning.relaxation import Relaxation
from aci_ext.mind.planning.search import Target, reaches
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.thought import PlanStep
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.state import WorldState

SPELT_OUT = 12  # steps; the rest are only counted


@dataclass
class Route:
    relaxed: Relaxation
    steps: list[Step]  # those that are left
    target: Target
    mask: int  # the state before them
    stance: Stance
    experiment: Experiment | None = None  # which follows them
    obstacle: str = ""
    repeating: bool = False  # the first step has been tried, and nothing came of it
    _begun: bool = False
    # For the first steps: each in words, what it brings about, and how much later that is used.
    _words: list[tuple[PlanStep, str, int]] = field(default_factory=list)

    @classmethod
    def to_experiment(cls, experiment: Experiment, state: WorldState, obstacle: str) -> "Route":
        site, task = experiment.site, experiment.site.relaxed.task
        target, mask = (
            Target(site.mask, (1 << len(task.facts)) - 1 & ~site.mask),
            task.encode(state),
        )
        assert mask is not None
        steps = list(site.route)
        return cls(site.relaxed, steps, target, mask, Stance.CAUTIOUS, experiment, obstacle)

    @property
    def actions(self) -> list[Action]:
        last = [self.experiment.action] if self.experiment else []
        return [step.action for step in self.steps] + last

    def begin_step(self) -> None:
        self._begun = True

    def resume(self, state: WorldState, failed: bool) -> bool:
        """Take up the plan from that state; False if what is left of it no longer leads there."""
        mask, begun, self._begun = self.relaxed.task.encode(state), self._begun, False
        if mask is None or (begun and not self.steps and not (failed and mask == self.mask)):
            return False
        self.repeating = begun and mask == self.mask
        if begun and not self.repeating:
            expected = self.steps[0].after(self.mask)
            del self.steps[0], self._words[:1]
            while (
                mask != expected and self.steps[1:] and reaches(self.steps[1:], mask, self.target)
            ):
                del self.steps[0], self._words[:]  # luck has done it already
        self.mask = mask
        return bool(self.actions) and reaches(self.steps, mask, self.target)

    def chance(self, world: WorldModel, state: WorldState) -> Thinking[float]:
        """That of its weakest step among the first: steps mostly share their doubts."""
        task, mask, chance = self.relaxed.task, self.mask, 1.0
        if site := self.experiment and self.experiment.site:
            chance = world.chance(self.actions[-1].skill, site.state, self.actions[-1].args)
        for step in self.steps[:SPELT_OUT]:
            made = task.listed(step.after(mask) & ~mask)
            chance = min(chance, world.chance(step.action.skill, state, step.action.args, made))
            state, mask = task.moved(state, mask, step.after(mask)), step.after(mask)
            yield 1000
        return chance

    def in_words(self, world: WorldModel, state: WorldState) -> Thinking[tuple[PlanStep, ...]]:
        task, mask = self.relaxed.task, self.mask
        for number, step in enumerate(self.steps[:SPELT_OUT]):
            if number in (0, len(self._words)):  # the next step's rule is quoted as it now stands
                words = explaining.stated(world, step.action, state, "")
                made = explaining.purpose_of(
                    self.steps[number:], mask, self.target, task, world.worded
                )
                self._words[number : number + 1] = [(words, *made)]
                yield 400 + 4 * len(state.things) + len(self.steps)
            state, mask = task.moved(state, mask, step.after(mask)), step.after(mask)
        plan = [
            replace(words, purpose=self._purpose(number, made, distance))
            for number, (words, made, distance) in enumerate(self._words, start=1)
        ]
        if more := len(self.actions) - SPELT_OUT if len(self.steps) > SPELT_OUT else 0:
            end = "to reach an experiment" if self.experiment else "to reach the goal"
            plan.append(PlanStep(f"take {more} more step{'s' * (more > 1)}", end))
        elif self.experiment:
            purpose = f"to find out {self.experiment.question}"
            plan.append(explaining.stated(world, self.experiment.action, state, purpose))
        return tuple(plan)

    def _purpose(self, number: int, made: str, distance: int) -> str:
        if not made:
            return "because I was told to"
        user = "my experiment" if self.experiment else "the goal"
        return f"so that {made}, which {f'step {number + distance}' if distance else user} needs"
