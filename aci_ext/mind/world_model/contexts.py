"""How one account of the past branches into another: a new context, a variant, or a return.

An account keeps the context that it leaves in its library, just as it was. So what a rival account
learns meanwhile cannot spoil it. Accounts share their libraries' entries, which never change.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic

from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.cases import Case
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.eras import Era, P, Stay
from aci_ext.mind.world_model.hypotheses import CONSTANT, Bias, Hypothesis

BRIEF = 6  # cases: an unannounced stay with fewer may be no more than a run of false verdicts
_STORED_RIVALS = 8
_MOST_STAYS = 200
_IMAGINED_SCENES = 3
_RESTLESS, _CALMING = 0.03, 0.99  # what a change adds to the chance of a return; kept a case


class Branching(Generic[P]):
    def __init__(self, config: WorldModelConfig, prior: Callable[[], P]) -> None:
        self._config, self._prior = config, prior
        self.named = self.episode = self.cases = 0  # the last context's number, and the clocks
        self.scene = 0

    def era(self, cases: Iterable[Case], bias: Bias, rivals: Sequence[Hypothesis]) -> Era[P]:
        era = Era(self._config, self._prior(), bias)
        era.add(cases)
        era.suppose(rivals)
        return era

    def like(self, era: Era[P], cases: Iterable[Case]) -> Era[P]:
        """The same account, with other cases."""
        made = self.era(cases, era.bias, era.hypotheses)
        made.weight, made.searched, made.doubtful = era.weight, era.searched, era.doubtful
        made.stays, made.library, made.echoes = era.stays, era.library, era.echoes
        made.missed = era.missed
        return made

    def is_brief(self, era: Era[P]) -> bool:
        return era.stays[-1].unannounced and self.cases - era.stays[-1].case < BRIEF

    def new(self, left: Era[P], bias: Bias, odds_of_return: float, *, unannounced: bool) -> Era[P]:
        """A context with no cases. It listens for an old one: above all, for the latest."""
        era = self.era((), bias, [CONSTANT])
        if era.prior.by_likeness:
            era.suppose([CONSTANT, *era.prior.seeds, *bias.forms])
        self.named += 1
        self._leave(left, era, Stay(self.named, self.episode, self.cases, unannounced, self.scene))
        others = [context for context in reversed(list(era.library)) if context != left.context]
        shares = [1 / (rank + 1) ** 2 for rank in range(len(others))]
        era.echoes = {
            c: odds_of_return * s / sum(shares) for c, s in zip(others, shares, strict=True)
        }
        return era

    def variant(self, left: Era[P], new: Era[P], view: View) -> Era[P] | None:
        """The account in which only the rule for that view has changed, if there are others."""
        rule = left.best.hypothesis.cell
        cases = [case for case in left.cases.items() if rule(case[0]) != rule(view)]
        if sum(weight for *_, weight in cases) < BRIEF or len(cases) == len(left.cases.views):
            return None
        era = self.era(cases, left.bias, _leaders(left))
        self.named += 1
        era.stays = (*new.stays[:-1], new.stays[-1]._replace(context=self.named))
        era.library, era.searched = new.library, era.size
        return era

    def carried_over(self, left: Era[P], new: Era[P]) -> Era[P]:
        """The account in which the same rules hold in a new scene: a copy, free to differ."""
        era = self.like(left, left.cases.items())
        self.named += 1
        era.stays = (*new.stays[:-1], new.stays[-1]._replace(context=self.named, carried=True))
        era.library, era.echoes, era.weight = new.library, {}, 1.0
        return era

    def recalled(self, left: Era[P], context: int) -> Era[P]:
        era = self._thawed(left.library[context])
        self._leave(left, era, Stay(context, self.episode, self.cases, False, self.scene))
        return era

    def recognised(self, new: Era[P], context: int) -> Era[P]:
        """The account in which what seemed new has been that old context all along."""
        era = self._thawed(new.library[context])
        era.add(new.cases.items())
        *earlier, last = new.stays
        if new.library[context].stays[-1].scene != last.scene:  # a copy, for this scene
            self.named = context = self.named + 1
        back = earlier and earlier[-1].context == context  # from a brief stay
        era.stays = tuple(earlier) if back else (*earlier, last._replace(context=context))
        era.library = new.library
        return era

    def chance_of_return(self, era: Era[P]) -> float:
        """It grows in a world that has often changed without notice."""
        stays = era.stays[: -1 if self.is_brief(era) else None]
        lately = sum(_CALMING ** (self.cases - stay.case) for stay in stays if stay.unannounced)
        return min(0.5, self._config.change_prior + _RESTLESS * lately)

    def chance_of_own_rules(self, era: Era[P]) -> float:
        """That a new scene does not go by the last one's: about as often as others have not."""
        first = {stay.scene: stay for stay in reversed(era.stays)}
        own = [not stay.carried for stay in first.values() if stay is not era.stays[0]]
        return (sum(own) + _IMAGINED_SCENES * self._config.new_scene_prior) / (
            len(own) + _IMAGINED_SCENES
        )

    def _thawed(self, stored: Era[P]) -> Era[P]:
        era = self.era(stored.cases.items(), stored.bias, stored.hypotheses)
        era.searched = stored.searched
        return era

    def _leave(self, left: Era[P], era: Era[P], stay: Stay) -> None:
        stays, library = left.stays, dict(left.library)
        if self.is_brief(left):
            stays = stays[:-1]
        elif left.cases.views:
            stored = self.era(left.cases.items(), left.bias, _leaders(left))
            stored.stays, stored.searched = left.stays[-1:], left.searched
            library.pop(left.context, None)
            if len(library) >= self._config.max_contexts:
                del library[min(library, key=lambda context: library[context].size)]
            library[left.context] = stored
        era.stays, era.library = (*stays, stay)[-_MOST_STAYS:], library


def _leaders(era: Era[P]) -> list[Hypothesis]:
    """The best that can be stated comes first."""
    ranked = sorted(era.rivals, key=lambda rival: -rival.weight)[:_STORED_RIVALS]
    leaders = [era.best.hypothesis, *(rival.hypothesis for rival in ranked), *era.prior.seeds]
    return list(dict.fromkeys(leaders))
