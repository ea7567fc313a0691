"""What a supervised process does once Kit is up: a run, or the conformance suite."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import torch

from aci_ext.checks import conformance
from aci_ext.checks.conformance_report import Report
from aci_ext.kit.job import Order
from aci_ext.kit.machine import gpu_name
from aci_ext.kit.omni_app import KitApp
from aci_ext.kit.simulator import IsaacSimulator
from aci_ext.report.folder import RunFolder
from aci_ext.run import headless
from aci_ext.run.plan import prepare
from aci_ext.run.recap import in_words
from aci_ext.run.resume import compose_run


def carry_out(order: Order, pulse: Callable[[], None]) -> int:
    config, app = compose_run(order.overrides), KitApp()
    if order.gpu < torch.cuda.device_count():
        torch.cuda.set_device(order.gpu)  # the neuromodulators join the simulator there
    if order.doctor_report:
        return conformance.examine(
            config,
            lambda scene, pool: IsaacSimulator.open(app, scene, pool, config, pulse),
            Report(Path(order.doctor_report)),
            {**app.versions, "GPU": gpu_name() or "none that torch can see"},
        )
    plan = prepare(config)
    with closing(IsaacSimulator.open(app, plan.scene, plan.pool, config, pulse)) as simulator:
        headless.run(plan, progress=order.progress, report=order.report, simulator=simulator)
    if order.progress:
        print(in_words(RunFolder(plan.out)))
    return 0
