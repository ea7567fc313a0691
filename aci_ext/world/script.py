"""What the world tells the agent during an episode: speech, feedback, signals and rules."""

from collections import deque
from collections.abc import Callable

from aci_ext.interfaces.body import Cues, Feedback, Place, Rules, Signal, Speech
from aci_ext.world.referee import Referee
from aci_ext.world.scenario.draw import Episode
from aci_ext.world.scenario.model import Utterance, matches

_SILENCE = Cues()
SOON = 1e-6  # seconds; simulated time is a sum of floats


class Script:
    """The `Surroundings` of a scenario. It lasts for a run; `begin` starts each episode."""

    def __init__(self, places: tuple[Place, ...], on_say: Callable[[str], None]) -> None:
        self.places = places
        self.rules = Rules()
        self.signals: tuple[Signal, ...] = ()
        self._on_say = on_say
        self._lines: deque[Utterance] = deque()
        self._speech: list[Speech] = []
        self._feedback: list[Feedback] = []

    def begin(self, episode: Episode) -> None:
        self._episode = episode
        self.rules = episode.rules
        self.signals = ()
        self._lines = deque(line for line in episode.speech if line.at < episode.phase.time_limit)
        self._speech, self._feedback = [], []
        self._judged = 0

    @property
    def next_line_at(self) -> float | None:
        return self._lines[0].at if self._lines else None

    @property
    def exhausted(self) -> bool:
        """Everything has been said, and heard."""
        return not (self._lines or self._speech or self._feedback)

    def advance(self, time: float, referee: Referee) -> None:
        while self._lines and self._lines[0].at <= time + SOON:
            line = self._lines.popleft()
            self._speech.append(Speech(line.who, line.text, line.confidence))
        phase, objects = self._episode.phase, self._episode.objects
        if phase.feedback is not None and len(referee.delivered) > self._judged:
            for index, place in list(referee.delivered.items())[self._judged :]:
                right = place == objects[index].goal
                self._feedback.append(Feedback(place, accepted=right != objects[index].misreported))
            self._judged = len(referee.delivered)
        if phase.signals:
            lit = {
                Signal(rule.place, rule.name)
                for rule in phase.signals
                for index, place in referee.resting.items()
                if place == rule.place and matches(rule.when, objects[index].attributes)
            }
            if lit != set(self.signals):
                self.signals = tuple(sorted(lit))

    def listen(self) -> Cues:
        if not (self._speech or self._feedback or self.signals):
            return _SILENCE
        cues = Cues(tuple(self._speech), tuple(self._feedback), self.signals)
        self._speech, self._feedback = [], []
        return cues

    def say(self, text: str) -> None:
        self._on_say(text)
