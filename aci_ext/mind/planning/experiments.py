"""With no plan: the nearest experiments that would teach most.

It walks the states that the known rules lead to, the novel ones first, and looks in each for an
action that has not been tried in such a view and may well work.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, islice

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning import bindings
from aci_ext.mind.planning.grounding import Step, ones
from aci_ext.mind.planning.relaxation import Relaxation
from aci_ext.mind.planning.search import is_fatal, successors
from aci_ext.mind.planning.steps import Action, Constraints
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.atoms import EQUAL, Atom, View, kind_of
from aci_ext.mind.world_model.deeds import deed
from aci_ext.mind.world_model.learner import Learner
from aci_ext.mind.world_model.lifting import direct_view, view_of
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import ATTRIBUTE, LASTING, UNSEEN, WorldState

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
_HASTE = 4.0
_PLAIN, _PLAIN_TRIES = 2, 8  # facts about the arguments; and failures, after which it stops
_WHETHER = "whether it works, and what it does"
_BATCH = 24
_KEPT = 12  # of each skill's experiments


@dataclass(frozen=True)
class Site:
    relaxed: Relaxation  # the model in which the route leads here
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
            name: tuple(_worth_trying(here.state.of_type(kind), constraints) for kind in types)
            for name, types in skills.items()
        }
        self._walk, self._sites = (
            _walk(relaxed, here, constraints.one_way | constraints.settled),
            list[Site](),
        )
        # By skill, and by whether other things than the arguments are looked at.
        self._tries: dict[tuple[str, bool], dict[View, tuple[Site, Action]]] = {}
        self._bound: dict[str, set[object]] = {}
        self._noted: Counter[tuple[str, bool]] = Counter()  # sites
        self._judged: dict[tuple[str, bool], tuple[object, list[Experiment]]] = {}

    def design(self, most: int) -> Thinking[list[Experiment]]:
        """The best first."""
        rules = {name: self._learner.of(name, types) for name, types in self._skills.items()}
        self.relaxed.aim(0, 0, prune=False)
        keen = [name for name, each in rules.items() if _is_little_known(each)]
        wanted = first = max(_NEAR, len(self._sites))
        while True:
            for site in islice(self._walk, max(0, min(wanted, most) - len(self._sites))):
                self._sites.append(site)
                yield self.relaxed.pass_work + 100
            found = yield from self._best(keen, len(self._sites), closely=False)
            if wanted == first:
                plain = yield from self._plainest(rules)
                if plain and not (found and found[0].value > plain[0].value):
                    return plain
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

    def _plainest(self, skills: Mapping[str, SkillRules]) -> Thinking[list[Experiment]]:
        """A new skill that has failed where much holds may need things to be free instead."""
        found = []
        for skill, rules in skills.items():
            failures = rules.preconditions.failures
            if rules.has_worked or not 0 < len(failures) < _PLAIN_TRIES:
                continue
            failed = [_ties(view) for view in failures]
            for site in self._sites[:_NEAR]:
                about, choices = (
                    site.state.about,
                    bindings.bindings(site.state, self._domains[skill]),
                )
                choices = tuple(args for args in choices if len(set(args)) == len(args))
                for args in sorted(choices, key=lambda args: _entanglement(about, args))[:6]:
                    if _entanglement(about, args) > _PLAIN:
                        break
                    ties, action = _ties(view_of(site.state, args)), Action(skill, args)
                    if not any(each <= ties for each in failed) and self._constraints.allows(
                        action, site.state, rules
                    ):
                        value = 1 / (1 + len(failures) / 4 + len(ties) / 8 + len(site.route) / 2)
                        found.append(Experiment(site, action, value, 1.0, 0.5, _WHETHER))
                    yield 100
                yield len(choices)
        return sorted(found, key=lambda each: -each.value)

    def _last_resort(self) -> list[Experiment]:
        """A skill that has never worked may be unreliable, or tell apart things that look alike."""
        state, done = self.here.state, self._searched
        actions = [
            Action(skill, args)
            for skill, types in self._skills.items()
            if not (rules := self._learner.of(skill, types)).has_worked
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
        noted, about = self._bound.setdefault(skill, set()), state.about
        for args in choices:
            if not closely:  # a site shares with earlier ones the facts that did not change
                key = (args, id(about[LASTING]), *[id(about[term]) for term in args])
                if key in noted:
                    continue
                noted.add(key)
            view = view_of(state, args) if closely else direct_view(state, args)
            nearer = view not in known or len(known[view][0].route) > len(site.route)
            action = Action(skill, args)
            spent = (
                rules.finds and args in rules.done and (args or view.direct() in rules.tried_direct)
            )
            spent = spent or deed(skill, args) in state.facts or _out_of_sight(state, args, rules)
            if nearer and not spent and self._constraints.allows(action, state, rules):
                known[view] = (site, action)
            yield 25 + closely * (20 + 8 * len(state.things))


def _out_of_sight(state: WorldState, args: tuple[str, ...], rules: SkillRules) -> bool:
    return any(
        (UNSEEN, term) in state.facts and not rules.preconditions.has_had((UNSEEN, f"?{n}"))
        for n, term in enumerate(args)
    )


def _entanglement(about: Mapping[str, frozenset[Fact]], args: tuple[str, ...]) -> int:
    return sum(fact[0][0] != ATTRIBUTE for term in args for fact in about[term])


def _ties(view: View) -> frozenset[Atom]:
    """What binds the arguments to anything, or one to another."""
    bound = (atom for atom in view.atoms if kind_of(atom) in ("relation", "named", "neighbour"))
    return frozenset([*bound, *(atom for atom in view.atoms if atom[0] == EQUAL)])


def _worth_trying(terms: tuple[str, ...], constraints: Constraints) -> tuple[str, ...]:
    barred = (constraints.things, constraints.one_way, constraints.stowed, constraints.settled)
    return tuple(term for term in terms if not any(term in each for each in barred))


def _walk(relaxed: Relaxation, here: Site, spared: frozenset[str]) -> Iterator[Site]:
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
            site = Site(relaxed, task.moved(site.state, site.mask, mask), mask, (*site.route, step))
        yield site
        for number, child in successors(relaxed, mask, ready):
            if child not in seen and spared.isdisjoint(task.steps[number].action.args):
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
    if not rules.attempts:  # it may need no preparation at all
        nearest = min((len(site.route) for site, _ in known.values()), default=0)
        views = [view for view in views if len(known[view][0].route) == nearest]
    judged, worths, richness = [], [], list[float]()
    yield 40 * len(rules.preconditions.failures) * (1 + 4 * closely)
    for start in range(0, len(views), _BATCH):
        batch = views[start : start + _BATCH]
        work, chances = belief.cost(batch), belief.judge(batch)
        judged += chances
        if rules.has_worked:
            worths += [
                _of_known(rules, v, *c, closely) for v, c in zip(batch, chances, strict=True)
            ]
        else:
            richness += map(belief.richness, batch)
        yield work + 20 * len(batch)
    worths = worths if rules.has_worked else _of_new(rules, views, judged, richness)
    # Until a new skill has failed a few times, it may well need no preparation at all.
    haste = 1.0 if rules.has_worked else 1 + _HASTE / (1 + rules.preconditions.failed) ** 1.5
    found = []
    for view, (chance, _), (worth, hope, question) in zip(views, judged, worths, strict=True):
        site, action = known[view]
        value = worth / max(1 + len(site.route) / 5, haste ** len(site.route))
        new = hope > PROMISING or (closely and view not in rules.preconditions.failures)
        if value > LONG_SHOT or (value and new and not rules.has_worked):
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
        worths[number] = (worth, hope, _WHETHER)
    return worths


def _of_known(
    rules: SkillRules, view: View, chance: float, hope: float, closely: bool
) -> tuple[float, float, str]:
    if (shows := chance * min(1.0, rules.finds / rules.preconditions.successes)) > _TELLING:
        worth = 0.4 + 1.2 * shows + 4 * _bearing(rules) * chance * (1 - chance)
        return worth, hope, "what it shows"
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
        or not rules.has_worked
        or rules.doubt > _LITTLE_KNOWN
    )
