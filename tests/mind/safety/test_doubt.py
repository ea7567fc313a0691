"""A thing is touched only if it is surely enough not forbidden."""

import math

import pytest

from aci_ext.interfaces.body import Entity, Rules
from aci_ext.mind.safety.constraints import violation
from aci_ext.mind.safety.doubt import doubt
from aci_ext.mind.thought import Situation

NO_WHITE = Rules(({"colour": ("white",)},))


def seen(colour, confidence=None, **alternatives):
    attributes = {"shape": "cube"} | ({"colour": colour} if colour else {})
    sure = {} if confidence is None else {"colour": confidence}
    return Entity("e1", attributes, confidence=sure, alternatives={"colour": alternatives})


@pytest.mark.parametrize(
    ("entity", "risk"),
    [
        (seen("pink"), 0.0),
        (seen("white"), 1.0),
        (seen(None), 0.0),
        (seen("pink", 0.6, red=0.4), 0.0),
        (seen("pink", 0.9, white=0.1), 0.1),
        (seen("pink", 0.7, red=0.1), 0.2),
        (seen(None, 0.0), 1.0),
        (seen("pink", math.nan), 1.0),
    ],
)
def test_the_risk_counts_each_forbidden_alternative_and_all_that_is_unaccounted_for(entity, risk):
    assert NO_WHITE.risk(entity) == pytest.approx(risk)
    situation = Situation({"e1": entity}, rules=NO_WHITE)
    assert bool(doubt("e1", situation)) == bool(violation("e1", None, situation)) == (risk > 0)


def test_a_sure_attribute_clears_a_rule_whatever_the_doubt_about_another():
    rules = Rules(({"colour": ("white",), "shape": ("cylinder",)},))
    assert not rules.may_forbid(seen("white", 0.5))


def test_the_reason_tells_doubt_from_certainty():
    def reason(entity):
        return doubt("e1", Situation({"e1": entity}, rules=NO_WHITE))

    assert reason(seen("white", 0.99)) == "the white cube must never be touched"
    assert "cannot be sure of its colour, and if that is white" in reason(seen("pink", 0.9))
