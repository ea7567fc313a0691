"""Writes a finished action into the chronicle."""

from aci_ext.interfaces.body import Effect, Fact
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.perceive import Action
from aci_ext.mind.language.chronicle import Act, Change, Chronicle
from aci_ext.mind.thought import Situation, Thought
from aci_ext.mind.world_model.state import ENTITY, IN, WorldState, is_given, plain

_VERBS = {Effect.RELOCATE: "move", Effect.PROBE: "lift"}


def write(
    chronicle: Chronicle,
    context: Context,
    action: Action,
    worked: bool,
    thought: Thought,
    now: Situation,
) -> None:
    step, before = action.candidate, action.before or WorldState({})
    verb = _VERBS.get(context.skill(action.intent.skill).effect, action.intent.skill)
    place = step.place or next((name for name in step.args if name in now.places), "")
    verdict = {True: "accepted", False: "rejected", None: "done"}[action.accepted]
    act = Act(
        verb,
        text="" if verb in _VERBS.values() else step.text,
        place=place,
        result=verdict if worked else "failed",
        memory="".join(thought.evidence[:1]),
    )
    chronicle.add(act, step.entity, {**action.attributes, **action.findings})
    if worked:
        was = frozenset(_as_given(fact) for fact in before.facts if is_given(fact))
        own = before.about.get(f"{ENTITY}{step.entity}", ())
        origin = next((fact[2][1:] for fact in own if fact[0] == IN), None)
        chronicle.change = Change(step.entity, origin, now.facts - was, was - now.facts)


def _as_given(fact: Fact) -> Fact:
    return (plain(fact[0]), *(term[1:] for term in fact[1:]))
