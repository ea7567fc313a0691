"""Second chances: a thing that a skill has failed on is tried again, ever more rarely.

The wait is about as long as the trouble has already lasted. So a change is found within a time
like that of the trouble itself, and the failures spent on it grow only as its logarithm.
"""

from collections.abc import Iterable

from aci_ext.mind.context import State
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.hypotheses import kind_in
from aci_ext.mind.world_model.packing import Packer, Unpacker
from aci_ext.mind.world_model.skill_rules import SkillRules

HOPE = 0.6  # the chance of working that a try which is due is given
_GIVEN_UP = 0.25  # a success that was given less shows that the trouble is over
_PERSISTENCE = 12  # refusals in a row, before it may believe that no thing has a place
_NO_RUN = (-1, -1, 0)
_KEPT = 200  # failures of each skill


class Retries:
    def __init__(self, gap: float) -> None:
        self._gap = gap
        self.patience = 1.0  # on each wait, as the transmitters and affect now have it
        self._failed: dict[str, dict[View, tuple[int, int]]] = {}  # the first and the last episode
        self._urged: list[str] = []  # skills that it was told to try again, until they next fail
        self._refused: dict[int, tuple[int, int]] = {}  # in each scene, of things with no place
        self.turn = 0  # the places take turns to be offered such a thing
        self._run = _NO_RUN  # the scene, the episode of its last acceptance, and refusals since

    def urge(self, skills: Iterable[str]) -> None:
        self._urged, self._refused = list(skills), {}

    def is_due(self, skill: str, rules: SkillRules, slip: float, view: View, episode: int) -> bool:
        spans = list(self._bearing(skill, rules, slip, view).values())
        if not spans or skill in self._urged:  # an older brain has failures with no dates
            return skill in self._urged
        return self._is_time(min(span[0] for span in spans), max(s[1] for s in spans), episode)

    def may_offer(self, scene: int, episode: int) -> bool:
        """Whether to try again a thing that no place seems to accept. Episodes are the scene's."""
        where, accepted_in, refusals = self._run
        if where == scene and accepted_in < episode - 1 and refusals < _PERSISTENCE:
            return True  # that nothing belongs anywhere is likelier to be its own mistake
        if scene not in self._refused:
            return True
        first, last = self._refused[scene]  # an older brain dated these by its whole life
        return episode < last or self._is_time(first, last, episode)

    def judged(self, scene: int, episode: int, accepted: bool) -> None:
        """Any verdict."""
        _, accepted_in, refusals = self._run if self._run[0] == scene else _NO_RUN
        self._run = (scene, episode, 0) if accepted else (scene, accepted_in, refusals + 1)

    def offered(self, scene: int, episode: int, accepted: bool) -> None:
        first, _ = self._refused.pop(scene, (episode, episode))
        if not accepted:
            self._refused[scene] = (min(first, episode), episode)
            self.turn += 1

    def fail(self, skill: str, view: View, episode: int) -> None:
        failed = self._failed.setdefault(skill, {})
        failed[view] = (failed.pop(view, (episode,))[0], episode)
        if len(failed) > _KEPT:
            del failed[next(iter(failed))]
        self._urged = [each for each in self._urged if each != skill]

    def succeed(
        self, skill: str, rules: SkillRules, slip: float, view: View, chance: float
    ) -> None:
        """Before the success is counted. If the trouble is over, its failures are dropped."""
        if chance >= _GIVEN_UP:
            return
        bearing = self._bearing(skill, rules, slip, view)
        episodes = {episode for span in bearing.values() for episode in span}
        if len(episodes) > 1 or kind_in(view) in map(kind_in, bearing):
            rules.success.forgive(bearing)
            kept = self._failed[skill].items()
            self._failed[skill] = {failed: span for failed, span in kept if failed not in bearing}

    def _is_time(self, first: int, last: int, episode: int) -> bool:
        return episode - last >= max(1, round(self._gap * self.patience * max(1, last - first - 1)))

    def _bearing(
        self, skill: str, rules: SkillRules, slip: float, view: View
    ) -> dict[View, tuple[int, int]]:
        """The failures that are blamed on the same thing as that view would be."""
        failed = self._failed.get(skill, {})
        needed = [literal for literal, _ in rules.preconditions.belief(slip).likely(Stance.LIKELY)]
        lacking = [(atom, holds) for atom, holds in needed if view.holds(atom) != holds]
        alike = {
            other: span
            for other, span in failed.items()
            if any(other.holds(atom) != holds for atom, holds in lacking)
        }
        return alike or dict(failed)

    def state(self, packer: Packer) -> State:
        failed = {
            skill: [[packer.view(view), *span] for view, span in spans.items()]
            for skill, spans in self._failed.items()
        }
        homeless = {"homeless": list(self._refused.items()), "run": self._run, "turn": self.turn}
        return {"failed": failed, "urged": self._urged} | homeless

    def restore(self, state: State, unpacker: Unpacker) -> None:
        self._failed = {
            skill: {unpacker.view(view): (int(first), int(last)) for view, first, last in spans}
            for skill, spans in state["failed"].items()
        }
        self._urged = list(state["urged"])
        scene, accepted_in, refusals = map(int, state.get("run", _NO_RUN))
        self._run, self.turn = (scene, accepted_in, refusals), int(state.get("turn", 0))
        self._refused = {scene: (first, last) for scene, (first, last) in state.get("homeless", ())}
