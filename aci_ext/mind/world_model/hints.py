"""Rules that it has been told, such as "the red button opens the drawer".

A hint is never evidence. It says what to try first; the rules are learned from what then happens,
and what happens also bears the hint out or overrules it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import product

from aci_ext.interfaces.attributes import among
from aci_ext.interfaces.body import Fact
from aci_ext.mind.context import State
from aci_ext.mind.world_model.lifting import Args
from aci_ext.mind.world_model.state import WorldState, encode

Description = str | Mapping[str, str]  # a place's name, or attributes that a thing or place has
_BORNE_OUT = 3  # times that it came about, each after the step that was told


@dataclass(frozen=True)
class Hint:
    speaker: str
    text: str  # as it was said
    skill: str
    args: tuple[Description, ...]
    brings: Fact  # about lasting names, in the world's spelling
    trust: float = 0.5


class Hints:
    def __init__(self) -> None:
        self.told: list[Hint] = []
        self._followed: list[int] = []  # for each, the times that it came about after the step
        self._done: set[int] = set()  # in this episode
        self._judged: list[tuple[Hint, bool]] = []

    def tell(self, hint: Hint) -> None:
        if hint not in self.told:
            self.told.append(hint)
            self._followed.append(0)

    def forget(self, hint: Hint) -> None:
        if hint in self.told:
            number = self.told.index(hint)
            del self.told[number], self._followed[number]
            self._done = {n - (n > number) for n in self._done if n != number}

    def wake(self) -> None:
        self._done = set()

    @property
    def has_judged(self) -> bool:
        return bool(self._judged)

    def take_judged(self) -> list[tuple[Hint, bool]]:
        """Each that has been borne out, or overruled and dropped, since the last call."""
        judged, self._judged = self._judged, []
        return judged

    def steps(
        self, state: WorldState, skills: Mapping[str, tuple[str, ...]]
    ) -> Iterator[tuple[Hint, str, Args]]:
        """What is worth trying, until its own rules have something to go by."""
        for number, hint in enumerate(self.told):
            brought = encode(hint.brings, ())
            if self._followed[number] or brought in state.facts or hint.skill not in skills:
                continue
            if number not in self._done:
                for args in product(*map(state.of_type, skills[hint.skill])):
                    if _fits(hint, args, state):
                        yield hint, hint.skill, args
                continue
            for skill, types in skills.items():  # it may only have been freed, as a lock is
                if len(types) == 1 and types[0] in state.things.get(brought[-1], ()):
                    yield hint, skill, brought[-1:]

    def observe(self, skill: str, args: Args, before: WorldState, after: WorldState) -> None:
        """A step that worked."""
        overruled = []
        for number, hint in enumerate(self.told):
            if hint.skill == skill and _fits(hint, args, before):
                self._done.add(number)
            if encode(hint.brings, ()) not in after.facts - before.facts:
                continue
            if number not in self._done:
                overruled.append(hint)
                continue
            self._followed[number] += 1
            self._judged += [(hint, True)] * (self._followed[number] == _BORNE_OUT)
        for hint in overruled:
            self._judged.append((hint, False))
            self.forget(hint)

    def state(self) -> State:
        return {"told": list(map(asdict, self.told)), "followed": self._followed}

    def restore(self, state: State) -> None:
        self.told = [
            Hint(**each | {"args": tuple(each["args"]), "brings": tuple(each["brings"])})
            for each in state["told"]
        ]
        self._followed = [int(count) for count in state["followed"]]


def _fits(hint: Hint, args: Args, state: WorldState) -> bool:
    return len(args) == len(hint.args) and all(
        term[1:] == wanted
        if isinstance(wanted, str)
        else all(among(state.attributes(term).get(n), (value,)) for n, value in wanted.items())
        for term, wanted in zip(args, hint.args, strict=True)
    )
