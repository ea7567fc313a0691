"""All that the window shows, as plain values."""

from collections import deque
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from aci_ext.mind.modulation import TRANSMITTERS
from aci_ext.report.beliefs import by_interest
from aci_ext.run.recap import belief_in_words

if TYPE_CHECKING:
    from aci_ext.run.session import Session

BELIEFS_SHOWN = 5
RULES_SHOWN = 10
_OF_SKILLS = ("succeeded", "effect", "reward", "ends")  # the outcomes of the beliefs that are rules
LINES_SHOWN = 12


class ViewModel:
    _trace: Mapping[str, Any]
    _speech: list[dict[str, Any]]

    def __init__(self) -> None:
        self.status = self.error = ""
        self.loaded = False
        self._clear()

    @property
    def conversation(self) -> str:
        waiting = (f"operator (not yet heard): {text}" for text in self._unheard)
        return "\n".join([*self._lines, *waiting][-LINES_SHOWN:])

    def show_run(self, session: "Session") -> None:
        self._clear()
        self.notes = "\n".join([*session.warnings, f"Results: {session.folder}"])
        self._show_knowledge(session)
        self._show_score(session)

    def show_typed(self, text: str) -> None:
        self._unheard.append(text)

    def show_tick(self, session: "Session") -> None:
        """Called after every physics step, and nearly free unless the mind has ticked."""
        trace = session.last_trace
        if trace is self._trace:
            return
        self._trace = trace
        self._unheard.clear()
        self.levels.update(trace.get("levels", {}))
        if thought := trace.get("thought"):
            self.thought = f"{thought['text']} ({thought['source']})"
        if decision := trace.get("decision"):
            self.reasons, self.plan = _reasons(decision), _plan(decision)
        if "goals" in trace:
            self.goals = "\n".join(trace["goals"])
        if trace.get("predictions"):  # an outcome has just been seen, so beliefs have moved
            self._show_knowledge(session)
        if session.speech is not self._speech:
            self._speech, self._heard = session.speech, 0
        self._lines.extend(f"{said['who']}: {said['text']}" for said in self._speech[self._heard :])
        self._heard = len(self._speech)

    def show_episode_end(self, session: "Session") -> None:
        self.plan = ""
        self._show_knowledge(session)
        self._show_score(session)

    def show_closed(self, session: "Session") -> None:
        self._unheard.clear()
        self.notes = f"Saved in {session.folder}"

    def _clear(self) -> None:
        self.levels = dict.fromkeys(TRANSMITTERS, 0.0)
        self.thought = self.reasons = self.goals = self.beliefs = self.score = self.notes = ""
        self.plan = self.rules = ""
        self._lines: deque[str] = deque(maxlen=LINES_SHOWN)
        self._unheard: list[str] = []
        self._trace = {}
        self._speech = []
        self._heard = 0

    def _show_knowledge(self, session: "Session") -> None:
        beliefs = by_interest(session.mind.describe().get("beliefs", ()))
        rules = [belief for belief in beliefs if belief.get("outcome") in _OF_SKILLS]
        others = [belief for belief in beliefs if belief not in rules]
        self.beliefs, self.rules = _first(others, BELIEFS_SHOWN), _first(rules, RULES_SHOWN)

    def _show_score(self, session: "Session") -> None:
        if scores := [row["score"] for row in session.rows]:
            self.score = (
                f"{scores[-1]:.2f} in episode {len(scores)}; {fmean(scores):.2f} on average"
            )


def _reasons(decision: Mapping[str, Any]) -> str:
    options = (
        f"{option['score']:+.2f}  {option['text']}"
        + (f" (ruled out: {option['vetoed']})" if option["vetoed"] else "")
        for option in decision["options"][:3]
    )
    return "\n".join([decision["why"], *options])


def _plan(decision: Mapping[str, Any]) -> str:
    steps = [f"{step['text']}, {step['purpose']}".rstrip(", ") for step in decision.get("plan", ())]
    steps = steps or [option["text"] for option in decision["options"][:1]]
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def _first(beliefs: Sequence[Mapping[str, Any]], count: int) -> str:
    more = [f"... and {len(beliefs) - count} more"] * (len(beliefs) > count)
    return "\n".join([*map(belief_in_words, beliefs[:count]), *more])
