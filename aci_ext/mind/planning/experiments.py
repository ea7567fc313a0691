"""With no plan: the nearest experiments that would teach most.

It walks the states that the known rules lead to, the novel ones first, and looks in each for an
action that has not been tried in such a view and may well work.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, islice

from aci_ext.mind.planning import bindings
from aci_ext.mind.planning.grounding import Step, ones
from aci_ext.mind.planning.relaxation import Relaxation
from aci_ext.mind.planning.search import is_fatal, successors
from aci_ext.mind.planning.steps import Action, Constraints, Thinking
from aci_ext.mind.world_model.atoms import EQUAL, View
from aci_ext.mind.world_model.learner import Learner
from aci_ext.mind.world_model.lifting import direct_view, view_of
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import WorldState

_NEAR = 12  # states that are always looked at
_CLOSELY = 60  # states in which other things than the arguments are looked at too
_PROMISING = 0.5  # the hope at which it looks no further
_WORTHLESS = 0.002
_LITTLE_KNOWN = 0.3  # the doubt from which a skill is studied as keenly as a new one
_REPEATED = 0.3  # for each pair of arguments that are one thing
_BATCH = 48


@dataclass(frozen=True)
class Site:
    state: WorldState
    mask: int
    route: tuple[Step, ...]


@dataclass(frozen=True)
class Experiment:
    site: Site
    action: Action
    value: float
    hope: float
    chance: float
    question: str  # completes "to find out ..."


Tries = dict[str, dict[View, tuple[Site, Action]]]  # by skill


def design(
    learner: Learner,
    skills: Mapping[str, tuple[str, ...]],
    relaxed: Relaxation,
    here: Site,
    constraints: Constraints,
    most: int,
) -> Thinking[list[Experiment]]:
    """The best first."""
    rules = {name: learner.of(name, types) for name, types in skills.items()}
    domains = {
        name: tuple(
            tuple(term for term in here.state.of_type(kind) if term not in constraints.things)
            for kind in types
        )
        for name, types in skills.items()
    }
    keen = [name for name in rules if not rules[name].outcomes or rules[name].doubt > _LITTLE_KNOWN]
    walk, sites = _walk(relaxed, here), list[Site]()
    tries: Tries = {name: {} for name in keen}
    found: list[Experiment] = []
    wanted = _NEAR
    while new := list(islice(walk, min(wanted, most) - len(sites))):
        sites += new
        yield len(new) * (relaxed.pass_work + 60)
        for site in new:
            yield from _note(site, tries, domains, constraints, closely=False)
        found = yield from _judge(learner, rules, tries, closely=False)
        if found and found[0].hope > _PROMISING:
            return found
        if not keen and len(sites) >= _CLOSELY:
            break
        wanted *= 3
    tries = {name: {} for name in rules}
    for site in sites[:_CLOSELY] + [each.site for each in found[:3]]:
        yield from _note(site, tries, domains, constraints, closely=True)
    found += yield from _judge(learner, rules, tries, closely=True)
    return sorted(found, key=lambda each: -each.value)


def _walk(relaxed: Relaxation, here: Site) -> Iterator[Site]:
    """Those with a fact that none before had come first, and then those with a new pair."""
    relaxed.aim(0, 0, prune=False)
    task, order = relaxed.task, count()
    queue: list[tuple[int, int, int, Site, Step | None, int]] = [(0, 0, 0, here, None, here.mask)]
    seen, facts = {here.mask}, here.mask
    beside = dict.fromkeys(ones(here.mask), here.mask)
    while queue:
        *_, site, step, mask = heappop(queue)
        ready = relaxed.ready(mask)
        if step is not None:
            if is_fatal(relaxed, mask, ready):
                continue
            site = Site(task.moved(site.state, site.mask, mask), mask, (*site.route, step))
        yield site
        for number, child in successors(relaxed, mask, ready):
            if child not in seen:
                seen.add(child)
                added = ones(child & ~mask)
                pairs = any(child & ~beside.get(fact, 0) for fact in added)
                rank = 0 if child & ~facts else 1 if pairs else 2
                facts |= child
                for fact in ones(child) if pairs else ():
                    beside[fact] = beside.get(fact, 0) | child
                heappush(
                    queue, (rank, len(site.route), next(order), site, task.steps[number], child)
                )


def _note(
    site: Site,
    tries: Tries,
    domains: Mapping[str, tuple[tuple[str, ...], ...]],
    constraints: Constraints,
    closely: bool,
) -> Thinking[None]:
    """Keep the nearest place at which each view can be had."""
    state, views = site.state, dict[object, list[tuple[tuple[str, ...], View]]]()
    for skill, known in tries.items():
        if domains[skill] not in views:
            listed = views[domains[skill]] = []
            choices = bindings.bindings(state, domains[skill])
            yield bindings.cost(domains[skill])
            for args in choices:
                listed.append((args, (view_of if closely else direct_view)(state, args)))
                yield 25 + closely * (10 + 4 * len(state.things))
        for args, view in views[domains[skill]]:
            nearer = view not in known or len(known[view][0].route) > len(site.route)
            if nearer and not constraints.against(Action(skill, args)):
                known[view] = (site, Action(skill, args))


def _judge(
    learner: Learner, rules: Mapping[str, SkillRules], tries: Tries, closely: bool
) -> Thinking[list[Experiment]]:
    found = []
    for skill, known in tries.items():
        own, views, judged = rules[skill], list(known), []
        belief = own.preconditions.belief(learner.slip(own), direct=not closely)
        for start in range(0, len(views), _BATCH):
            work = belief.cost(views[start : start + _BATCH])
            judged += belief.judge(views[start : start + _BATCH])
            yield work + _BATCH
        if own.outcomes:
            worths = [_of_known(own, v, *j, closely) for v, j in zip(views, judged, strict=True)]
            yield 20 * len(views)
        else:
            richness = [belief.richness(view) for view in views]
            worths = _of_new(own, views, judged, richness)
        for view, (chance, _), (worth, hope, question) in zip(views, judged, worths, strict=True):
            site, action = known[view]
            if (value := worth / (1 + len(site.route) / 3)) > _WORTHLESS:
                found.append(Experiment(site, action, value, hope, chance, question))
    return sorted(found, key=lambda each: -each.value)


def _of_new(
    rules: SkillRules, views: list[View], judged: list[tuple[float, float]], richness: list[float]
) -> list[tuple[float, float, str]]:
    """A skill that has never worked presumably can, so its views compete among themselves."""
    odds = [
        chance * rich * _REPEATED ** sum(atom[0] == EQUAL for atom in view.atoms)
        for view, (chance, _), rich in zip(views, judged, richness, strict=True)
    ]
    best = max(odds, default=1.0) + 1e-300
    failures = sum(failure.weight for failure in rules.preconditions.failures.values())
    eagerness = 1 / (1 + failures) ** 0.5
    return [
        (eagerness * hope * (each / best) ** 2, hope, "whether it works, and what it does")
        for each, (_, hope) in zip(odds, judged, strict=True)
    ]


def _of_known(
    rules: SkillRules, view: View, chance: float, hope: float, closely: bool
) -> tuple[float, float, str]:
    if closely and view in rules.tried:
        return 0.3 * rules.unforeseeable(view), 0.0, "whether it can turn out otherwise"
    if not closely and view in rules.tried_direct:
        return 0.0, 0.0, ""
    about_effects, about_needs = 0.4 * chance * rules.doubt, 0.15 * chance * (1 - chance) * hope
    question = "what it does there" if about_effects > about_needs else "what it really needs"
    return about_effects + about_needs, hope * (chance * rules.doubt > 0.1), question
