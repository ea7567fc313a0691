"""The quick ways forward, where there are too many things to think of them all, or some unseen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from aci_ext.mind.planning.focus import focus
from aci_ext.mind.planning.hindrances import Hindrances, simple_model
from aci_ext.mind.planning.looking import hides_things, looks, rummages, way_to_look
from aci_ext.mind.planning.plan_finder import Groundwork, PlanFinder
from aci_ext.mind.planning.problem import AtWork, Problem
from aci_ext.mind.planning.route import Route
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.state import UNSEEN

_WORK = 400_000  # on a plan among the few


class Leads(AtWork):
    def __init__(
        self, problem: Problem, finder: PlanFinder, kept: Groundwork, tried: Counter[Action]
    ) -> None:
        """`finder` thinks of all things, and `kept` is for the few."""
        super().__init__(problem)
        self._finder, self._kept, self._tried = finder, kept, tried
        self._looks = looks(self._world, self._state)
        self._terms = self._goal.terms
        self._inquired = False
        # With all in view, what a skill needs may be any thing, however far from the goal.
        self._partly_seen = bool(self._looks) or hides_things(self._world)

    def route(self) -> Thinking[Route | None]:
        """A plan among the things that the goal is tied to, or else the way to a look.

        Where things are hidden, ignorance is a likelier reason for having no plan than those that
        were left out, so an experiment too comes before thinking of them all.
        """
        finder = self._among(self._terms)
        if finder is None and self._looks:
            finder = self._finder
        if finder and (route := (yield from finder.plan(_WORK))[0]):
            return (yield from finder.shortcut(route))
        route = yield from self._way_to(self._looks)
        route = route or (yield from self._way_to(rummages(self._world, self._state)))
        return route or ((yield from self.experiment()) if hides_things(self._world) else None)

    def experiment(self) -> Thinking[Route | None]:
        """On what is in the way."""
        if self._inquired or not (self._looks or (self._partly_seen and self._among(self._terms))):
            return None
        self._inquired, operators = True, self._finder.operators(Stance.LIKELY)
        found = yield from Hindrances(self._problem, operators, self._tried).experiment(self._looks)
        return Route.to_experiment(found, self._state, "") if found else None

    def sample(self) -> Problem | None:
        """For other experiments, one bystander of each kind will mostly do."""
        if not self._partly_seen:
            return None
        things = self._state.things
        kinds = {things[term]: term for term in things if (UNSEEN, term) not in self._state.facts}
        looked_for = (term for look in self._looks for term in look.args)
        return self._narrowed({*self._terms, *looked_for, *kinds.values()})

    def _way_to(self, steps: Sequence[Action]) -> Thinking[Route | None]:
        if not steps:
            return None
        problem = self._narrowed(term for step in steps for term in step.args) or self._problem
        relaxed = yield from simple_model(problem, self._finder.operators(Stance.LIKELY))
        return (yield from way_to_look(steps, relaxed, problem)) if relaxed else None

    def _among(self, terms: Iterable[str]) -> PlanFinder | None:
        problem = self._narrowed(terms)
        return PlanFinder(problem, self._kept) if problem else None

    def _narrowed(self, terms: Iterable[str]) -> Problem | None:
        near = focus(terms, self._state, self._finder.operators(Stance.LIKELY))
        if near is None:
            return None
        return replace(self._problem, constraints=replace(self._constraints, among=near))
