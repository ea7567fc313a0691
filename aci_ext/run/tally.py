"""Counts what passes between body and mind in one episode, for its row and its logs."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from aci_ext.interfaces.body import Percept, Status
from aci_ext.report.folder import Row, number
from aci_ext.world.referee import Verdict


class Tally:
    def __init__(self, episode: int, life_episode: int) -> None:
        self.episode = episode
        self.life_episode = life_episode
        self.time = 0.0
        self.actions = 0
        self.steps = 0  # the actions that are not to look, to speak or to halt
        self.speech: list[dict[str, Any]] = []
        self.audit: list[dict[str, Any]] = []
        self._reward = 0.0
        self._failures = 0
        self._tick_seconds: list[float] = []
        self._began = time.perf_counter()

    def perceived(self, percept: Percept) -> None:
        for speech in percept.cues.speech:
            self.said(speech.who, speech.text)
        self._reward += percept.reward
        for feedback in percept.cues.feedback:
            self._reward += 1 if feedback.accepted else -1
        for outcome in percept.outcomes:
            self._failures += outcome.status in (Status.FAILED, Status.BLOCKED)

    def thought(self, trace: Mapping[str, Any], seconds: float) -> None:
        self._tick_seconds.append(seconds)
        for entry in trace.get("safety", ()):
            self.audit.append(self._stamp() | entry)

    def said(self, who: str, text: str) -> None:
        self.speech.append(self._stamp() | {"who": who, "text": text})

    def row(self, verdict: Verdict, simulator: str) -> Row:
        median, slowest = np.percentile(self._tick_seconds or [0.0], (50, 99)).tolist()
        return {
            "episode": self.episode,
            "life_episode": self.life_episode,
            "success": int(verdict.success),
            "score": round(verdict.score, 6),
            "best_possible": round(verdict.best_possible, 6),
            "reward": number(round(self._reward, 6)),
            "actions": self.actions,
            "failed_actions": self._failures,
            "moved": verdict.moved,
            "hard_violations": verdict.hard_violations,
            "sim_seconds": round(self.time, 3),
            "wall_seconds": round(time.perf_counter() - self._began, 4),
            "tick_p50_ms": round(1000 * median, 4),
            "tick_p99_ms": round(1000 * slowest, 4),
            "simulator": simulator,
            "steps": self.steps,
            "fewest_steps": verdict.fewest_steps,
        }

    def _stamp(self) -> dict[str, Any]:
        return {"episode": self.episode, "time": round(self.time, 2)}
