"""One question about a skill, answered by a few rival accounts of which context holds now."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic

from aci_ext.mind.context import State
from aci_ext.mind.thinking import Thinking, finish
from aci_ext.mind.world_model.atoms import View
from aci_ext.mind.world_model.cases import Case, Label
from aci_ext.mind.world_model.config import WorldModelConfig
from aci_ext.mind.world_model.contexts import Branching
from aci_ext.mind.world_model.cues import Cues, Setting
from aci_ext.mind.world_model.era_packing import pack_eras, unpack_eras
from aci_ext.mind.world_model.eras import Cell, Era, P, Rival
from aci_ext.mind.world_model.hypotheses import CONSTANT, UNBIASED, Bias
from aci_ext.mind.world_model.packing import Packer, Unpacker

_DEAD_ERA = 1e-4  # of the belief
_NEGLIGIBLE = 1e-3  # a rival's or an era's share of a prediction
_GROWTH = 1.5  # by which the cases may multiply before the search is due again
_NIGHTLY_GROWTH = 1.25
_STIRRING = 0.1  # an era with less of the belief keeps the rivals that it has
_HEARD = 0.02  # of the belief: an echo with as much becomes an account of its own
_VARIANT = 0.5  # the odds that one rule has changed, against all of them
_FAMILIAR = 0.2  # the odds that a new scene goes by an old context, against a new one


class RuleSets(Generic[P]):
    def __init__(self, config: WorldModelConfig, prior: Callable[[], P]) -> None:
        self._config, self._branching = config, Branching(config, prior)
        self.eras = [self._branching.era((), UNBIASED, [CONSTANT])]
        self.cues = Cues()
        self._fresh = False  # there have been cases since the last sleep
        self._searches: Iterator[int] = iter(())

    @property
    def era(self) -> Era[P]:
        return max(self.eras, key=lambda era: era.weight)

    @property
    def stored(self) -> list[Era[P]]:
        """Of every account."""
        return list(dict.fromkeys(each for era in self.eras for each in era.library.values()))

    @property
    def changes(self) -> list[int]:
        """The episodes in which another context has taken over."""
        stays = self.era.stays[1 : -1 if self._branching.is_brief(self.era) else None]
        return [stay.episode for stay in stays if not stay.carried]

    def mixture(self, view: View) -> Iterator[tuple[P, list[float], list[Cell]]]:
        """For each era, the cells that the view falls in and the weight of each."""
        for era in self.eras:
            rivals = self.weighty(era)
            if rivals:
                weights = [era.weight * rival.weight for rival in rivals]
                yield era.prior, weights, [era.cell(rival, view) for rival in rivals]

    def rivals(self) -> list[tuple[float, Era[P], Rival]]:
        return [(e.weight * r.weight, e, r) for e in self.eras for r in self.weighty(e)]

    def weighty(self, era: Era[P]) -> list[Rival]:
        rivals = era.rivals if era.weight > _NEGLIGIBLE else ()
        return [rival for rival in rivals if era.weight * rival.weight > _NEGLIGIBLE]

    def enter(self, setting: Setting, anew: Callable[[], Bias] | None = None) -> None:
        """An episode begins. With `anew`, a scene never met before may well have new rules."""
        finish(self.rethink())
        self._branching.episode, era = setting.episode, self.era
        self._branching.scene = setting.scene
        called = self.cues.see(setting, era.context, era.library)
        if called is not None:
            context, chance = called
            self._branch([self._branching.recalled(era, context)], [chance])
        elif anew and setting.novel and era.cases.views:
            new = self._branching.new(era, anew(), _FAMILIAR, unannounced=False)
            self.eras = [self._branching.carried_over(era, new)]
            self._branch([new], [self._branching.chance_of_own_rules(era)])
        elif setting.novel and not era.cases.views:  # it is still free for any scene
            era.stays = (*era.stays[:-1], era.stays[-1]._replace(scene=setting.scene))

    def suspect_change(self, chance: float, view: View | None, bias: Bias = UNBIASED) -> None:
        """That the world has just changed: wholly, or only for such a view, or back again."""
        finish(self.rethink())
        era, branching = self.era, self._branching
        odds = max(branching.chance_of_return(era) / chance, 1.0)
        new = branching.new(era, bias, odds, unannounced=True)
        variant = None if view is None else branching.variant(era, new, view)
        self._branch([new, *filter(None, [variant])], [chance, _VARIANT * chance * (1 - chance)])

    def observe(self, view: View, label: Label, rethink_below: float, weight: float = 1.0) -> None:
        """An era that gave the label less than that chance searches its structure again."""
        finish(self.rethink())
        self._fresh = True
        self._branching.cases += 1
        most = max(len(era.cases.labels) for era in self.eras)

        def share(era: Era[P]) -> float:
            """ "Something new" must be shared among the labels that only other eras know."""
            named = era.prior.by_likeness or label in era.cases.labels
            return 1.0 if named else 1 / (1 + max(most - len(era.cases.labels), 0))

        leader, given = self.era, {}
        for era in self.eras:
            fit = share(era)
            given[era] = chance = era.observe(view, label, weight)
            era.weight *= (fit := fit * chance)
            era.doubtful |= chance < rethink_below and not era.plain
            for context, old in ((each, era.library[each]) for each in era.echoes):
                era.echoes[context] *= (share(old) * old.chance(view, label)) ** weight / fit
        self._recognise()
        # A search may yet explain the surprise, so the leader must not be crowded out before it.
        self._keep(
            self.eras, spared=leader if leader.doubtful and leader.prior.by_likeness else None
        )
        due = [era for era in self.eras if era.doubtful or era.grown(_GROWTH)]
        due = [era for era in due if era is leader] + [
            era
            for era in due
            if era is not leader
            if era.weight > _STIRRING or not (era.searched or era.prior.by_likeness)
        ]
        self._searches = self._search(due[:2], (view, label, weight), given)

    def retract(self, doubted: Callable[[View, Label], bool]) -> None:
        """Those cases no longer hold."""
        finish(self.rethink())
        for index, era in enumerate(self.eras):
            kept = [case for case in era.cases.items() if not doubted(*case[:2])]
            if len(kept) < len(era.cases.views):
                self.eras[index] = self._branching.like(era, kept)
                finish(self.eras[index].search())

    def amend(self, views: Mapping[View, View]) -> None:
        """More has become known of those cases."""
        finish(self.rethink())
        for index, era in enumerate(self.eras if views else ()):
            cases = [(views.get(view, view), label, w) for view, label, w in era.cases.items()]
            self.eras[index] = self._branching.like(era, cases)

    def prepare(self) -> None:
        """Count now what would otherwise be counted in a tick."""
        heard = [era.library[context] for era in self.eras for context in era.echoes]
        for era in (*self.eras, *self.era.library.values(), *heard):
            if era.uncounted:
                era.count(era.hypotheses)

    def rethink(self) -> Thinking[None]:
        """Go on with the searches that the last case asked for; the old rivals serve meanwhile."""
        # Not `yield from`: a thought that is dropped must not take these with it.
        while (work := next(self._searches, None)) is not None:
            yield work

    def sleep(self, keep: float, most: int, *, lasting: bool = False) -> None:
        """Let the cases fade to `keep`: if `lasting`, only those of a contradicted rule."""
        finish(self.rethink())
        stays = self.era.stays[: -1 if self._branching.is_brief(self.era) else None]
        self.cues.settle(self.era.context, stays[-1].context)
        self._keep([e for e in self.eras if e.weight > _NEGLIGIBLE or self._branching.is_brief(e)])
        for index, era in enumerate(self.eras):
            era.fade(keep, everywhere=not lasting)
            if (cases := era.thinned(most)) is not None:
                era = self.eras[index] = self._branching.like(era, cases)
            due = era.doubtful or (self._fresh and era.grown(_NIGHTLY_GROWTH))
            if due and era.weight > _STIRRING and era.cases.views:
                finish(era.search())
            elif self._fresh:
                era.suppose(era.hypotheses)
        self._fresh = False

    def _search(self, eras: list[Era[P]], case: Case, given: dict[Era[P], float]) -> Thinking[None]:
        """A surprise that a finer rule explains, such as a nearer threshold, was no change."""
        for era in eras:
            surprised = era.doubtful and era.prior.by_likeness and era in given
            yield from era.search()
            if surprised:
                era.weight *= max(1.0, era.hindsight(*case) / given[era])
        if eras:
            self._keep(self.eras)

    def _branch(self, eras: list[Era[P]], chances: list[float]) -> None:
        for era in self.eras:
            era.weight *= 1 - sum(chances[: len(eras)])
        for era, chance in zip(eras, chances, strict=False):
            era.weight = chance
            self._admit(era)

    def _admit(self, era: Era[P]) -> None:
        """Of two accounts that agree on the present context, the likelier speaks for both."""
        twin = next((each for each in self.eras if each.context == era.context), None)
        if twin is None:
            self.eras.append(era)
            return
        kept = max(twin, era, key=lambda each: each.weight)
        kept.weight = twin.weight + era.weight
        self.eras[self.eras.index(twin)] = kept

    def _recognise(self) -> None:
        total = sum(era.weight for era in self.eras)
        for era, weight in [(era, era.weight) for era in self.eras]:
            odds = sorted(era.echoes.items(), key=lambda item: -item[1])
            heard = [item for item in odds if item[1] * weight > _HEARD * total][:2]
            era.echoes = {c: each for c, each in odds[len(heard) :] if each > _NEGLIGIBLE}
            for context, each in heard:
                old = self._branching.recognised(era, context)
                old.weight = each * weight
                self._admit(old)

    def _keep(self, eras: list[Era[P]], spared: Era[P] | None = None) -> None:
        ranked = sorted(eras, key=lambda era: -era.weight)[: self._config.max_eras]
        self.eras = [era for era in ranked if era.weight > _DEAD_ERA * ranked[0].weight]
        self.eras += [era for era in eras if era is spared and era not in self.eras]
        total = sum(era.weight for era in self.eras)
        for era in self.eras:
            era.weight /= total

    def state(self, packer: Packer) -> State:
        clocks = [self._branching.named, self._branching.episode, self._branching.cases]
        return pack_eras(self.eras, packer) | {
            "clocks": clocks,
            "scene": self._branching.scene,
            "cues": self.cues.state(),
        }

    def restore(self, state: Any, unpacker: Unpacker) -> None:
        saved: State = state if isinstance(state, dict) else {"eras": state}  # before contexts
        self.eras = unpack_eras(saved, unpacker, self._branching)
        clocks = saved.get("clocks", (len(self.eras), 0, 0))
        self._branching.named, self._branching.episode, self._branching.cases = map(int, clocks)
        self._branching.scene = int(saved.get("scene", 0))
        self.cues.restore(saved.get("cues", {}))
