"""Finding where experiments can be made.

It walks the states that the known rules lead to, the novel ones first, and looks in each for an
action that has not been tried in such a view and may well work.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count, islice

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning import bindings
from aci_ext.mind.planning.experiments import (
    LONG_SHOT,
    PROMISING,
    WHETHER,
    Experiment,
    Site,
    is_little_known,
    judge,
)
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
_LAST_TRIES = 6  # of one action in an episode, before a skill is taken not to work
_REFUTED = 0.3  # of the chance that it was given
_PLAIN, _PLAIN_TRIES = 2, 8  # facts about the arguments; and failures, after which it stops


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
            walk(relaxed, here, constraints.one_way | constraints.settled),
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
        keen = [name for name, each in rules.items() if is_little_known(each)]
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
                        found.append(Experiment(site, action, value, 1.0, 0.5, WHETHER))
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
                judged = yield from judge(rules, slip, known, closely)
                self._judged[key] = basis, [e for e in judged if not _is_refuted(e, rules, slip)]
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
            spent = spent or deed(skill, args) in state.facts or out_of_sight(state, args, rules)
            if nearer and not spent and self._constraints.allows(action, state, rules):
                known[view] = (site, action)
            yield 25 + closely * (20 + 8 * len(state.things))


def _is_refuted(experiment: Experiment, rules: SkillRules, slip: float) -> bool:
    """It has failed just so, for a cause that a look at its arguments alone does not show."""
    failures = rules.success.failures
    if not (rules.has_worked and failures):
        return False
    view = view_of(experiment.site.state, experiment.action.args)
    return view in failures and rules.chances([view], slip)[0][0] < _REFUTED * experiment.chance


def out_of_sight(state: WorldState, args: tuple[str, ...], rules: SkillRules) -> bool:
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
    among = terms if constraints.among is None else constraints.among
    return tuple(t for t in terms if t in among and not any(t in each for each in barred))


def walk(relaxed: Relaxation, here: Site, spared: frozenset[str]) -> Iterator[Site]:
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
