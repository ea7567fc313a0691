"""Soar's episodic memory, filled with a brain's actions. Only the bench uses it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import soar_sml as sml

from aci_ext.errors import AciError
from aci_ext.interfaces.body import Attributes

_SETTINGS = (
    "trace 0",
    "soar wait-snc on",
    "soar stop-phase input",
    "epmem --set learning on",
    "epmem --set trigger dc",
    "epmem --set graph-match off",  # the cues are flat, so it would only cost Soar time
    """sp {ask (state <s> ^superstate nil ^io.input-link.cue <cue> ^epmem.command <command>)
       --> (<command> ^query.io.input-link.action <cue>)}""",
)


class EpisodicMemory:
    """One episode for each action, in Soar's default store: SQLite in RAM."""

    def __init__(self, actions: Iterable[Mapping[str, Any]]) -> None:
        self._kernel = sml.Kernel.CreateKernelInCurrentThread(True, sml.Kernel.kSuppressListener)
        self._kernel.SetAutoCommit(False)
        self._agent = self._kernel.CreateAgent("bench")
        for setting in _SETTINGS:
            self._command(setting)
        self._store(actions)
        self._command("epmem --set trigger none")
        self._command("epmem --set timers one")

    def retrieve(
        self, skill: str, attributes: Attributes, timer: Callable[[], float]
    ) -> tuple[int, float]:
        """The best match's number, from 1, and the seconds that it took.

        Soar's own timer leaves out the client and the rules, but is a wall clock. It gets the
        lesser of that and of `timer` around the whole decision cycle.
        """
        before, queries = self._seconds(), self._statistic("queries")
        cue = self._agent.GetInputLink().CreateIdWME("cue")
        for name, value in _facts(skill, attributes).items():
            cue.CreateStringWME(name, value)
        began = timer()
        self._cycle()
        seconds = min(timer() - began, self._seconds() - before)
        if self._statistic("queries") != queries + 1:
            raise AciError("Soar did not run the query, so its time would mean nothing.")
        cue.DestroyWME()
        self._cycle()
        return self._statistic("qry-ret"), seconds

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._kernel.Shutdown()

    def _store(self, actions: Iterable[Mapping[str, Any]]) -> None:
        link = self._agent.GetInputLink().CreateIdWME("action")
        held: dict[tuple[str, str], Any] = {}
        for action in actions:
            outcome = {name: str(action[name]) for name in ("place", "succeeded", "accepted")}
            facts = (_facts(action["skill"], action["attributes"]) | outcome).items()
            for fact in held.keys() - facts:
                held.pop(fact).DestroyWME()
            for fact in sorted(facts - held.keys()):
                held[fact] = link.CreateStringWME(*fact)
            self._cycle()

    def _cycle(self) -> None:
        """Input, rules, then output, after which episodic memory stores and retrieves."""
        self._agent.Commit()
        self._agent.RunSelf(1)

    def _seconds(self) -> float:
        return float(self._command("epmem --timers _total"))

    def _statistic(self, name: str) -> int:
        return int(self._command(f"epmem --stats {name}"))

    def _command(self, line: str) -> str:
        reply: str = self._agent.ExecuteCommandLine(line)
        if not self._agent.GetLastCommandLineResult():
            raise AciError(f"Soar refused `{line}`: {reply}")
        return reply


def _facts(skill: str, attributes: Attributes) -> dict[str, str]:
    return {"skill": skill, **{f"has-{name}": str(value) for name, value in attributes.items()}}
