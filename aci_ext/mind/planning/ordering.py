"""A beam search over the orders in which several open tasks could be done."""

from collections.abc import Sequence

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.thought import Candidate


def best_orders(
    steps: Sequence[Candidate],
    attributes: Sequence[Attributes],
    width: int,
    depth: int,
    discount: float,
) -> tuple[list[float], int]:
    """For each task's best step, what the best path after it is worth; and the paths explored.

    Worth is measured from the best continuation, so it is at most zero. A step that the beam
    dropped gets the least. A later step gains from an earlier one that teaches about a like thing.
    """

    def worth(path: tuple[int, ...], step: int) -> float:
        doubt = steps[step].terms.get("information", 0.0)
        taught = max(
            (
                min(doubt, steps[earlier].terms.get("information", 0.0))
                * _likeness(attributes[earlier], attributes[step])
                for earlier in path
            ),
            default=0.0,
        )
        return float((steps[step].score + taught) * discount ** len(path))

    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    explored = 0
    for _ in range(min(depth, len(steps))):
        longer = [
            (value + worth(path, step), (*path, step))
            for value, path in beam
            for step in range(len(steps))
            if step not in path
        ]
        beam = sorted(longer, key=lambda item: -item[0])[:width]
        explored += len(beam)

    after: dict[int, float] = {}
    for value, path in beam:
        after.setdefault(path[0], value - steps[path[0]].score)
    # A dropped step must not beat the best path by its own score alone.
    floor = min(*after.values(), beam[0][0] - max(step.score for step in steps) - 1e-9)
    top = max(after.values())
    return [after.get(step, floor) - top for step in range(len(steps))], explored


def _likeness(first: Attributes, second: Attributes) -> float:
    return len(first.items() & second.items()) / max(len(first), len(second), 1)
