"""What one action, with its very arguments, needs and does, as its own trials show."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from operator import and_, or_

Facts = int  # a set, with a bit for each fact

_MOST_TRIALS = 30  # of each outcome


@dataclass
class GroundOperator:
    near: Facts = 0  # those that it is likeliest to depend on
    successes: list[tuple[Facts, Facts]] = field(default_factory=list)  # before and after
    failures: list[Facts] = field(default_factory=list)
    needs: Facts = 0
    bars: Facts = 0
    adds: Facts = 0  # ever
    deletes: Facts = 0

    def note(self, before: Facts, after: Facts | None) -> None:
        """`after` is None if it failed. What it showed in that state before no longer counts."""
        successes = [trial for trial in self.successes if trial[0] != before]
        failures = [state for state in self.failures if state != before]
        if after is None:
            failures.insert(0, before)
        else:
            successes.insert(0, (before, after))
        self.successes, self.failures = successes[:_MOST_TRIALS], failures[:_MOST_TRIALS]
        self.fit()

    def fit(self) -> None:
        """A few conditions, chosen greedily, that all successes meet and each failure breaks."""
        self.needs = self.bars = 0
        self.adds = reduce(or_, (after & ~before for before, after in self.successes), 0)
        self.deletes = reduce(or_, (before & ~after for before, after in self.successes), 0)
        if not self.successes:
            return
        befores = [before for before, _ in self.successes]
        always, ever = reduce(and_, befores), reduce(or_, befores)
        suspects = [always & ~state | state & ~ever for state in self.failures]
        suspects = [facts & self.near or facts for facts in suspects if facts]
        while suspects:
            votes = Counter[Facts]()
            for facts in suspects:
                votes.update({bit: 1 / facts.bit_count() for bit in bits(facts)})
            ((bit, _),) = votes.most_common(1)
            self.needs, self.bars = self.needs | bit & always, self.bars | bit & ~always
            suspects = [facts for facts in suspects if not facts & bit]

    def applied(self, state: Facts) -> Facts | None:
        """It adds what it did in the most alike state. None if it is not expected to work."""
        if not self.successes or self.needs & ~state or self.bars & state:
            return None
        if state in self.failures:
            return None
        before, after = min(self.successes, key=lambda trial: (trial[0] ^ state).bit_count())
        return state & ~(self.deletes & ~after) | after & ~before


def bits(facts: Facts) -> Iterator[Facts]:
    while facts:
        yield facts & -facts
        facts &= facts - 1
