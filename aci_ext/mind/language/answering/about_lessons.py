"""What it has been taught, and by whom."""

import re

from aci_ext.mind.language.answering.known import cited
from aci_ext.mind.language.text import meanings
from aci_ext.mind.language.tree import Question
from aci_ext.mind.social.lessons import Lesson, Lessons

_MOST_LINES = 8
_SMALL_WORDS = frozenset(
    "a about am an and are can did do does i is it know me my of remember tell that the to "  # noqa: SIM905
    "was what when where which who you your".split()
)
_SAME = {"favourite": "like", "favorite": "like", "love": "like", "prefer": "like"}


def answer(question: Question, lessons: Lessons, asker: str) -> list[str]:
    line = f" {' '.join(question.words)} "
    own = [each for each in lessons.of("person", "note", "quality") if asker in ("", each.speaker)]
    own = [each for each in own if each.kind != "quality" or " your" in each.text]
    if re.search(" (?:my name|who am i|who i am|remember me|know me|call me) ", line):
        named = [each for each in own if each.kind == "person"]
        return told(named) or ["I do not know: you have not told me your name."]
    if question.has("your name|nickname, call you"):
        nicknames = [each for each in lessons.of("note") if each.text.startswith("my nickname")]
        return ["I am ACI.", *told(nicknames[-1:])] if nicknames else []
    if re.search(
        " (?:taught|(?:did|have) i (?:teach|tell|told) you(?= $)|(?:new|what) words) ", line + " "
    ):
        return told(lessons.all) or ["I have been taught nothing yet."]
    meant = f" {' '.join(meanings(line))} "
    spoken_of = [e for e in lessons.all if e.word and f" {' '.join(meanings(e.word))} " in meant]
    asks_meaning = re.search(" (?:means?|meaning|how (?:do you|to|would you)) ", line)
    if spoken_of and (
        asks_meaning or re.fullmatch(r" (?:what|who) (?:is|are) (?:an? |the )?\w+ ", line)
    ):
        return told(spoken_of)
    if found := re.fullmatch(r" what (?:does|do) (?:the word )?\W*(\w+)\W* mean ", line):
        return [f"I do not know: no one has taught me '{found[1]}'."]
    if re.search(" (?:call|called|name|named) ", line) and question.mentions:
        about = set(question.mentions[0].things.words)
        names = [e for e in lessons.of("name", "place") if about <= set(meanings(e.text))]
        return told(names)
    if re.search(" (?:opens?|unlocks?) ", line) and re.search(" (?:what|which|how) ", line):
        return told([e for e in lessons.of("rule") if set(question.place) <= set(meanings(e.text))])
    placed = [e for e in lessons.of("place", "note") if {*question.place} <= {*meanings(e.text)}]
    if placed and question.place and question.has("for $, about|go|goes|belongs"):
        return told(placed)
    asked = _gist(line)
    if (
        re.search(" (?:i|my|me) ", re.sub("(?:tell|show|remind) me", "", line))
        and not question.things
    ):
        personal = re.search(
            " (?:(?:is|are|remember) my (?!order|advice)|do i (?!need|have to)|am i )", line
        )
        unknown = ["I do not know: you have not told me."] if personal else []
        return told([each for each in own if asked & _gist(each.text)]) or unknown
    notes = [each for each in lessons.of("note") if not each.things or question.topic != "scene"]
    return told([each for each in notes if len(asked & _gist(each.text)) > len(asked) / 2])


def told(lessons: list[Lesson]) -> list[str]:
    return [
        cited(f"{each.text[0].upper()}{each.text[1:]}, as {each.speaker} told me", [each.memory])
        for each in lessons[-_MOST_LINES:]
    ]


def _gist(text: str) -> set[str]:
    words = (word for word in text.split() if word not in _SMALL_WORDS)
    return {_SAME.get(word, word) for word in meanings(" ".join(words))}
