"""The planner alone: turning a tower of blocks upside down, from rules that it is given."""

from itertools import pairwise

from aci_ext.lab.bench.job import Figures, Job, milliseconds
from aci_ext.mind.planning.grounding import Step, ground
from aci_ext.mind.planning.relaxation import relax
from aci_ext.mind.planning.search import Target, search
from aci_ext.mind.planning.steps import Constraints
from aci_ext.mind.thinking import Thinking
from aci_ext.mind.world_model.operators import Effects, Operator
from aci_ext.mind.world_model.state import WorldState

_SIZES = (5, 10, 20)
_FREE, _HELD, _CLEAR = ("free",), ("held", "?0"), ("clear", "?0")
_LIFTING = {
    1: (_FREE, _CLEAR, ("down", "?0")),
    2: (_FREE, _CLEAR, ("on", "?0", "?1")),
}


def _operators() -> list[Operator]:
    operators = []
    for arity, resting in _LIFTING.items():
        lifted = (_HELD, *[("clear", "?1")] * (arity - 1))
        for skill, before, after in (("take", resting, lifted), ("put", lifted, resting)):
            needs = tuple((atom, True) for atom in before)
            operators.append(
                Operator(f"{skill}_{arity}", ("block",) * arity, needs, Effects(after, before))
            )
    return operators


def _restack(size: int, most: int) -> Thinking[list[Step] | None]:
    blocks = [f"#{number}" for number in range(size)]
    facts = {_FREE, ("clear", blocks[0]), ("down", blocks[-1])}
    facts |= {("on", upper, lower) for upper, lower in pairwise(blocks)}
    state = WorldState(dict.fromkeys(blocks, ("block",)), frozenset(facts))
    task = yield from ground(_operators(), state, Constraints({}, {}), most)
    target = Target(task.mask(("on", lower, upper) for upper, lower in pairwise(blocks)), 0)
    return (yield from search((yield from relax(task)), task.start, target))


def measure(job: Job) -> Figures:
    settings, timer, figures = job.run_config("unused").planning, job.config.timer, {}
    for size in _SIZES:
        thinking, work, began = _restack(size, settings.max_actions), 0, timer()
        try:
            while True:
                work += next(thinking)
        except StopIteration as end:
            ticks, took = work // settings.tick_work + 1, milliseconds([timer() - began])
            figures[str(size)] = {"steps": len(end.value), "ticks": ticks, "ms": took}
    return {"planning": figures}
