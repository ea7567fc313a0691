"""Recall's speed and accuracy, beside Soar's episodic memory on the same episodes and cues."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

from aci_ext.interfaces.body import Attributes
from aci_ext.lab.bench import brains
from aci_ext.lab.bench.job import Figures, Job, milliseconds
from aci_ext.lab.bench.memory_rig import SKILL, MemoryRig
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.memory.node import ACTION

_TOP = 10
_EVERYTHING = 1_000_000  # as the index's window, it has every memory scored


def measure(job: Job, brain: Path) -> Figures:
    run, timer = job.run_config("unused"), job.config.timer
    cues = brains.cues(job.config.cues, run.seed)
    with BrainStore.open(brain, write=False) as copy, BrainStore.open(brain, write=True) as store:
        rig = MemoryRig(run.memory, store)
        exact = MemoryRig(replace(run.memory, index_window=_EVERYTHING), copy)
        rig.wake()
        exact.wake()
        seconds = []
        for cue in cues:  # no memory has been read yet, as after a restart
            began = timer()
            rig.recall(cue)
            seconds.append(timer() - began)
        shares = [_overlap(_top(rig, cue), _top(exact, cue)) for cue in cues]
        episodes = [node.data for node in exact.memory.nodes(ACTION)]

    soar_seconds = None
    if find_spec("soar_sml"):
        from aci_ext.lab.bench.soar import EpisodicMemory

        with EpisodicMemory(episodes) as soar:
            soar_seconds = [soar.retrieve(SKILL, cue, timer)[1] for cue in cues]
    return {
        "recall_ms": milliseconds(seconds),
        "recall_p99_ms": milliseconds(seconds, 99),
        "recall_exact_share": fmean(shares),
        "soar_ms": soar_seconds and milliseconds(soar_seconds),
        "soar_p99_ms": soar_seconds and milliseconds(soar_seconds, 99),
    }


def _top(rig: MemoryRig, cue: Attributes) -> set[str]:
    cases = [case.id for case in rig.recall(cue).cases if case.succeeded is not None]
    return set(cases[:_TOP])


def _overlap(found: set[str], exact: set[str]) -> float:
    return len(found & exact) / len(exact) if exact else 1.0
