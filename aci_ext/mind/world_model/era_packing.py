"""Eras as JSON. A context that several accounts have stored is written once."""

from collections.abc import Sequence
from typing import Any

from aci_ext.mind.context import State
from aci_ext.mind.thinking import finish
from aci_ext.mind.world_model.contexts import Branching
from aci_ext.mind.world_model.eras import Era, P, Stay
from aci_ext.mind.world_model.hypotheses import CONSTANT, Bias, Hypothesis, canonical
from aci_ext.mind.world_model.packing import Packer, Unpacker, frozen


def pack_eras(eras: Sequence[Era[P]], packer: Packer) -> State:
    stored = list(dict.fromkeys(each for era in eras for each in era.library.values()))

    def packed(era: Era[P]) -> State:
        return {
            "weight": era.weight,
            "boosts": era.bias.boosts,
            "forms": list(era.bias.forms.items()),
            "relations": era.bias.relations,
            "trust": era.bias.trust,
            "apart": era.bias.apart,
            "searched": era.searched,
            "doubtful": era.doubtful,
            "rivals": era.hypotheses,
            "cases": [[packer.view(view), k, w] for view, k, w in era.cases.items()],
            "stays": era.stays,
            "library": [stored.index(each) for each in era.library.values()],
            "echoes": list(era.echoes.items()),
        }

    return {"eras": list(map(packed, eras)), "stored": list(map(packed, stored))}


def unpack_eras(state: State, unpacker: Unpacker, branching: Branching[P]) -> list[Era[P]]:
    def unpacked(saved: State, number: int, stored: Sequence[Era[P]]) -> Era[P]:
        cases = [(unpacker.view(view), frozen(k), float(w)) for view, k, w in saved["cases"]]
        forms = {_hypothesis(form): float(weight) for form, weight in saved.get("forms", ())}
        trust, apart = tuple(saved.get("trust", ())), float(saved.get("apart", 0.0))
        bias = Bias(dict(saved["boosts"]), forms, dict(saved.get("relations", {})), trust, apart)
        era = branching.era(cases, bias, list(map(_hypothesis, saved["rivals"])) or [CONSTANT])
        era.weight, era.searched = float(saved["weight"]), float(saved["searched"])
        era.doubtful = bool(saved["doubtful"])
        era.stays = tuple(Stay(*stay) for stay in saved.get("stays", [[number]]))
        era.library = {stored[n].context: stored[n] for n in saved.get("library", ())}
        era.echoes = {int(context): float(odds) for context, odds in saved.get("echoes", ())}
        if not saved["rivals"]:
            finish(era.search())
        return era

    stored = [unpacked(saved, 0, ()) for saved in state.get("stored", ())]
    if not state["eras"]:
        raise ValueError("rules with no era")
    return [unpacked(saved, number, stored) for number, saved in enumerate(state["eras"])]


def _hypothesis(saved: Any) -> Hypothesis:
    return canonical(Hypothesis(*frozen(saved)))
