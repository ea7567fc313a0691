"""The cycle's side of the narrative: a note of each episode, and whether a choice keeps to them."""

from collections import Counter

from aci_ext.mind.memory.system import Memory
from aci_ext.mind.thought import Decision, Source
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.statements import of_verdicts

_THREADS = 3  # the latest episodes, whose stated beliefs are the active threads


def note_episode(memory: Memory, world: WorldModel, episode: int, tally: Counter[str]) -> str:
    counts = {name: tally[name] for name in ("accepted", "rejected", "failed")}
    text = (
        f"In episode {episode} I finished {tally.total()} actions: "
        + ", ".join(f"{count} {name}" for name, count in counts.items())
        + "."
    )
    data: dict[str, object] = {**counts, "reward": counts["accepted"] - counts["rejected"]}
    beliefs = sorted(of_verdicts(world.verdicts), key=lambda belief: -belief.low)
    if rule := next((b for b in beliefs if b.confident and b.place and b.mean > 0.5), None):
        data.update(belief=rule.text, conditions=dict(rule.conditions), place=rule.place)
    memory.note("episode", text, data, source=Source.OBSERVED, keep=True)
    return text


def narrative_integrity(memory: Memory, decision: Decision) -> float:
    """One minus the share of the active threads that a delivery contradicts."""
    threads = [node.data for node in memory.nodes("episode", _THREADS) if "place" in node.data]
    if not threads or decision.options[0].role != "deliver":
        return 1.0
    contradicted = sum(
        thread["conditions"].items() <= decision.attributes.items()
        and thread["place"] != decision.place
        for thread in threads
    )
    return 1 - float(contradicted) / len(threads)
