"""A long abstract run, at a tenth of its length and at its end."""

from statistics import fmean

from aci_ext.lab.bench.job import Figures, Job, peak_megabytes
from aci_ext.lab.bench.timed import live_episode
from aci_ext.report.folder import TRACE
from aci_ext.run.plan import prepare
from aci_ext.run.session import Session

_TRACE_MEGABYTES = 5  # far below the default, so that this run reaches it


def measure(job: Job) -> Figures:
    total, timer = job.config.long_episodes, job.config.timer
    settings = f"episodes={total}", f"outputs.trace_megabytes={_TRACE_MEGABYTES}"
    plan = prepare(job.run_config("endurance", "sim=abstract", *settings))
    session = Session(plan, report=False)
    marks, seconds, scored = [], 0.0, max(total // 20, 1)
    for length in (total // 10, total):
        began = timer()
        while len(session.rows) < length:
            live_episode(session)
        seconds += timer() - began
        knowledge = session.mind.describe()
        marks.append(
            {
                "episodes": length,
                "seconds": seconds,
                "resident_mb": peak_megabytes(),
                "brain_mb": plan.brain.stat().st_size / 1e6,
                "trace_mb": sum(path.stat().st_size for path in (plan.out / TRACE).glob("*")) / 1e6,
                "score": fmean(row["score"] for row in session.rows[-scored:]),
                **{
                    key: knowledge[key]
                    for key in ("nodes", "edges", "edge_bound", "retention_rate")
                },
            }
        )
    session.close()
    short, long = marks
    limits = {"trace_limit_mb": _TRACE_MEGABYTES, "scored_episodes": scored}
    return {"endurance": {"short": short, "long": long, **limits}}
