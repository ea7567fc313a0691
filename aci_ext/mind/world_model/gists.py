"""The gist of a context's rules: the one test that sorts its things nearly as well as all of them.

It goes by where things were accepted, not by the evidence for a rule. Once a rule is followed
nearly all is accepted, so the evidence barely tells a good rule from none.
"""

from typing import cast

import numpy as np

from aci_ext.mind.world_model.choices import OneIsRight, Patterns, Verdict
from aci_ext.mind.world_model.eras import Era
from aci_ext.mind.world_model.hypotheses import CONSTANT, Gist, Hypothesis
from aci_ext.mind.world_model.standing import is_standing

_CASES, _SHARE = 1.5, 0.04  # of the acceptances: what one more cell must account for, at least


def gist_of(era: Era[OneIsRight], patterns: Patterns) -> Gist:
    if era.gist is None:
        era.gist = _distil(era, patterns)
    return era.gist


def _distil(era: Era[OneIsRight], patterns: Patterns) -> Gist:
    best, cases = era.best.hypothesis, era.cases
    ranks = (atom for atom in cases.holders if atom[:-1] in best.splits and is_standing(atom[0]))
    splits = (Hypothesis((), (family,)) for family in best.splits)
    guards = (Hypothesis((((atom, True),),)) for atom in (*best.atoms, *ranks))
    forms = [CONSTANT, *splits, *guards, best]

    verdicts = cast(list[Verdict], list(cases.labels))
    accepted = np.array([accepted for _, accepted in verdicts])
    counts = cases.count(forms)
    table = np.zeros((len(counts.owner), len(verdicts)))
    table[counts.cell, counts.label] = counts.weight
    borne_out = (table * accepted) @ patterns.hits([option for option, _ in verdicts])
    price = max(_CASES, _SHARE * float(table[0] @ accepted))
    worths = np.bincount(counts.owner, borne_out.max(axis=1) - price)
    chosen = int(np.round(worths, 9).argmax())

    places = borne_out[(counts.owner == chosen) & ~counts.mixed].argmax(axis=1).tolist()
    telling = 1 < len(places) <= len(patterns.places)
    return Gist(forms[chosen], len(set(places)) == len(places) if telling else None)
