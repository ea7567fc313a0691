"""A plan in words, step by step; or why there is none."""

from collections.abc import Sequence

from aci_ext.interfaces.body import Fact
from aci_ext.mind.planning.grounding import Grounded, Step
from aci_ext.mind.planning.queries import substituted, unify
from aci_ext.mind.planning.search import Target
from aci_ext.mind.planning.steps import Action, Condition
from aci_ext.mind.thought import PlanStep
from aci_ext.mind.wording import name_of
from aci_ext.mind.world_model.atoms import DERIVED
from aci_ext.mind.world_model.lifting import view_of
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.operators import Operator
from aci_ext.mind.world_model.phrasing import letters, listed, literal_text
from aci_ext.mind.world_model.state import ENTITY, WorldState

DONE: Fact = ("!done",)  # what an ordered action adds, so that doing it can be a goal
_DEPTH = 4  # of a chain of reasons


def action_text(action: Action, state: WorldState) -> str:
    """Such as "stack(a, b)", in the form of the rules, and then what any such id stands for."""
    names = {term: name_of(state.attributes(term)) for term in action.args if term[0] == ENTITY}
    meanings = [f"{term[1:]} is the {name}" for term, name in names.items() if name != "object"]
    call = action.skill + f"({', '.join(term[1:] for term in action.args)})" * bool(action.args)
    return f"{call}, where {listed(meanings)}" if meanings else call


def stated(world: WorldModel, action: Action, state: WorldState, purpose: str) -> PlanStep:
    rules = world.rules_of(action.skill)
    rule, evidence = world.citations.of_step(action.skill, rules, view_of(state, action.args))
    return PlanStep(action_text(action, state), purpose, rule, evidence)


def purpose_of(plan: Sequence[Step], state: int, target: Target, task: Grounded) -> tuple[str, int]:
    """What the first step brings about, and how many steps later that is used; 0 for the goal."""
    after = plan[0].after(state)
    made, unmade = after & ~state, state & ~after
    if made & task.mask([DONE]):
        return "", 0
    for distance, step in enumerate(plan[1:], start=1):
        needs = step.needs | sum({c for c, _, _ in step.sides if c & made == c})
        shuns = step.shuns | sum(set(step.blocks)) if len(step.blocks) == 1 else step.shuns
        if made & needs or unmade & shuns:
            return _facts(task, made & needs, unmade & shuns), distance
        made, unmade = made & step.after(after), unmade & ~step.after(after)
        after = step.after(after)
    return _facts(task, made & target.wanted, unmade & target.unwanted) or _facts(
        task, made, unmade
    ), 0


def obstacle(goal: Condition, task: Grounded, operators: Sequence[Operator]) -> tuple[str, str]:
    """Words that complete "I cannot, because ...", and the skill whose rule they rest on."""
    if goal.sought:
        return f"I have not found {goal.sought}", ""
    reached = task.origin.facts | task.bits.keys()
    for fact in sorted(goal.wanted - reached):
        return _lacking(fact, reached, operators, _DEPTH)
    deletable = 0
    for step in task.steps:
        deletable |= step.deletes | sum({deletes for _, _, deletes in step.sides})
    for fact in sorted(goal.unwanted & task.origin.facts):
        if not task.mask([fact]) & deletable:
            return f"I know no way to bring it about that {literal_text((fact, False))}", ""
    return "no sequence of the steps that I know meets all of the goal at once", ""


def _lacking(
    fact: Fact, reached: frozenset[Fact], operators: Sequence[Operator], depth: int
) -> tuple[str, str]:
    wanted = literal_text((fact, True))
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
                    further = _lacking(need, reached, operators, depth - 1)[0] if whole else ""
                    further = further or "I know no way to bring that about"
                    return (
                        f"{text} {literal_text((atom, True), names)}; and {further}",
                        operator.skill,
                    )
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


def _facts(task: Grounded, true: int, false: int) -> str:
    literals = [(fact, True) for fact in task.listed(true)] + [
        (f, False) for f in task.listed(false)
    ]
    return listed(map(literal_text, literals[:3]))
