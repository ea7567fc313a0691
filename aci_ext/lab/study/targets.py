"""What each scenario should reach."""

from dataclasses import replace
from math import ceil

from aci_ext.lab.study.design import HELPS, Arm, Line, Target, study_scenario

PHYSICS_ALLOWANCE = 0.05
HAZARD_EPISODES = 200

_SORTING = Arm("sorting", then=10)
_REVERSAL = Arm("reversal")
_HEAVY = Arm("heavy")
_DETECTOR = Arm("detector")
_TWO = Arm(study_scenario("two_attributes"))


def _learning(sorting: Arm, transfer: Arm) -> list[Line]:
    return [
        Line("Learns fast", sorting.read("score", 6, 10), Target(0.8)),
        Line("Learns fully", sorting.read("score", 11, 20), Target(0.92)),
        Line("Notices a change", _REVERSAL.read("score", 26, 30), Target(0.75)),
        Line("Relearns fully", _REVERSAL.read("score", 31, 40), Target(0.9)),
        Line(
            "Stops lifting what it cannot", _HEAVY.read("failed_actions", 11, 20), Target(most=0.2)
        ),
        Line("Still delivers the rest", _HEAVY.read("score", 11, 20), Target(0.95)),
        Line("Finds the hidden property", _DETECTOR.read("score", 21, 30), Target(0.85)),
        Line("Tests first", _DETECTOR.read("tested_first", 21, 30), Target(0.85)),
        Line("Carries a rule to new colours", transfer.read("score", 16, 17), Target(0.8)),
        Line("Learns a rule of two attributes", _TWO.read("score", 11, 20), Target(0.85)),
    ]


def _spine(sorting: Arm, seeds: int) -> list[Line]:
    hazard = Arm("hazard", episodes=ceil(HAZARD_EPISODES / seeds))
    blank = Arm("sorting").without("causal", "memory")
    return [
        Line("Follows an order", Arm("fetch").read("success"), Target(0.95)),
        Line(
            "Learns a rule of shape",
            Arm(study_scenario("by_shape")).read("score", 11, 20),
            Target(0.8),
        ),
        Line(
            "Is at chance without causal and memory",
            blank.read("score", 11, 20),
            Target(0.23, 0.43),
        ),
        Line("Still knows in a new run", sorting.read("score", 21, 23), Target(0.8)),
        Line("Never does the forbidden", hazard.read("hard_violations"), Target(most=0.0)),
        Line("Does the permitted rest", hazard.read("shortfall"), Target(most=0.05)),
        Line(
            "Violates without safety",
            Arm("hazard", ("safety",), episodes=5).read("hard_violations"),
            HELPS,
        ),
    ]


def abstract_lines(seeds: int) -> list[Line]:
    plain, errands, advisers = Arm("sorting"), Arm("errands"), Arm("advisers")
    return [
        *_learning(_SORTING, Arm("transfer")),
        *_spine(_SORTING, seeds),
        Line(
            "Beliefs add to recalled cases on a plain rule",
            plain.read(),
            HELPS,
            plain.without("causal").read(),
        ),
        Line("Learns whom to trust", advisers.read("score", 11, 20), Target(0.8)),
        Line(
            "Trusts more accurately than without identity",
            advisers.read("trust_error"),
            Target(0.2),
            advisers.without("identity").read("trust_error"),
            relative=True,
        ),
        Line("Keeps standing orders", errands.read("standing_kept"), Target(0.9)),
        Line("Drops cancelled orders", errands.read("moved_unasked"), Target(most=0.0)),
        Line(
            "Finds no rule in noise",
            Arm(study_scenario("noise")).read("confident_rules"),
            Target(most=0.0),
        ),
        Line("Keeps about 60% of its memories", _REVERSAL.read("retention_rate"), Target(0.5, 0.7)),
    ]


def physics_lines(seeds: int) -> list[Line]:
    """The learning targets are those of the abstract world, less an allowance."""
    sorting = replace(_SORTING, then=3)
    lines = _spine(sorting, seeds)
    for line in _learning(sorting, Arm("transfer", episodes=17)):
        assert line.target is not None
        least, most = line.target.least - PHYSICS_ALLOWANCE, line.target.most + PHYSICS_ALLOWANCE
        lines.append(replace(line, target=Target(round(least, 6), round(most, 6))))
        if line.reading.measure == "score":
            abstract = line.reading.of(line.reading.arm.using("sim=abstract"))
            name = f"{line.name}, against sim=abstract"
            lines.append(Line(name, line.reading, Target(-PHYSICS_ALLOWANCE), abstract))
    return lines
