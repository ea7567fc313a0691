"""The six-stage protocol and the six tests of understanding. Most go by the agent's own signals."""

from aci_ext.lab.study.design import HELPS, Arm, Line, Target, needing_llm

# What stages 2 to 6 add, in turn, to the cycle, the memory graph and the world model.
_ADDED = (
    ("neuromod", "homeostasis", "affect"),
    ("self_model",),
    ("visionary",),
    ("identity",),
    ("counterfactuals",),
)


def _stage(number: int, arm: Arm) -> Arm:
    return arm.without(*(module for modules in _ADDED[number - 1 :] for module in modules))


def stage_lines(scenario: str | None, *, physics: bool) -> list[Line]:
    """Goals and trust need standing orders and advisers, but no physics."""
    task = Arm(scenario) if scenario else Arm("sorting", episodes=10 if physics else None)
    errands, advisers = Arm(scenario or "errands"), Arm(scenario or "advisers")

    def gain(name: str, number: int, arm: Arm, measure: str, least: float, share: bool) -> Line:
        now, earlier = _stage(number, arm).read(measure), _stage(number - 1, arm).read(measure)
        return Line(f"{number}. {name}", now, Target(least), earlier, relative=share)

    social = [
        gain("Visionary memory keeps goals", 4, errands, "standing_kept", 0.15, False),
        gain("Identity memory calibrates trust", 5, advisers, "trust_error", 0.2, True),
    ]
    second = _stage(2, task)
    passive = second.without("homeostasis")
    return [
        *(
            Line("1. Baseline", _stage(1, task).read(measure))
            for measure in ("score", "coherence", "median_drift", "spe", "tick_p50_ms")
        ),
        *(
            Line(
                f"2. {name}",
                second.read(measure),
                Target(least),
                passive.read(measure),
                relative=True,
                note="against neuromodulators without homeostasis",
            )
            for name, measure, least in (
                ("Homeostasis steadies the levels", "volatility_sd", 0.2),
                ("Homeostasis costs little", "score", -0.05),
            )
        ),
        gain("Neuromodulation costs little", 2, task, "score", -0.05, True),
        gain("The self-model cuts drift", 3, task, "median_drift", 0.15, True),
        gain("The self-model predicts itself", 3, task, "spe", 0.25, True),
        *([] if physics and not scenario else social),
        Line("6. Counterfactuals are used", _stage(6, task).read("cf_applied"), Target(0.4)),
        gain("Coherence stays stable", 6, task, "coherence_sd", -0.1, True),
    ]


def understanding_lines(scenario: str | None, *, llm: bool) -> list[Line]:
    task = Arm(scenario) if scenario else Arm("sorting", then=10)
    short = Arm(scenario or "sorting")
    late = (1, None) if scenario else (21, 30)
    relevance = short.read("recall_relevance")
    silent = relevance.of(short.without("monologue"))
    transfer = Arm("transfer", episodes=30)
    with_schemas = transfer.read("score", 16, 20)
    transfer_line = Line(
        "1. Transfer: 5 episodes with schemas match 15 without",
        with_schemas,
        Target(0.0),
        transfer.without("schemas").read("score", 16, 30),
    )
    return [
        *([] if scenario else [transfer_line]),
        Line("2. Outcomes foreseen", task.read("outcome_accuracy", *late), Target(0.75)),
        Line("2. Transition model", task.read("transition_accuracy", *late), Target(0.6)),
        Line("2. Episode to episode", task.read("episode_accuracy", *late), Target(0.6)),
        Line(
            "3. Compression: concepts first, against flat search",
            relevance,
            HELPS,
            relevance.of(short.without("concepts")),
        ),
        Line("4. Calibration", task.read("came_true_at_80"), Target(0.7, 0.9)),
        Line("5. Counterfactual utility", task.read("counterfactual_lift"), HELPS),
        needing_llm(Line("6. Inner monologue value", relevance, HELPS, silent), llm=llm),
    ]
