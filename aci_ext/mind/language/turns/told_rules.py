"""Turns a rule that it is told into hints for the planner, and owns up to what came of them."""

from dataclasses import dataclass

from aci_ext.interfaces.attributes import qualities
from aci_ext.interfaces.body import SkillSpec
from aci_ext.mind.context import Context
from aci_ext.mind.language.grounding import known_things, matching, places_named
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.relations import sense_for, types_of
from aci_ext.mind.language.tree import Fragment, Order, Rule, Things
from aci_ext.mind.language.turns.dialogue import Dialogue
from aci_ext.mind.language.turns.pupil import Pupil
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.social.trust import Identity
from aci_ext.mind.thought import Source
from aci_ext.mind.wording import looks, spoken
from aci_ext.mind.world_model.hints import Description, Hint, Hints

_SURE = 0.95  # that experience has judged a rule rightly


@dataclass
class ToldRules:
    """Lives for one episode."""

    _context: Context
    _hints: Hints
    _lexicon: Lexicon
    _memory: Memory
    _identity: Identity
    _dialogue: Dialogue
    _pupil: Pupil

    def tell(self, rule: Rule, who: str) -> bool:
        """Whether it was understood."""
        situation, steps = self._dialogue.situation, list(map(self._step, rule.means))
        places = places_named(rule.opens, situation)
        sense = sense_for("open", (places[0],), situation) if len(places) == 1 else None
        if sense is None or not all(steps):
            self._dialogue.replies.append(
                f"I cannot tell what I should do, to open the {' '.join(rule.opens)}."
            )
            return False
        if not self._pupil.keep("rule", "", {}, rule.text, who):
            return False
        if not any((hint.speaker, hint.text) == (who, rule.text) for hint in self._hints.told):
            for skill, args in filter(None, steps):
                trust = self._identity.trust(who)
                self._hints.tell(Hint(who, rule.text, skill, args, sense.fact(places[0]), trust))
        return True

    def review(self) -> None:
        """Drop the hints of forgotten lessons, and weigh each speaker by what experience showed."""
        lessons, dialogue = self._pupil.lessons, self._dialogue
        rules = {(lesson.speaker, lesson.text): lesson for lesson in lessons.of("rule")}
        judged = {(h.speaker, h.text): (h, right) for h, right in self._hints.take_judged()}
        for said, (hint, right) in judged.items():
            if (lesson := rules.get(said)) is None:
                continue
            if_true = _SURE if right else 1 - _SURE
            self._identity.check(hint.speaker, if_true, 1 - if_true, float(right), lesson.memory)
            found = f"the {spoken(hint.brings[-1])} opened without that"
            found = "I have found it so" if right else f"I no longer believe it, since {found}"
            text = f"{hint.speaker} told me that {hint.text} [{lesson.memory}]. {found}."
            about = [lesson.memory]
            self._memory.note("lesson", text, {}, source=Source.OBSERVED, keep=True, about=about)
            dialogue.replies.append(text)
            if not right:
                lessons.forget([rules.pop(said)])
        for hint in [h for h in self._hints.told if (h.speaker, h.text) not in rules]:
            self._hints.forget(hint)

    def _step(self, means: Order | Fragment) -> tuple[str, tuple[Description, ...]] | None:
        """The body's skill that takes such arguments, and what they are like."""
        phrases = list(means.things)
        if means.where and len(means.where.names) == 1:
            phrases.append(Things(means.where.names[0]))
        elif len(phrases) == 1 and phrases[0].at:
            phrases = [Things(phrases[0].words), Things(phrases[0].at)]
        arguments = [each for each in map(self._argument, phrases) if each]
        named = means.skill if isinstance(means, Order) and means.action == "skill" else ""

        def fits(skill: SkillSpec) -> bool:
            types = skill.types or ()
            return len(types) == len(arguments) and all(
                kind in kinds for kind, (_, kinds) in zip(types, arguments, strict=True)
            )

        able = [s.name for s in self._context.skills if named in ("", s.name) and fits(s)]
        placed = any("entity" not in kinds for _, kinds in arguments)
        if len(arguments) < len(phrases) or len(able) != 1 or not (named or placed):
            return None
        return able[0], tuple(description for description, _ in arguments)

    def _argument(self, things: Things) -> tuple[Description, tuple[str, ...]] | None:
        """With its types. A place that goes by its colour is whichever has that colour."""
        situation, said = self._dialogue.situation, self._lexicon.attributes(things.words)
        if places := places_named(things.words, situation) if things.words else []:
            own = qualities(situation.places[places[0]].attributes)
            if said and said.items() <= own.items():
                return said, types_of(places[0], situation)
            return (places[0], types_of(places[0], situation)) if len(places) == 1 else None
        found = matching(things, known_things(situation).values(), situation)
        if said and len(said) == len(things.words):
            return said, types_of(found[0].id, situation) if found else ("entity",)
        return (looks(found[0].attributes), types_of(found[0].id, situation)) if found else None
