"""All that it did and saw. Memory merges and forgets, so it cannot count, or say "never"."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from aci_ext.interfaces.attributes import Attributes, measures, qualities
from aci_ext.interfaces.body import Fact
from aci_ext.mind.brain.codec import expect
from aci_ext.mind.brain.store import BrainStore
from aci_ext.mind.context import Context, State
from aci_ext.mind.thought import Situation

_PAGE = 10  # episodes that are saved together
_PAGES = 500  # the oldest is then written over
_MOST_A_DAY = 100  # acts, and things seen
_ROW = (str, str, str, str, str, int, float, float | None, int)
_SHAPE = {"page": int, "kinds": [{str: str}], "acts": [_ROW], "whole": [int]}


class Act(NamedTuple):
    verb: str  # "see", "move", "lift", or the name of one of the body's own skills
    text: str = ""  # of an own skill's step
    place: str = ""
    result: str = "done"  # or "failed", "accepted" or "rejected"
    memory: str = ""
    episode: int = 0
    time: float = 0.0
    mass: float | None = None
    thing: Mapping[str, str] = {}


class Change(NamedTuple):
    """What the episode's last act did, so that it can be undone."""

    entity: str | None
    origin: str | None  # the place that it was in
    added: frozenset[Fact]
    removed: frozenset[Fact]


class Chronicle:
    """With `memory` off, it holds one episode."""

    def __init__(self, store: BrainStore, context: Context) -> None:
        self._store, self._context = store, context
        self._pages: dict[int, tuple[list[Act], list[int]]] = {}  # its acts, and whole episodes
        self.wake()

    def wake(self) -> None:
        self.today: list[Act] = []
        self.change: Change | None = None
        self._seen: set[str] = set()
        self._entities: list[str | None] = []  # of today's acts
        self._whole = True

    def see(self, situation: Situation) -> None:
        for name in [name for name in situation.entities if name not in self._seen]:
            self._seen.add(name)
            if len(self._seen) <= _MOST_A_DAY:
                entity = situation.entities[name]
                self._write(Act("see", place=entity.place or ""), None, entity.attributes)
        self._whole &= len(self._seen) <= _MOST_A_DAY

    def add(self, act: Act, entity: str | None, attributes: Attributes) -> None:
        if len(self.today) - min(len(self._seen), _MOST_A_DAY) >= _MOST_A_DAY:
            del self.today[-1], self._entities[-1]
            self._whole = False
        self._write(act, entity, attributes)

    def judge(self, entity: str, place: str, accepted: bool) -> None:
        """A verdict may come after the act has been written."""
        for n in reversed(range(len(self.today))):
            if (self._entities[n], self.today[n].place) == (entity, place):
                self.today[n] = self.today[n]._replace(
                    result="accepted" if accepted else "rejected"
                )
                return

    def _write(self, act: Act, entity: str | None, attributes: Attributes) -> None:
        episode, time = self._context.life_episode, round(float(self._context.time), 1)
        thing, mass = qualities(attributes), measures(attributes).get("mass")
        self.today.append(act._replace(episode=episode, time=time, mass=mass, thing=thing))
        self._entities.append(entity)

    def acts(self) -> list[Act]:
        """Oldest first."""
        return [act for page in self._numbers() for act in self._page(page)[0]] + self.today

    def latest(self) -> Iterator[Act]:
        yield from reversed(self.today)
        for page in reversed(self._numbers()[-2:]):
            yield from reversed(self._page(page)[0])

    def covers(self, episode: int | None) -> bool:
        """Whether nothing is missing from that episode, or with None, from its whole life."""
        whole = {number for page in self._numbers() for number in self._page(page)[1]}
        whole |= {self._context.life_episode} if self._context.tick and self._whole else set()
        asked = range(1, self._context.life_episode + 1) if episode is None else (episode,)
        return whole.issuperset(asked)

    def save(self) -> None:
        episode = self._context.life_episode
        if self._context.enabled("memory"):
            number = episode // _PAGE
            acts, whole = self._page(number)
            self._pages[number] = acts, whole = acts + self.today, whole + [episode] * self._whole
            kinds = {tuple(act.thing.items()): None for act in acts}
            index = {kind: n for n, kind in enumerate(kinds)}
            rows = [[*act[:-1], index[tuple(act.thing.items())]] for act in acts]
            state = {"page": number, "kinds": list(map(dict, kinds)), "acts": rows, "whole": whole}
            self._store.write_state(f"chronicle.{number % _PAGES}", state)
            self._pages.pop(number - 2, None)  # a life that nobody asks about stays on the disk
        self.wake()

    def _numbers(self) -> range:
        last = self._context.life_episode // _PAGE
        return range(max(0, last - _PAGES + 1), last + 1 if self._context.enabled("memory") else 0)

    def _page(self, number: int) -> tuple[list[Act], list[int]]:
        if number not in self._pages:
            state: State | None = self._store.read_state(f"chronicle.{number % _PAGES}")
            self._pages[number] = [], []
            with self._store.decoding("the chronicle"):
                if state and expect(state, _SHAPE)["page"] == number:
                    rows = ([*row[:-1], state["kinds"][row[-1]]] for row in state["acts"])
                    self._pages[number] = [Act(*row) for row in rows], state["whole"]
        return self._pages[number]
