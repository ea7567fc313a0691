"""Roundabout ways of saying a thing, put into the direct way that the grammar knows."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from aci_ext.mind.language.text import shipped
from aci_ext.mind.language.tree import Words

_AUX = "(?:is|are|was|were|can|could|will|would|should|do|does|did|has|have)"
_WH = "(?:what|where|which|who|whose|how|why|when)"
ASKING = frozenset(re.findall("[a-z]+", f"{_AUX} {_WH} may am tell"))
_NOUN_PHRASE = r"(?:the|that|this|those|these|all|both|every\w*)\b"
_OPENING = re.compile(
    r"^(?:(?:so|ok|okay|well|hey|hi|hiya|hello|there(?= ,)|and|but|now|then|um|uh|hmm|oh|wow|sorry"
    r"|right(?= ,)|wait(?= ,)|excuse me|robot|please|by the way|anyway|also|honestly|seriously"
    r"|just curious|(?:just )?out of (?:interest|curiosity)|(?:quick|one more|last) question"
    r"|be honest|say(?= ,)|(?:tell|remind) me(?= ,)|[,:—–-]) )+"
    rf"(?={_WH}\b|{_AUX} (?!not)|may i|any idea|i wonder|tell me)"
)
_ENQUIRY = re.compile(
    r"^(?:(?:can|could|would|will) you (?:please )?)?(?:(?:tell|remind|show|let) (?:me|us)"
    r"(?: know| again)?|explain(?: to me)?|check|confirm|say|guess|describe|(?<=you )remember"
    r"|(?:find|work|figure) out(?= which| whether| if)(?!.* belongs? )"
    r"|determine|(?:see|test)(?= which| whether)"
    r"|do you (?:happen to |even )?(?:know|remember|recall)|(?:do you have |have you )?any idea"
    r"|i (?:wonder|was (?:just )?wondering|am wondering|am curious|forget|can not remember)"
    r"|(?:i|we|my \w+) (?:just )?(?:would like|would love|wants?|needs?) to know"
    r"|my \w+ (?:is asking|asks|wonders))(?: ,)?"
    rf" (?=(?:{_WH}|if|whether) \w)"
)
_TAG = re.compile(
    rf"^(?:so |and )?(?P<body>(?:{_NOUN_PHRASE}|(?:there|it|they|you)\b).+?)"
    rf" (?:, (?:right|correct|yes|yeah|no)|(?:, )?{_AUX} (?:not )?(?:it|they|you|there))$"
)
_CLAUSE = re.compile(rf"(?P<subject>.+?) (?P<aux>{_AUX})\b(?P<rest>.*)")
_WH_PHRASE = (
    r"(?:how many(?: \w+){0,2}?|how (?:heavy|big|much|old|tall|far|long)"
    rf"|(?:what|which) (?:colou?rs?|shapes?|sizes?|bins?)|{_WH})"
)
_EMBEDDED = re.compile(
    rf"^(?P<wh>{_WH_PHRASE}) (?:(?P<who>you|there|it|i) (?P<aux>{_AUX}|am)\b(?P<rest>.*)"
    rf"|(?P<what>(?:{_NOUN_PHRASE}|an? |your |my ).*) (?P<be>is|are|was|were)$)"
)

_CLASSES = {
    "<the>": _NOUN_PHRASE,
    "<to>": "(?:in|into|on|onto|to)",
    "<please>": "(?:please |now |can you |could you |let us |can we )*",
}


class Rewording(NamedTuple):
    example: str
    pattern: re.Pattern[str]
    plain: str


@cache
def table() -> dict[str, list[Rewording]]:
    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(re.sub(r"<\w+>", lambda name: _CLASSES[name[0]], pattern))

    return {
        when: [Rewording(example, compiled(pattern), plain) for example, pattern, plain in rows]
        for when, rows in shipped("rewording.yaml").items()
    }


def _reworded(text: str, when: str) -> str:
    for each in table()[when]:
        text = each.pattern.sub(each.plain, text)
    return text


def direct(words: Words, asked: bool, own_verb: bool) -> tuple[Words, bool]:
    """And whether it is then a question. "Do you know where it is?" is "Where is it?".

    `own_verb`: it has a verb of the body's or a taught one, which keeps its own meaning.
    """
    text = _OPENING.sub("", " ".join(words))
    if not (own_verb or (asked and text.startswith("have"))):
        text = _reworded(text, "always")
    if asked:
        text = re.sub(r"^(?:got )?any(?:thing)? (?!of |chance |idea)", "is there any ", text)
    if (tag := _TAG.fullmatch(text)) and (asked or " not " in text[tag.end("body") :]):
        body = tag["body"]
        if not re.match(r"you (?:can|could|should|will|must) (?:not )?\w+ the ", body):
            return tuple(_inverted(body).split()), True
    if (found := _ENQUIRY.match(text)) and not re.match(r"check how (?:heavy|much)", text):
        text, asked = text[found.end() :], True
        if text.startswith(("if ", "whether ")):
            text = _inverted(text.partition(" ")[2].removesuffix(" or not"))
        elif inner := _EMBEDDED.match(text):
            aux, rest = inner["aux"] or inner["be"], inner["rest"] or ""
            rest = rest or " do" * (aux in ("did", "do"))
            text = f"{inner['wh']} {aux} {inner['who'] or inner['what']}{rest}"
    return tuple(text.split()), asked


def _inverted(statement: str) -> str:
    """As a question that takes a yes or a no."""
    found = _CLAUSE.fullmatch(statement)
    if found and not (statement.startswith("you ") and found["subject"] != "you"):
        return f"{found['aux']} {found['subject']}{found['rest']}"
    past = re.match(r"you (?:just )?(?:put|\w+ed|saw|took) ", statement)
    return f"{'did' if past else 'do' if statement.startswith('you ') else 'does'} {statement}"


def whether(words: Words) -> Words:
    """The question that a statement answers: "There is a cube" gives "Is there a cube?"."""
    text = re.sub(r"^(?:(?:so|well|oh|i think|i reckon|i guess|i see|,) )+", "", " ".join(words))
    fits = re.match(rf"(?:{_NOUN_PHRASE}|there |it |they ).*?\b(?:is|are) ", text)
    return tuple(_inverted(text).split()) if fits else ()


def otherwise(words: Words) -> Iterator[Words]:
    text = " ".join(words)
    if (plain := _reworded(text, "otherwise")) != text:
        yield tuple(plain.split())
