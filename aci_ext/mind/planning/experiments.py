"""An experiment, and what it is worth: how much it is likely to teach, for its distance."""

from collections.abc import Mapping
from dataclasses import dataclass

from aci_ext.mind.planning.grounding import Step
from aci_ext.mind.planning.relaxation import Relaxation
from aci_ext.mind.planning.steps import Action
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.atoms import EQUAL, Atom, View
from aci_ext.mind.world_model.skill_rules import SkillRules
from aci_ext.mind.world_model.state import WorldState

PROMISING = 0.5  # the hope at which it looks no further
LONG_SHOT = 0.002  # of less value, only a view that a new skill has never been tried in is kept
_LITTLE_KNOWN = 0.3  # the doubt from which a skill is studied as keenly as a new one
_FEW_SUCCESSES = 4
_TELLING = 0.03  # the worth from which an experiment on a known skill is promising
_REPEATED = 0.3  # for each argument that repeats another, until the usual has failed
_LESSER = 0.05
_COMPARED = 60  # of a new skill's views
_HASTE = 4.0  # by which each step to a new skill's first try lowers its worth
WHETHER = "whether it works, and what it does"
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


def judge(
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
        worths[number] = (worth, hope, WHETHER)
    return worths


def _of_known(
    rules: SkillRules, view: View, chance: float, hope: float, closely: bool
) -> tuple[float, float, str]:
    if (shows := chance * rules.shows(view)) > _TELLING:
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


def is_little_known(rules: SkillRules) -> bool:
    few = rules.preconditions.successes < _FEW_SUCCESSES
    return (
        few
        or bool(rules.finds)
        or rules.ambiguous
        or not rules.has_worked
        or rules.doubt > _LITTLE_KNOWN
    )
