"""What-if variants: recalled cases re-imagined with this thing at each place. Never evidence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aci_ext.interfaces.body import Attributes, Place
from aci_ext.mind.memory.embedding import shared
from aci_ext.mind.memory.node import Node
from aci_ext.mind.thought import Source

_ELSEWHERE = 0.5  # weight of "it was accepted at another place, so not here"
_CITED = 3


class Variant(NamedTuple):
    place: str
    p: float  # of being accepted there
    evidence: tuple[str, ...]
    source: Source = Source.IMAGINED


def what_if(
    attributes: Attributes,
    places: Sequence[Place],
    accepted: Mapping[str, tuple[float, float]],
    evidence: Sequence[tuple[Node, float]],
    concept: Node | None,
) -> tuple[Variant, ...]:
    """One variant for each place that the cases say anything about, the likeliest first.

    A case bears on a place where it happened there; by analogy, where thing and place share what
    they shared then; and by exclusion, where it was accepted somewhere else.
    """
    judged = [
        (node, weight, shared(node.data["attributes"], node.data["place_attributes"]))
        for node, weight in evidence
        if node.data["accepted"] is not None
    ]
    variants = []
    for place in places:
        mean, total = accepted[place.name]
        yes = mean * total
        cited = [concept] if concept and place.name in concept.data["accepted"] else []
        excluding = []
        relation = shared(attributes, place.attributes)
        for node, weight, related in judged:
            if node.data["place"] == place.name:
                cited.append(node)
            elif relation and relation == related:
                yes += weight * node.data["accepted"]
                total += weight
                cited.append(node)
            elif node.data["accepted"]:
                total += _ELSEWHERE * weight
                excluding.append(node)
        if ids := tuple(node.id for node in (cited + excluding)[:_CITED]):
            variants.append(Variant(place.name, (yes + 0.5) / (total + 1), ids))
    return tuple(sorted(variants, key=lambda variant: -variant.p))
