"""With no plan: the nearest experiments that would teach most.

It walks the states that the known rules lead to, the novel ones first, and looks in each for an
action that has not been tried in such a view and may well work.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, islice

from aci_ext.mind.planning import bindings
from aci_ext.mind.planning.grounding import Step, ones
from aci_ext.mind.planning.relaxation import Relaxation
from aci_ext.mind.planning.search import is_fatal, successors
from aci_ext.mind.planning.steps import Action, Constraints
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.atoms import EQUAL, Atom, View
from aci_ext.mind.world_model.learner import Learner
from aci_ext.mind.world_model.lifting import direct_view, view_of
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import WorldState

_NEAR = 12  # states that are always looked at
_CLOSELY = 60  # states in which other things than the arguments are looked at too
PROMISING = 0.5  # the hope at which it looks no further
LONG_SHOT = 0.002  # of less value, only a view that a new skill has never been tried in is kept
_LITTLE_KNOWN = 0.3  # the doubt from which a skill is studied as keenly as a new one
_FEW_SUCCESSES = 4
_TELLING = 0.03  # the worth from which an experiment on a known skill is promising
_REPEATED = 0.3  # for each argument that repeats another, until the usual has failed
_LESSER = 0.05
_COMPARED = 60  # of a new skill's views
_LAST_TRIES = 6  # of one action in an episode, before a skill is taken not to work
_BATCH = 24
_KEPT = 12  # of each skill's experiments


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


class Survey:
    """The views that can be had from one state. It is kept while experiments there keep failing."""

    def __init__(
        self,
        learner: Learner,
        skills: Mapping[str, tuple[str, ...]],
        relaxed: Relaxation,
        here: Site,
        constraints: Constraints,
        searched: Counter[Action],
    ) -> None:
        self._searched = searched
        self._learner, self._skills, self._constraints = learner, skills, constraints
        self.relaxed, self.here = relaxed, here
        self._domains = {
            name: tuple(
                tuple(term for term in here.state.of_type(kind) if term not in constraints.things)
                for kind in types
            )
            for name, types in skills.items()
        }
        self._walk, self._sites = _walk(relaxed, here), list[Site]()
        # By skill, and by whether other things than the arguments are looked at.
        self._tries: dict[tuple[str, bool], dict[View, tuple[Site, Action]]] = {}
        self._noted: Counter[tuple[str, bool]] = Counter()  # sites
        self._judged: dict[tuple[str, bool], tuple[object, list[Experiment]]] = {}

    def design(self, most: int) -> Thinking[list[Experiment]]:
        """The best first."""
        rules = {name: self._learner.of(name, types) for name, types in self._skills.items()}
        keen = [name for name, each in rules.items() if _is_little_known(each)]
        self.relaxed.aim(0, 0, prune=False)
        wanted = max(_NEAR, len(self._sites))
        while True:
            for site in islice(self._walk, max(0, min(wanted, most) - len(self._sites))):
                self._sites.append(site)
                yield self.relaxed.pass_work + 100
            found = yield from self._best(keen, len(self._sites), closely=False)
            last = len(self._sites) < wanted or wanted >= (most if keen else _CLOSELY)
            if found and found[0].hope > PROMISING:
                # The more a skill has failed, the further it looks for a better place to try it.
                failed = rules[found[0].action.skill].preconditions.failed
                if last or wanted >= _NEAR * (1 + failed / 2):
                    return found
            if last:
                break
            wanted *= 2
        found += yield from self._best(list(rules), min(_CLOSELY, len(self._sites)), closely=True)
        return sorted(found, key=lambda each: -each.value) or self._last_resort()

    def _last_resort(self) -> list[Experiment]:
        """A skill that has never worked may be unreliable, or tell apart things that look alike."""
        state, done = self.here.state, self._searched
        actions = [
            Action(skill, args)
            for skill, types in self._skills.items()
            if not (rules := self._learner.of(skill, types)).outcomes
            for args in bindings.bindings(state, self._domains[skill])
            if self._constraints.allows(Action(skill, args), state, rules)
        ]
        return [
            Experiment(self.here, action, LONG_SHOT / 2, 0.0, 0.0, "whether it ever works")
            for action in sorted(actions, key=done.__getitem__)[:1]
            if done[action] < _LAST_TRIES
        ]

    def _best(self, skills: list[str], sites: int, closely: bool) -> Thinking[list[Experiment]]:
        found: list[Experiment] = []
        for skill in skills:
            key, rules = (skill, closely), self._learner.of(skill, self._skills[skill])
            while self._noted[key] < sites:
                yield from self._note(self._sites[self._noted[key]], skill, closely)
                self._noted[key] += 1
            slip, known = self._learner.slip(rules), self._tries.get(key, {})
            basis = (self._noted[key], slip, rules.attempts)
            if key not in self._judged or self._judged[key][0] != basis:
                self._judged[key] = basis, (yield from _judge(rules, slip, known, closely))
            found += self._judged[key][1]
        return sorted(found, key=lambda each: -each.value)

    def _note(self, site: Site, skill: str, closely: bool) -> Thinking[None]:
        """Keep the nearest place at which each view can be had."""
        state, known = site.state, self._tries.setdefault((skill, closely), {})
        choices = bindings.bindings(state, self._domains[skill])
        rules = self._learner.of(skill, self._skills[skill])
        yield bindings.cost(self._domains[skill])
        for args in choices:
            view = view_of(state, args) if closely else direct_view(state, args)
            nearer = view not in known or len(known[view][0].route) > len(site.route)
            action = Action(skill, args)
            spent = rules.finds and action in self._searched and view.direct() in rules.tried_direct
            if nearer and not spent and self._constraints.allows(action, state, rules):
                known[view] = (site, action)
            yield 25 + closely * (20 + 8 * len(state.things))


def _walk(relaxed: Relaxation, here: Site) -> Iterator[Site]:
    """Those with a fact that none before had come first, and then those with a new pair."""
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


def _judge(
    rules: SkillRules, slip: float, known: Mapping[View, tuple[Site, Action]], closely: bool
) -> Thinking[list[Experiment]]:
    belief, views = rules.preconditions.belief(slip, direct=not closely), list(known)
    judged, worths, richness = [], [], list[float]()
    yield 40 * len(rules.preconditions.failures) * (1 + 4 * closely)
    for start in range(0, len(views), _BATCH):
        batch = views[start : start + _BATCH]
        work, chances = belief.cost(batch), belief.judge(batch)
        judged += chances
        if rules.outcomes:
            worths += [
                _of_known(rules, v, *c, closely) for v, c in zip(batch, chances, strict=True)
            ]
        else:
            richness += map(belief.richness, batch)
        yield work + 20 * len(batch)
    worths = worths if rules.outcomes else _of_new(rules, views, judged, richness)
    found = []
    for view, (chance, _), (worth, hope, question) in zip(views, judged, worths, strict=True):
        site, action = known[view]
        value = worth / (1 + len(site.route) / 5)
        new = hope > PROMISING or (closely and view not in rules.preconditions.failures)
        if value > LONG_SHOT or (value and new and not rules.outcomes):
            found.append(Experiment(site, action, value, hope, chance, question))
    return sorted(found, key=lambda each: -each.value)[:_KEPT]


def _of_new(
    rules: SkillRules, views: list[View], judged: list[tuple[float, float]], richness: list[float]
) -> list[tuple[float, float, str]]:
    """A skill that has never worked presumably can, so its views compete among themselves."""
    failures = rules.preconditions.failed
    repeated = _REPEATED ** (1 / (1 + failures / 4))
    odds = [
        chance * rich * repeated ** len({atom[2] for atom in view.atoms if atom[0] == EQUAL})
        for view, (chance, _), rich in zip(views, judged, richness, strict=True)
    ]
    best, eagerness = max(odds, default=1.0) + 1e-300, 1 / (1 + failures / 2)
    worths = [(0.0, 0.0, "")] * len(views)
    fullest: list[frozenset[Atom]] = []
    for number in sorted(range(len(views)), key=lambda n: -odds[n])[:_COMPARED]:
        # A view that another has all of, and more, can only work if that one does, or nearly.
        held = frozenset(atom for atom in views[number].atoms if atom[0] != EQUAL)
        lesser, hope = any(held < other for other in fullest), judged[number][1]
        fullest += [held] * (hope > PROMISING and not lesser)
        worth = eagerness * hope * (odds[number] / best) ** 3 * (_LESSER if lesser else 1.0)
        worths[number] = (worth, hope, "whether it works, and what it does")
    return worths


def _of_known(
    rules: SkillRules, view: View, chance: float, hope: float, closely: bool
) -> tuple[float, float, str]:
    if (shows := chance * rules.finds / rules.preconditions.successes) > _TELLING:
        return 0.2 + 0.3 * shows, hope, "what it shows"
    if closely and view in rules.tried:
        return 0.3 * rules.unforeseeable(view), 0.0, "whether it can turn out otherwise"
    if not closely and view in rules.tried_direct:
        return 0.0, 0.0, ""
    about_effects, about_needs = (
        0.4 * chance * rules.doubt,
        _bearing(rules) * chance * (1 - chance) * hope,
    )
    question = "what it does there" if about_effects > about_needs else "what it really needs"
    return about_effects + about_needs, hope * (about_effects + about_needs > _TELLING), question


def _bearing(rules: SkillRules) -> float:
    """After few successes, much that has always held is mere chance, and may hide the way."""
    return 0.15 + 0.5 / rules.preconditions.successes


def _is_little_known(rules: SkillRules) -> bool:
    few = rules.preconditions.successes < _FEW_SUCCESSES
    return (
        few
        or bool(rules.finds)
        or rules.ambiguous
        or not rules.outcomes
        or rules.doubt > _LITTLE_KNOWN
    )
