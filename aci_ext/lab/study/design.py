"""The terms in which a study is written down."""

from dataclasses import dataclass, replace

from aci_ext.resources import CONFIGS


@dataclass(frozen=True)
class Arm:
    """One condition, run once for each seed however many lines read it."""

    scenario: str
    off: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    episodes: int | None = None
    then: int = 0  # episodes of a second run with the same brain, numbered on from the first

    def without(self, *modules: str) -> "Arm":
        return replace(self, off=tuple(sorted({*self.off, *modules})))

    def using(self, *settings: str) -> "Arm":
        return replace(self, settings=(*self.settings, *settings))

    def read(self, measure: str = "score", first: int = 1, last: int | None = None) -> "Reading":
        return Reading(self, measure, first, last)


@dataclass(frozen=True)
class Reading:
    """One number from each of an arm's runs, over a window of episodes."""

    arm: Arm
    measure: str
    first: int = 1
    last: int | None = None

    def of(self, arm: Arm) -> "Reading":
        return replace(self, arm=arm)


@dataclass(frozen=True)
class Target:
    least: float = float("-inf")
    most: float = float("inf")
    strict: bool = False  # `least` itself does not count

    def __str__(self) -> str:
        if self.most == float("inf"):
            return f"{'above' if self.strict else 'at least'} {self.least:g}"
        if self.least == float("-inf"):
            return f"at most {self.most:g}"
        return f"{self.least:g} to {self.most:g}"

    def admits(self, value: float) -> bool:
        value = round(value, 9)
        return self.least <= value <= self.most and not (self.strict and value == self.least)

    def verdict(self, low: float, high: float) -> str:
        """Met or missed only if the whole interval says so."""
        if self.admits(low) and self.admits(high):
            return "met"
        straddles = low <= self.least and self.most <= high
        return "inconclusive" if self.admits(low) or self.admits(high) or straddles else "missed"


HELPS = Target(0.0, strict=True)


@dataclass(frozen=True)
class Line:
    """One row of the results: a reading, or its gain over another, seed by seed.

    A gain is signed so that more is better, whichever way the measure runs.
    """

    name: str
    reading: Reading
    target: Target | None = None
    against: Reading | None = None
    relative: bool = False  # the gain as a share of `against`
    rival: str = ""  # the agent that it is against; the best on each task makes the headline
    headline: bool = False  # it goes in the table that opens the results
    seeds: int | None = None  # at most this many, for a costly line
    note: str = ""

    @property
    def readings(self) -> tuple[Reading, ...]:
        return (self.reading, self.against) if self.against else (self.reading,)


def needing_llm(line: Line, *, llm: bool) -> Line:
    """With no model both arms are the same agent, so there is nothing to judge."""
    note = "needs an LLM, and there was none: add llm=ollama"
    return line if llm else replace(line, target=None, note=note)


def study_scenario(name: str) -> str:
    return str(CONFIGS / "study" / f"{name}.yaml")
