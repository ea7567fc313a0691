"""A plan in words, step by step; or why there is none."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning.grounding import Grounded, Step
from aci_ext.mind.planning.queries import substituted, unify
from aci_ext.mind.planning.search import Target
from aci_ext.mind.planning.steps import Action, Condition
from aci_ext.mind.thought import PlanStep
from aci_ext.mind.wording import OUTWARD, name_of, spoken
from aci_ext.mind.world_model.atoms import DERIVED, Literal
from aci_ext.mind.world_model.deeds import DID, is_deed
from aci_ext.mind.world_model.lifting import Args, view_of
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.phrasing import letters, listed, literal_text
from aci_ext.mind.world_model.state import ENTITY, NAME, UNSEEN, WorldState, plain

DONE: Fact = ("!done",)  # what an ordered action adds, so that doing it can be a goal
_MANY = 40  # things, among which any may have a double
_DEPTH = 4  # of a chain of reasons


def action_text(action: Action, state: WorldState) -> str:
    """Such as "put the red cube on the blue cube"; or "stack(a, b)", of things with only ids."""
    verb, *rest = spoken(action.skill).split() or [""]
    names = _names(action.args, state)
    if names and len(names) <= 1 + bool(rest) and verb.isalpha():
        return " ".join([verb, names[0], *rest, *names[1:]])
    terms = names or [term[1:] for term in action.args]
    return action.skill + f"({', '.join(terms)})" * bool(terms)


def fact_words(literal: Literal, state: WorldState, worded: Collection[str]) -> str:
    """Such as "the red cube is on the blue cube", if the fact's name is among the `worded`."""
    fact, holds = literal
    names = _names(fact[1:], state)
    if names and is_deed(fact):
        action = Action(fact[0].removeprefix(DID), fact[1:])
        return f"I have {'not ' * (not holds)}done '{action_text(action, state)}'"
    if names and fact[0] in (*worded, UNSEEN):
        relation = spoken(plain(fact[0])) if fact[0] != UNSEEN else "out of sight"
        return " ".join([names[0], "is" if holds else "is not", relation, *names[1:]])
    return literal_text(literal)


def _names(terms: Args, state: WorldState) -> list[str]:
    """Empty unless each is a place, or can be described. Things that look alike keep their ids."""
    looks = (
        {t: _look(t, state) for t in state.things if t[0] == ENTITY}
        if len(state.things) < _MANY
        else {}
    )
    names = []
    for term in terms:
        if term[0] == NAME and term in state.things:
            names.append("the " * (not term[-1].isdigit()) + spoken(term[1:]))
        elif look := _look(term, state) if term[0] == ENTITY else "":
            alike = not looks or list(looks.values()).count(look) > 1
            names.append(f"the {look}{f' ({term[1:]})' * alike}")
        else:
            return []
    return names


def _look(term: str, state: WorldState) -> str:
    """What a passer-by could tell of it, if anything; or else all its qualities."""
    attributes = qualities(state.attributes(term))
    outward = {name: value for name, value in attributes.items() if name in OUTWARD}
    return name_of(outward or attributes) if attributes else ""


def stated(world: WorldModel, action: Action, state: WorldState, purpose: str) -> PlanStep:
    rules = world.rules_of(action.skill)
    rule, evidence = world.citations.of_step(action.skill, rules, view_of(state, action.args))
    return PlanStep(action_text(action, state), purpose, rule, evidence)


def purpose_of(
    plan: Sequence[Step], state: int, target: Target, task: Grounded, worded: Collection[str]
) -> tuple[str, int]:
    """What the first step brings about, and how many steps later that is used; 0 for the goal."""
    after, facts = plan[0].after(state), partial(_facts, task, worded)
    made, unmade = after & ~state, state & ~after
    if made & task.mask([DONE]):
        return "", 0
    for distance, step in enumerate(plan[1:], start=1):
        needs = step.needs | sum({c for c, _, _ in step.sides if c & made == c})
        shuns = step.shuns | sum(set(step.blocks)) if len(step.blocks) == 1 else step.shuns
        if made & needs or unmade & shuns:
            return facts(made & needs, unmade & shuns), distance
        made, unmade = made & step.after(after), unmade & ~step.after(after)
        after = step.after(after)
    return facts(made & target.wanted, unmade & target.unwanted) or facts(made, unmade), 0


def obstacle(
    goal: Condition, task: Grounded, operators: Sequence[Operator], worded: Collection[str]
) -> tuple[str, str]:
    """Words that complete "I cannot, because ...", and the skill whose rule they rest on."""
    if goal.sought:
        return f"I have not found {goal.sought}", ""
    words = partial(fact_words, state=task.origin, worded=worded)
    reached = task.origin.facts | task.bits.keys()
    for fact in sorted(goal.wanted - reached):
        return _lacking(fact, reached, operators, words, _DEPTH)
    deletable = 0
    for step in task.steps:
        deletable |= step.deletes | sum({deletes for _, _, deletes in step.sides})
    for fact in sorted(goal.unwanted & task.origin.facts):
        if not task.mask([fact]) & deletable:
            return f"I know no way to bring it about that {words((fact, False))}", ""
    return "no sequence of the steps that I know meets all of the goal at once", ""


def _lacking(
    fact: Fact,
    reached: frozenset[Fact],
    operators: Sequence[Operator],
    words: Callable[[Literal], str],
    depth: int,
) -> tuple[str, str]:
    wanted = words((fact, True))
    for operator in operators:
        ways = (unify(atom, fact, {}, {}) for atom in operator.effects.adds if atom[0] == fact[0])
        for binding in (way for way in ways if way is not None):
            text = f"to bring it about that {wanted} I would do {operator.skill}, which needs"
            names = [binding.get(f"?{n}", " something")[1:] for n in range(len(operator.types))]
            for atom, holds in operator.needs:
                need = substituted(atom, binding) if holds and atom[0] not in DERIVED else None
                if need and not any(
                    f[0] == need[0] and unify(need, f, {}, {}) is not None for f in reached
                ):
                    whole = depth and all(term[0] != "?" for term in need[1:])
                    further = (
                        _lacking(need, reached, operators, words, depth - 1)[0] if whole else ""
                    )
                    further = further or "I know no way to bring that about"
                    unmet = words((need, True)) if whole else literal_text((atom, True), names)
                    return f"{text} {unmet}; and {further}", operator.skill
            needs = listed(literal_text(literal, names) for literal in operator.needs)
            return (
                f"{text} {needs or 'things that are not here'}; and I cannot have all of that",
                operator.skill,
            )
    for operator in operators:
        for side in (side for side in operator.effects.sides if side.atom == fact and side.becomes):
            names = letters(len(operator.types))
            needs = listed(literal_text((atom, True), names) for atom in side.selector)
            way = f"{operator.skill}({', '.join(names)}){f' while {needs}' * bool(needs)}"
            text = f"to bring it about that {wanted} I would do {way}; and I cannot have that"
            return text, operator.skill
    return f"I know no way to bring it about that {wanted}", ""


def _facts(task: Grounded, worded: Collection[str], true: int, false: int) -> str:
    literals = [(fact, True) for fact in task.listed(true)] + [
        (f, False) for f in task.listed(false)
    ]
    return listed(fact_words(literal, task.origin, worded) for literal in literals[:3])
