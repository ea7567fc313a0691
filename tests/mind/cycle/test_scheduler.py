from aci_ext.mind.context import Context
from aci_ext.mind.cycle.scheduler import Scheduler
from tests.mind.rig import settings


def loaded(**costs_ms):
    config, context, ran = settings().self_model.learning, Context(tick_hz=10), []
    for name, cost in costs_ms.items():
        context.updates.append(
            (name, cost * config.operations_per_ms, lambda n=name: ran.append(n))
        )
    return Scheduler(config, context), ran


def test_updates_run_by_priority_within_a_quarter_of_the_tick():
    scheduler, ran = loaded(unlisted=1, memory=1, identity=10, homeostasis=10, projections=10)
    assert scheduler.run_online(0.0) == (["projections", "homeostasis"], 20)
    assert ran == ["projections", "homeostasis"]  # memory would fit, but may not jump the queue
    scheduler.run_online(0.0)
    assert ran[2:] == ["identity", "memory", "unlisted"]


def test_latency_pressure_shrinks_the_budget_but_safety_always_runs():
    scheduler, ran = loaded(identity=10, homeostasis=10)
    scheduler.run_online(0.5)
    assert ran == ["homeostasis"]
    scheduler, ran = loaded(identity=1, safety=500)
    scheduler.run_online(0.5)
    assert ran == ["safety"]


def test_what_no_tick_can_hold_waits_for_sleep_and_blocks_nothing():
    scheduler, ran = loaded(ilo=3, predictor=6, projections=float("nan"), memory=1)
    scheduler.run_online(0.0)
    assert ran == ["memory"]
    scheduler.run_offline()
    assert ran[1:] == ["ilo", "predictor", "projections"] and not scheduler.waiting


def test_a_request_is_costed_by_its_operations_and_queued_once():
    scheduler, ran = loaded()
    for _ in range(2):
        scheduler.request("homeostasis", 40_000, lambda: ran.append(1))
    assert scheduler.run_online(0.0) == (["homeostasis"], 2.0) and ran == [1]
