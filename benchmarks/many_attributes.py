"""What memory and language cost as things gain attributes: `python -m benchmarks.many_attributes`.

Each attribute has 40 values, and each thing also has a measured mass. Times are CPU time.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from aci_ext.api import Effect, Entity, Place, SkillSpec, Speech, open_agent
from aci_ext.config import compose
from aci_ext.interfaces.attributes import Attributes
from aci_ext.lab.bench.memory_rig import BINS, MemoryRig, delivery
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.thought import Situation

_VALUES, _EPISODES, _THINGS = 40, 300, 5
_SKILLS = (SkillSpec("move", Effect.RELOCATE, ("entity", "place")),)


def _thing(attributes: int, rng: np.random.Generator) -> Attributes:
    words = {f"a{n}": f"v{n}x{rng.integers(_VALUES)}" for n in range(attributes)}
    return {**words, "mass": rng.random()}


def _ms(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def memory_costs(attributes: int) -> dict[str, list[float]]:
    rig, rng = MemoryRig(compose([]).memory, BrainStore.in_memory()), np.random.default_rng(0)
    costs: dict[str, list[float]] = {"recall": [], "remember": []}
    for _ in range(_EPISODES):
        rig.wake()
        for _ in range(_THINGS):
            thing, tried = _thing(attributes, rng), int(rng.integers(len(BINS)))
            right = int(str(thing["a0"]).partition("x")[2]) % len(BINS)
            action = delivery(thing, BINS[tried].name, tried == right)
            costs["recall"].append(_ms(partial(rig.recall, thing)))
            costs["remember"].append(_ms(partial(rig.act, action)))
        rig.sleep()
    return costs


def language_costs(attributes: int) -> dict[str, list[float]]:
    rng = np.random.default_rng(0)
    costs: dict[str, list[float]] = {"order": [], "silence": []}
    with open_agent(_SKILLS) as agent:
        conversation = agent.parts.conversation
        for episode in range(_EPISODES):
            agent.wake(episode + 1)
            things = {f"e{n}": Entity(f"e{n}", _thing(attributes, rng)) for n in range(_THINGS)}
            scene = Situation(things, {"bin": Place("bin", True)}, looked=True)
            order = [Speech("operator", "Put everything in the bin.")]
            costs["order"].append(_ms(partial(conversation.hear, order, scene)))
            costs["silence"].append(_ms(partial(conversation.hear, [], replace(scene))))
            conversation.sleep()
    return costs


def main() -> None:
    print("attributes  median (p99) ms")
    for attributes in (3, 10, 30, 90):
        costs = memory_costs(attributes) | language_costs(attributes)
        cells = (f"{k} {np.median(v):.2f} ({np.quantile(v, 0.99):.2f})" for k, v in costs.items())
        print(f"{attributes:>10}  {', '.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
