"""The causal table's best hypothesis, as Beta beliefs in words."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from scipy.special import betaincinv

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.thought import Belief
from aci_ext.mind.wording import name_of, spoken
from aci_ext.mind.world_model.causal import CausalTable
from aci_ext.mind.world_model.hypotheses import UNKNOWN, Condition, Pair
from aci_ext.mind.world_model.schemas import related_attribute

_MENTIONED = 0.5  # observations
_CONFIDENT = 0.97  # that a rule of "this place and no other" holds for the condition


def beliefs_of(table: CausalTable, outcome: str) -> list[Belief]:
    """A belief for each condition and option that has been tried, the firmest first.

    The interval is that of the counts alone, from a flat prior, so it claims no more than was
    seen. `confident` also asks that the condition beat the rival accounts of the same trials.
    """
    if not table.kinds:
        return []
    era, columns = _best_account(table)
    posterior, options = table.posterior, len(table.options)
    counts = posterior.counts[era, columns]
    alpha, beta = counts[..., 0] + 1, counts[..., 1] + 1
    low, high = betaincinv(alpha, beta, 0.025), betaincinv(alpha, beta, 0.975)
    right = (table.era_weights @ posterior.summary[:, columns].transpose(1, 0, 2))[:, 2 * options :]
    beliefs = []
    for row, column in np.argwhere(counts.sum(axis=-1) >= _MENTIONED).tolist():
        condition, option = table.space.conditions[columns[row]], table.options[column]
        mean = float(alpha[row, column] / (alpha[row, column] + beta[row, column]))
        clear = low[row, column] > 0.5 or high[row, column] < 0.5
        beliefs.append(
            Belief(
                id=_belief_id(outcome, condition, option),
                text=_sentence(outcome, condition, option),
                mean=mean,
                low=float(low[row, column]),
                high=float(high[row, column]),
                observations=float(counts[row, column].sum()),
                confident=bool(clear and (outcome != "accepted" or right[row].max() > _CONFIDENT)),
                outcome=outcome,
                conditions=dict(condition.having),
                place=option if outcome == "accepted" else None,
            )
        )
    return sorted(beliefs, key=lambda belief: -belief.low)


def belief_ids(
    table: CausalTable, outcome: str, kind: Attributes, options: Sequence[str]
) -> list[tuple[str, ...]]:
    """For each option, the ids of the stated beliefs that bear on it for this kind."""
    era, columns = _best_account(table)
    met = table.space.met_by([kind])[:, 0]
    tried = {
        option: _belief_id(outcome, table.space.conditions[column], option)
        for column in columns
        if met[column]
        for index, option in enumerate(table.options)
        if table.posterior.counts[era, column, index].sum() >= _MENTIONED
    }
    return [(tried[name],) if name in tried else tuple(tried.values()) for name in options]


def _best_account(table: CausalTable) -> tuple[int, list[int]]:
    era = int(table.era_weights.argmax())
    best = int(table.posterior.hypotheses[era].argmax())
    return era, np.flatnonzero(table.space.uses[best]).tolist()


def _belief_id(outcome: str, condition: Condition, option: str) -> str:
    return f"b{crc32(repr((outcome, tuple(condition), option)).encode()) % 1_000_000:06d}"


def _sentence(outcome: str, condition: Condition, option: str) -> str:
    subject = f"any {_described(condition.having)}"
    if condition.unless:
        subject += f", other than any {_described(condition.unless)},"
    if outcome == "accepted":
        return f"{subject[0].upper()}{subject[1:]} is accepted in the {spoken(option)}."
    return f"The skill '{option}' works on {subject.rstrip(',')}."


def _described(pairs: tuple[Pair, ...]) -> str:
    plain = {name: value for name, value in pairs if not related_attribute(name)}
    words = name_of({name: value for name, value in plain.items() if value != UNKNOWN})
    if lacking := [spoken(name) for name, value in plain.items() if value == UNKNOWN]:
        words += f" of no known {' or '.join(lacking)}"
    for name, value in pairs:
        if shared := related_attribute(name):
            holder = f"the {spoken(value)}" if value not in ("none", UNKNOWN) else "no place"
            words += f" of the same {shared} as {holder}"
    return words
