"""Generates the brain of a long and varied working life.

Living 100,000 memories would take most of an hour. So the old ones are written straight into the
graph, with the edges that intake gives them, and only the last few hundred are really lived.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from aci_ext.interfaces.body import Attributes
from aci_ext.lab.bench.memory_rig import BINS, SKILL, MemoryRig, delivery
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.memory import narrative
from aci_ext.mind.memory.config import MemoryConfig
from aci_ext.mind.memory.intake import record_of
from aci_ext.mind.memory.node import EPISODE, Node
from aci_ext.mind.thought import Experience, Source

_VALUES = {
    "colour": ("red", "green", "blue", "yellow", "orange", "purple", "pink", "cyan", "white"),
    "shape": ("cube", "cylinder"),
    "size": ("small", "large"),
    "label": tuple(f"part_{number}" for number in range(200)),
    "weight": ("light", "heavy"),
    "pad.light": ("on", "off"),
}
_LIVED = 300  # memories
_SAVE_EVERY = 200  # episodes


@dataclass(frozen=True)
class _Job:
    """Some tens or hundreds of episodes with the same stock of things and the same rule."""

    stock: dict[str, list[str]]
    deciding: str
    bins: dict[str, str]  # value of the deciding attribute -> its bin

    @classmethod
    def draw(cls, rng: Random) -> "_Job":
        names = ["colour", "shape", "size"]
        names += [name for name in ("label", "weight", "pad.light") if rng.random() < 0.3]
        stock = {name: rng.sample(_VALUES[name], min(len(_VALUES[name]), 6)) for name in names}
        deciding = rng.choice(names)
        return cls(stock, deciding, {value: rng.choice(BINS).name for value in stock[deciding]})

    def thing(self, rng: Random) -> dict[str, str]:
        return {name: rng.choice(values) for name, values in self.stock.items()}

    def episode(self, rng: Random) -> Iterator[Experience]:
        for _ in range(rng.randint(2, 6)):
            thing = self.thing(rng)
            right = self.bins[thing[self.deciding]]
            if "weight" in thing and rng.random() < 0.5:
                seen = {name: value for name, value in thing.items() if name != "weight"}
                found = {"weight": thing["weight"]}
                yield Experience("lift", seen, None, {}, True, None, found, seconds=3.5)
            place = right if rng.random() < 0.8 else rng.choice(BINS).name
            if rng.random() < 0.03:
                yield Experience(SKILL, thing, place, {}, False, None, {}, seconds=3.0)
            else:
                yield delivery(thing, place, (place == right) == (rng.random() < 0.9))


def cues(count: int, seed: int) -> list[Attributes]:
    """Things from new jobs: some were seen lately, some long ago, and some never."""
    rng = Random(f"cues {seed}")
    return [_Job.draw(rng).thing(rng) for _ in range(count)]


def generate(path: Path, memories: int, config: MemoryConfig, seed: int) -> None:
    rng = Random(f"life {seed}")
    episodes = _life(rng)
    with BrainStore.open(path, write=True) as store:
        rig = MemoryRig(config, store, seed=seed)
        graph = rig.memory.graph
        while graph.node_count < memories - _LIVED:
            with store.transaction():
                for _ in range(_SAVE_EVERY):
                    if graph.node_count < memories - _LIVED:
                        _implant(rig, config, next(episodes), rng)
                        store.add_episode({})
                rig.memory.save()
        while graph.node_count < memories:
            rig.wake()
            for experience in next(episodes):
                rig.act(experience)
            rig.sleep()


def _life(rng: Random) -> Iterator[list[Experience]]:
    while True:
        job = _Job.draw(rng)
        for _ in range(rng.randint(20, 200)):
            yield list(job.episode(rng))


def _implant(rig: MemoryRig, config: MemoryConfig, episode: list[Experience], rng: Random) -> None:
    rig.context.life_episode += 1
    now, graph, cases = rig.context.life_episode, rig.memory.graph, rig.memory.cases
    actions: list[Node] = []
    for experience in episode:
        action, text = record_of(experience)
        earlier = cases.latest(experience.skill, 12)
        node = cases.add(text, action, round(rng.betavariate(6, 1.5), 3))
        for other in rng.sample(earlier, min(len(earlier), 2)):
            graph.link(other, node, "similarity", rng.uniform(0.5, 1))
        if actions:
            graph.link(actions[-1], node, "temporal", 0.5)
        actions.append(node)
    verdicts = [experience.accepted for experience in episode]
    tally = {"accepted": verdicts.count(True), "rejected": verdicts.count(False)}
    text = f"In episode {now} I finished {len(episode)} actions: {tally['accepted']} accepted."
    note = graph.add(EPISODE, text, now, Source.OBSERVED, tally)
    for node in actions:
        graph.link(node, note, "relevance", 0.5)
    narrative.extend(config, graph, note)
