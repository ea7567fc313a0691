"""First, last, ever, how many, when, where, which and how heavy: all read from the chronicle."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from aci_ext.interfaces.body import Attributes
from aci_ext.mind.language.answering.known import cited
from aci_ext.mind.language.answering.why import is_place
from aci_ext.mind.language.chronicle import Act, Chronicle
from aci_ext.mind.language.grounding import answers_to
from aci_ext.mind.language.paraphrase import destination, kind, listed, weight_text
from aci_ext.mind.language.text import spelling
from aci_ext.mind.language.tree import Question, Things, Where
from aci_ext.mind.wording import looks, name_of, spoken, times

_VERBS = {
    "see": "see|seen|saw|met|across|encounter(?:ed)?|shown|noticed?|spot(?:ted)?|on the table",
    "lift": "lift(?:ed)?|weigh(?:ed)?",
    "move": "moved?|moves|put|placed?|sort(?:ed)?|deliver(?:ed|ies|y)?|drop(?:ped)?|go|went|gone"
    "|end(?:ed)? up|sen[dt]|carr(?:y|ied)|used?",
    "": "touch(?:ed)?|handled?|pick(?:ed)?|do|done|you did|work|actions?"
    "|heavy|weight|heaviest|lightest",
}
_RESULTS = {
    "rejected": "reject(?:ed|ions?)?|wrong|mistakes?|errors?",
    "accepted": "accept(?:ed)?|(?:get|got) right|correct(?:ly)?",
    "failed": "fail(?:ed|ures?)?",
}
_PAST = re.compile(
    r" (?:did|was|were|went|ha(?:ve|s|d) (?:you(?! got)|we|any\w*|the|it|a|been|not)"
    r"|you have (?:\w+e[dn]|put|done|just)|ever|so far|you (?:\w+ )?(?:\w+ed|saw|put)) "
)
_TELLING = re.compile(
    r" (?:believe|learn\w*|t[eo]l[ld]|say|said|ask\w*|taught|know|think|orders?) "
)
_TENSES = {"see": ("seen", "saw"), "lift": ("weighed",) * 2, "move": ("moved",) * 2}
_MOST_LISTED = 8


def _cue(table: dict[str, str], line: str) -> str | None:
    return next((name for name, cues in table.items() if re.search(f" (?:{cues}) ", line)), None)


def is_about(question: Question) -> bool:
    line = f" {' '.join(question.words)} "
    doing = _cue(_VERBS, line) is not None or _cue(_RESULTS, line) or question.named
    narrowed = question.mentions or re.search(
        " (?:first|last|just|many|which|ever|when|where|often|it|that|them|so far"
        "|you did|\\w+thing|seen) ",
        line,
    )
    return (
        bool(_PAST.search(line) and doing and narrowed)
        and not _TELLING.search(line)
        and not question.has("^ do you have|need|want, can|could|would|will|should you put")
    )


@dataclass(frozen=True)
class Past:
    chronicle: Chronicle
    taught: Callable[[Attributes], frozenset[str]]  # the taught words for such a thing
    remembers: Callable[[str], object]  # whether a memory is still there to be cited

    def answer(self, question: Question) -> list[str]:
        line = f" {' '.join(question.words)} "
        verb, result = _cue(_VERBS, line) or "", _cue(_RESULTS, line) or ""
        result = "failed" if question.has("you * drop~") and not question.place else result
        weighing = re.search(
            " (?:how heavy|how much|weight|heaviest|lightest|did (?!you)(?:\\w+ )+weigh) "
            "|^ was (?:it|that) (?:heavy|light) ",
            line,
        )
        if weighing and not re.search(r" you (?:\w+ )?(?:moved|put|lifted|weighed) ", line):
            verb = ""
        words = (*question.strange, *question.things)
        acts = [act for act in self.chronicle.acts() if _fits(act, question, verb, result)]
        kinds = {tuple(act.thing.items()) for act in acts} if words else ()
        named = {k for k in kinds if answers_to(dict(k)) | self.taught(dict(k)) >= set(words)}
        acts = [act for act in acts if not words or tuple(act.thing.items()) in named]
        counts = re.search(" how (?:many|often) ", line)
        whole = self.chronicle.covers(question.episode)
        if not acts:
            lines = [_nothing(question, line, verb, result, whole)]
            elsewhere = replace(question, place=(), words=("what", "did", "you", "just", "do"))
            return (
                lines + self.answer(elsewhere) if question.place and question.has("it") else lines
            )
        if counts:
            return [self._count(acts, line, whole)]
        act = acts[0 if re.search(" (?:first|earliest) (?!episode)", line) else -1]
        if weighing:
            return [self._weight(acts, act, line)]
        if re.search(" (?:most|least)(?! recent)", line):
            return [_commonest(acts, line)]
        return [self._told(acts, act, line)]

    def _told(self, acts: Sequence[Act], act: Act, line: str) -> str:
        single = re.search(
            " (?:first|earliest|last|latest|recent(?:ly)?|just|it) (?!episode)", line
        )
        others = "" if single or len(acts) == 1 else f", the last of {len(acts)} times"
        if re.search(" (?:when|(?:what|which) episode) ", line):
            first = f"; the first was in episode {acts[0].episode}" * bool(others)
            return self._cited(f"In episode {act.episode}{others}{first}", act)
        if re.search(" (?:where|(?:what|which) (?:bin|place)) ", line) and act.verb != "see":
            return self._cited(f"{_where(act).capitalize()}{others}", act)
        if asked := re.search(
            " (?:what|which) (colour|shape|size) ", line.replace("color", "colour")
        ):
            values = (a.thing.get(asked[1], "unknown") for a in ([act] if single else acts))
            return self._cited(listed(dict.fromkeys(values)).capitalize(), act)
        if (
            re.search(" (?:you (?:just |last |have )?(?:do|done|did)|action) ", line)
            and " what " in line
        ):
            return " ".join(
                self._cited("", each) for each in ([act] if single else acts[-_MOST_LISTED:])
            )
        if not re.search(" (?:what|which|list|tell) ", line):
            return self._cited(
                "Yes" if single else f"Yes, {times(len(acts))}",
                act,
                "The last time, " * bool(others),
            )
        if single or len(acts) == 1:
            return self._cited(_name(act).capitalize(), act)
        names = list(dict.fromkeys(map(_name, reversed(acts))))
        names[_MOST_LISTED:] = [f"{len(names) - _MOST_LISTED} more kinds"] * (
            len(names) > _MOST_LISTED
        )
        return self._cited(listed(names).capitalize(), act, "Last of all, ")

    def _count(self, acts: Sequence[Act], line: str, whole: bool) -> str:
        count = len({act.episode for act in acts}) if " many episodes " in line else len(acts)
        number = f"{count}" if whole else f"At least {count}, in the part of my life on record"
        return self._cited(number, acts[-1], "The last time, " * (len(acts) > 1))

    def _weight(self, acts: Sequence[Act], act: Act, line: str) -> str:
        weighed = [each for each in acts if each.mass is not None or "weight" in each.thing]
        if not weighed or (" first " in line and act not in weighed):
            return "I do not know: I did not feel its weight."
        act = act if act in weighed else weighed[-1]
        if extreme := re.search(" (heaviest|lightest) ", line):
            sign = 1 if extreme[1] == "heaviest" else -1
            act = max(weighed, key=lambda each: sign * (each.mass or 0.0))
            return self._cited(
                f"{_name(act).capitalize()}, at {weight_text(act.thing, act.mass)}", act
            )
        return self._cited(weight_text(act.thing, act.mass).capitalize(), act)

    def _cited(self, answer: str, act: Act, lead: str = "") -> str:
        if act.verb not in _TENSES and act.thing and act.place and act.result != "failed":
            deed = f"I put {_name(act)} {_where(act)}"
        elif act.verb not in _TENSES:
            deed = f"I {'tried' if act.result == 'failed' else 'chose'} to {act.text}"
        else:
            verb = f"could not {act.verb}" if act.result == "failed" else _TENSES[act.verb][1]
            to = f" to the {spoken(act.place or 'table')}" * (act.verb == "move")
            deed = f"I {verb} {_name(act)}{to}"
        verdict = f", and it was {act.result}" * (act.result in ("accepted", "rejected"))
        when = f"in episode {act.episode}, at {act.time:g} s"
        text = f"{answer and f'{answer}. '}{lead}{deed} {when}{verdict}"
        return cited(text, filter(self.remembers, [act.memory]))


def _fits(act: Act, question: Question, verb: str, result: str) -> bool:
    if question.episode not in (None, act.episode) or (act.verb == "see") != (verb == "see"):
        return False
    own = act.verb not in _TENSES
    if question.named and act.verb not in question.named:
        return False
    carried = own and verb == "move" and bool(act.thing)
    if not (question.named or carried or verb in ("", act.verb)):
        return False
    if question.place and not is_place(question, act.place):
        return False
    binned = "bin" in spelling(act.place)
    if (
        not (question.place or binned or verb == "see")
        and question.has("the|a|any bin|bins")
        and not question.has("which|what bin")
    ):
        return False
    return act.result == result if result else act.result != "failed"


def _nothing(question: Question, line: str, verb: str, result: str, whole: bool) -> str:
    thing = kind(Things((*question.strange, *question.things)))
    done = _TENSES[verb][0] if verb and not question.named else "handled"
    place = f" {destination(Where('named', (question.place,)))}" * bool(question.place)
    done = "put" if place and verb == "move" else done
    when = f" in episode {question.episode}" * (question.episode is not None)
    deed = f"{done} any {thing}{place}{when}"
    if (
        whole
        and question.has("what * do|done|did $, what * so far")
        and not (question.things or when)
    ):
        return "I have done nothing yet."
    if not whole:
        return "I do not know: I have no record of that, but my record has gaps."
    asks_whether = not re.search(" (?:what|which|when|where|how) ", line)
    lead = "No. " if asks_whether else "None. " if " how many " in line else ""
    if result:
        outcome = "has failed" if result == "failed" else f"has been {result}"
        return f"{lead}Nothing that I did with any {thing}{place}{when} {outcome}."
    return f"{lead}I have {'not' if when else 'never'} {deed}."


def _commonest(acts: Sequence[Act], line: str) -> str:
    asked = re.search(" (colour|shape|size)s? ", line.replace("color", "colour"))
    by_place = re.search(" (?:where|(?:what|which) (?:bin|place)) ", line)
    counts = Counter(
        _where(act) if by_place else act.thing.get(asked[1], "unknown") if asked else _name(act)
        for act in acts
    )
    count = (min if " least " in line else max)(counts.values())
    names = listed(name for name in counts if counts[name] == count)
    return f"{names.capitalize()}: {times(count)}, of {len(acts)}."


def _name(act: Act) -> str:
    seen = looks(act.thing)
    return f"the {name_of(seen)}" if seen or act.verb in _TENSES else f"to {act.text}"


def _where(act: Act) -> str:
    return destination(Where("named", (spelling(act.place or "table"),)))
