"""Stage 7: record the winner, and which terms made it win."""

from collections.abc import Mapping, Sequence

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.context import Context
from aci_ext.mind.cycle.scoring import weighted_terms
from aci_ext.mind.planning.steps import Advice
from aci_ext.mind.thought import Candidate, Decision, Option

_MINOR = 0.1  # a lead below this share of the largest is not named
_SHOWN = 0.005  # nor is one that would read as 0.00


def record_decision(
    winner: Candidate,
    candidates: Sequence[Candidate],
    attributes: Attributes,
    weights: Mapping[str, float],
    context: Context,
    advice: Advice,
) -> Decision:
    others = sorted((c for c in candidates if c is not winner), key=lambda c: -c.score)
    ranked = [winner, *others]
    options = tuple(_option(candidate, weights) for candidate in ranked)
    # A delivery is explained against the other places, not against testing the thing first.
    rivals = [n for n, c in enumerate(ranked) if n and c.task == winner.task and not c.vetoed]
    alike = (n for n in rivals if ranked[n].role == winner.role == "deliver")
    rival = next(alike, rivals[0] if rivals else None)
    leads = {} if rival is None else _leads(options[0].terms, options[rival].terms)
    if rival is None:
        vetoes = [c.vetoed for c in others if c.task == winner.task]
        why = f"nothing else was permitted: {vetoes[0]}" if vetoes else "nothing else was on offer"
    elif not leads:
        why = f"it tied with '{options[rival].text}', and the draw fell on it"
    elif (margin := winner.score - options[rival].score) < _SHOWN:
        why = f"it all but tied with '{options[rival].text}'"
    else:
        named = ", ".join(f"{name} {lead:+.2f}" for name, lead in leads.items() if lead >= _SHOWN)
        why = f"it beat '{options[rival].text}' by {margin:.2f}" + f" ({named})" * bool(named)
    return Decision(
        id=f"d{context.life_episode}.{context.tick}",
        life_episode=context.life_episode,
        time=context.time,
        goal=winner.task.goal if winner.task else "",
        attributes=dict(attributes),
        place=winner.place,
        options=options,
        rival=rival,
        deciding_terms=tuple(leads),
        why=why,
        plan=winner.plan,
        obstacle=advice.obstacle,
        obstacle_evidence=advice.evidence,
    )


def _leads(ours: Mapping[str, float], theirs: Mapping[str, float]) -> dict[str, float]:
    leads = {name: ours.get(name, 0.0) - theirs.get(name, 0.0) for name in {**ours, **theirs}}
    least = max(_MINOR * max(leads.values(), default=0.0), 1e-9)
    return dict(sorted(((n, v) for n, v in leads.items() if v > least), key=lambda x: -x[1]))


def _option(candidate: Candidate, weights: Mapping[str, float]) -> Option:
    return Option(
        text=candidate.text,
        role=candidate.role,
        origin=candidate.origin,
        score=candidate.score,
        terms=weighted_terms(candidate, weights),
        evidence=tuple(dict.fromkeys(candidate.evidence)),
        vetoed=candidate.vetoed,
        detail={
            "entity": candidate.entity,
            "place": candidate.place,
            "p_success": candidate.p_success,
            "p_accepted": candidate.p_accepted,
            "plan": [step.text for step in candidate.plan[1:]],
            **({"skill": candidate.skill, "args": candidate.args} if candidate.typed else {}),
        },
    )
