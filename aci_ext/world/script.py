"""What the world tells the agent during an episode: speech, feedback, signals and rules."""

from bisect import insort
from collections.abc import Callable

from aci_ext.interfaces.body import Cues, Feedback, Place, Rules, Signal, Speech
from aci_ext.world.referee import Referee
from aci_ext.world.scenario.episode import Episode
from aci_ext.world.scenario.matching import select
from aci_ext.world.scenario.model import Utterance
from aci_ext.world.timetable import SOON, Timetable

_SILENCE = Cues()


class Script:
    """The `Surroundings` of a scenario. It lasts for a run; `begin` starts each episode."""

    def __init__(self, places: tuple[Place, ...], on_say: Callable[[str], None]) -> None:
        self.places = places
        self.rules = Rules()
        self.signals: tuple[Signal, ...] = ()
        self._on_say = on_say
        self._late: list[tuple[float, Feedback]] = []
        self._speech: list[Speech] = []
        self._feedback: list[Feedback] = []

    def begin(self, episode: Episode) -> None:
        self._episode = episode
        self.rules = episode.rules
        self.signals = ()
        self._lines: Timetable[Utterance] = Timetable(episode.speech, episode)
        self._lighting = [select(rule.when, episode.attributes) for rule in episode.phase.signals]
        self._speech, self._feedback = [], []
        self._late.clear()
        self._judged = 0

    @property
    def next_at(self) -> float | None:
        """When the next line or late verdict is due."""
        times = (self._lines.next_at, self._late[0][0] if self._late else None)
        return min((time for time in times if time is not None), default=None)

    @property
    def exhausted(self) -> bool:
        """Everything has been said, and heard."""
        return self.next_at is None and not (self._speech or self._feedback)

    def advance(self, time: float, referee: Referee) -> None:
        for line in self._lines.due(time, referee):
            self._speech.append(Speech(line.who, line.text, line.confidence))
        phase = self._episode.phase
        for index, place in referee.arrivals[self._judged :] if phase.feedback is not None else ():
            if verdict := self._verdict(index, place):
                due = time + self._episode.delays[index]
                insort(self._late, (due, verdict), key=lambda late: late[0])
        self._judged = len(referee.arrivals)
        while self._late and self._late[0][0] <= time + SOON:
            self._feedback.append(self._late.pop(0)[1])
        if phase.signals:
            lit = {
                Signal(rule.place, rule.name)
                for rule, things in zip(phase.signals, self._lighting, strict=True)
                if rule.always
                or (
                    rule.always is None
                    and any(referee.resting.get(i) == rule.place for i in things)
                )
            }
            if lit != set(self.signals):
                self.signals = tuple(sorted(lit))

    def _verdict(self, index: int, place: str) -> Feedback | None:
        """None for an object that is left out of the score."""
        if not any(aim.thing == index for aim in self._episode.aims):
            return None
        drawn = self._episode.objects[index]
        return Feedback(place, accepted=(place == drawn.goal) != drawn.misreported)

    def listen(self) -> Cues:
        if not (self._speech or self._feedback or self.signals):
            return _SILENCE
        cues = Cues(tuple(self._speech), tuple(self._feedback), self.signals)
        self._speech, self._feedback = [], []
        return cues

    def say(self, text: str) -> None:
        self._on_say(text)
