"""Greedy repair: swap the offending step of a plan for the best one that is permitted."""

from collections.abc import Sequence
from dataclasses import replace

from aci_ext.mind.thought import Candidate


def repair(plan: Candidate, siblings: Sequence[Candidate]) -> Candidate | None:
    """The plan with a permitted delivery in place of its own; None if there is none."""
    permitted = [item for item in siblings if item.role == "deliver" and not item.vetoed]
    if plan.then is None or not permitted:
        return None
    old, new = plan.then, max(permitted, key=lambda item: item.score)
    terms = {
        name: plan.terms.get(name, 0.0) - old.terms.get(name, 0.0) + new.terms.get(name, 0.0)
        for name in {**plan.terms, **new.terms}
    }
    return replace(plan, then=new, terms=terms, origin="repair", vetoed="", evidence=new.evidence)
