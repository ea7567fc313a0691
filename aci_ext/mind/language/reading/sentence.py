"""Reads one sentence, by the first of several ways that makes sense of all of it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from aci_ext.mind.language.cues import cue, line
from aci_ext.mind.language.reading import chat, courtesy, gist, mentions, rewording
from aci_ext.mind.language.reading.mdn import Parse
from aci_ext.mind.language.reading.mending import Mender, Said
from aci_ext.mind.language.reading.teaching import Teacher
from aci_ext.mind.language.text import turned
from aci_ext.mind.language.tree import (
    Chat,
    Claim,
    Control,
    Fragment,
    Node,
    Note,
    Order,
    Question,
    Tag,
    Unparsed,
    Words,
)

_MOST_PARTS = 6
_ASSENTS = (
    Control("yes"),
    Control("no"),
    Control("resume"),
)  # beside other words, they free nothing
_BREAKS = (",", ":", "-", "–", "—")
_CONJUNCTIONS = ("and", "but", "so", "because", "then")
_BEGINS_A_CLAUSE = re.compile(
    r"i|you|we|it|that|there|what|which|where|how|why|who|tell|let|compare|count|say|report|please|do|is|are|can|could|the"
)
_OF_THE_SCENE = frozenset(
    "THE A ALL NUMBER ADJECTIVE SIDE RANK NOUN ONE THING PLACE TABLE IS IN LINK THERE THAT IT THEM "  # noqa: SIM905
    "SEE OF AND SAME ATTRIBUTE EVERYTHING".split()
)
_MAY_REQUEST = """^ do you want|think|fancy|reckon|suppose|care * put~|move|moving|place|placing,
    ^ could|can|may i * you to, ^ is|show * you can|could, ^ have a go,
    ^ which * and put|move"""
_WHEN_DONE = re.compile(r"(?:let me know|tell me|say) (?:when|once) (?:you|it|that) \w+ \w+")


def read(words: Words, text: str, mender: Mender) -> Said:
    if pleasantry := chat.pleasantry(words):
        return _whole(pleasantry, words, text, mender)
    words = courtesy.after_heading(words)
    said = _clause(words, text, mender)
    if _is_clear(said) and not _asks(said):
        return said
    return _in_parts(said.words if not said.guessed else words, text, mender, said) or said


def _clause(words: Words, text: str, mender: Mender) -> Said:
    if pleasantry := chat.pleasantry(words):
        return _whole(pleasantry, words, text, mender)
    if _WHEN_DONE.fullmatch(" ".join(words)):
        words, text = ("are", "you", "done"), f"{text}?"
    own_verb = any(token.kind in ("CALL", "SKILL") for token in mender.tokens(words))
    own_verb |= any(verb[0] in words for verb in mender.lexicon.macros)
    words, asked = rewording.direct(words, text.rstrip().endswith("?"), own_verb)
    text += "?" * (asked and not text.rstrip().endswith("?"))
    if not words:
        return mender.best(words, text)
    lesson = Teacher(mender.lexicon, mender.part).lesson(words, text)
    notes = (node for node in lesson if isinstance(node, Note) and not node.name)
    vague = any(not note.harmless or words[-1] == "you" for note in notes)
    if lesson and not (
        vague and (_small_talk(words, text, mender) or gist.order(words, mender.tokens(words)))
    ):
        return Said(text, words, Parse(lesson, frozenset(), 0, mender.tokens(words)))
    said = mender.best(words, text)
    if _is_clear(said) and not _asks(said) and not _is_vague(said):
        return said
    if not _is_clear(said) or cue(_MAY_REQUEST).search(line(said.words)):
        for other in _other_words(said.words if not said.guessed else words, mender):
            found = mender.best(other, text.rstrip("?"))
            if _is_clear(found) and all(map(_is_an_order, found.parse.nodes)):
                marks = found.parse.marks | said.parse.marks | {"request"}
                parse = replace(found.parse, marks=marks)
                return found._replace(parse=parse, repairs=said.repairs + found.repairs, loose=True)
    if not any(isinstance(node, Control) for node in said.parse.nodes):
        return _loosely(said, words, mender)
    return said


def _other_words(words: Words, mender: Mender) -> Iterator[Words]:
    yield from rewording.otherwise(words)
    for core in courtesy.unwrapped(words, mender.lexicon):
        if all(token.kind != "WORD" for token in mender.tokens(core)):
            yield core
        yield from rewording.otherwise(core)
    if order := gist.order(words, mender.tokens(words)):
        yield order


def _loosely(said: Said, unmended: Words, mender: Mender) -> Said:
    """As small talk, or as a statement that it can check against what it sees."""
    nodes, tokens = said.parse.nodes, said.parse.tokens
    ordered = any(isinstance(node, Order | Claim) for node in nodes)
    if any(isinstance(node, Question) and node.tag is Tag.MATH for node in nodes):
        return said
    may_chat = not (ordered and mentions.spoken_of(tokens)) or _is_vague(said)
    ways = (_small_talk(words, said.text, mender) for words in (unmended, said.words))
    if may_chat and (talk := next(filter(None, ways), None)):
        return Said(said.text, said.words, replace(said.parse, nodes=(talk,)))
    own = any(a.text == "your" and b.kind == "WORD" for a, b in pairwise(tokens))
    if ordered and own and not mentions.spoken_of(tokens):  # "Raise your arm."
        verb = next(token.text for token in tokens if token.kind != "MARK").split()[0]
        unable = turned(said.words[said.words.index(verb) :]) if verb in said.words else verb
        return said._replace(
            parse=replace(said.parse, nodes=(Unparsed(said.text, f"{unable} on request"),))
        )
    plain = all(token.kind in _OF_THE_SCENE or token.value == "hedge" for token in tokens)
    stated = all(isinstance(node, Unparsed | Note) for node in nodes) and mentions.spoken_of(tokens)
    if plain and stated and (question := rewording.whether(said.words)):
        return mender.best(question, f"{said.text}?")
    return said


def _small_talk(words: Words, text: str, mender: Mender) -> Chat | None:
    asked = text.rstrip().endswith("?") or words[0] in rewording.ASKING
    tokens = mender.tokens(words)
    points = mentions.refers(tokens) or mentions.denies(tokens)
    return chat.topic(words, asked=asked, of_things=bool(mentions.spoken_of(tokens)), points=points)


def _in_parts(words: Words, text: str, mender: Mender, whole: Said) -> Said | None:
    """Clause by clause. If any is not understood, the orders among them are only guesses."""
    cuts = [0, *_cuts(words), len(words)]
    if not 2 < len(cuts) <= _MOST_PARTS + 1:
        return None
    parts: list[Said] = []
    at = 0
    while at < len(cuts) - 1:
        ends = range(len(cuts) - (at == 0) - 1, at, -1)
        for end in ends:
            run = _trimmed(words[cuts[at] : cuts[end]])
            said = _clause(run, text if end == len(cuts) - 1 else text.rstrip("?"), mender)
            if _is_clear(said) and not _asks(said):
                break
        parts, at = [*parts, said], end
    nodes = [node for part in parts for node in part.parse.nodes if node not in _ASSENTS]
    work = [node for node in nodes if not _is_courtesy(node)]
    if not _is_better_cut(whole, parts, work):
        return None
    denied = any(mentions.denies(part.parse.tokens) for part in parts[:-1] if not _is_kind(part))
    doubtful = denied or any(part.guessed or not _is_clear(part) for part in parts)
    nodes = work or nodes[-1:] or list(whole.parse.nodes)
    tokens = tuple(token for part in parts if not _is_kind(part) for token in part.parse.tokens)
    marks = frozenset().union(*(part.parse.marks for part in parts))
    repairs = whole.repairs + tuple(repair for part in parts for repair in part.repairs)
    guessed = doubtful and any(isinstance(node, Order | Claim) for node in nodes)
    return Said(text, words, Parse(tuple(nodes), marks, 0, tokens), guessed, repairs, loose=True)


def _is_better_cut(whole: Said, parts: list[Said], work: list[Node]) -> bool:
    unread = [part for part in parts if not _is_clear(part)]
    if _asks(whole) and _is_clear(whole):  # "What if I say, put it there?" orders nothing
        return not unread and all(isinstance(node, Question | Chat) for node in work)
    if any(word in ("if", "when", "unless") for part in unread for word in part.words[:1]):
        return False
    if not work or any(map(_is_worth_a_cut, work)):
        return True
    talk = any(isinstance(node, Chat) for node in work)
    return all(
        isinstance(node, Fragment) or (talk and not isinstance(node, Chat | Note))
        for node in whole.parse.nodes
    )


def _cuts(words: Words) -> list[int]:
    found = [
        n
        for n, (word, following) in enumerate(pairwise(words))
        if n and words[n - 1] not in (*_BREAKS, *_CONJUNCTIONS)
        if word in _BREAKS or (word in _CONJUNCTIONS and _begins_a_clause(following))
    ]
    return [n for n in found if _trimmed(words[n:])]


def _begins_a_clause(word: str) -> bool:
    return word in _CONJUNCTIONS or (word != "the" and bool(_BEGINS_A_CLAUSE.fullmatch(word)))


def _trimmed(words: Words) -> Words:
    """ "Then" is kept, since it gives the order of the work."""
    while words and words[0] in (*_BREAKS, *_CONJUNCTIONS[:-1]):
        words = words[1:]
    return words


def _whole(node: Chat, words: Words, text: str, mender: Mender) -> Said:
    return Said(text, words, Parse((node,), frozenset({"thanks"}), 0, mender.tokens(words)))


def _is_clear(said: Said) -> bool:
    def clear(node: Node) -> bool:
        if isinstance(node, Order | Claim | Fragment):
            return all(token.kind != "WORD" for token in said.parse.tokens)
        if isinstance(node, Chat | Note):
            return node.harmless
        return not isinstance(node, Unparsed) and said.parse.strain < 20

    return all(map(clear, said.parse.nodes)) and not (_asks(said) and said.parse.strain >= 10)


def _is_vague(said: Said) -> bool:
    """A phrase with praise in it, as "Nice cubes", or an order with nothing to do it to."""
    phrase = "praise" in said.parse.marks and any(isinstance(n, Fragment) for n in said.parse.nodes)
    able = cue("^ can you * things|stuff, ^ can|could you * two|both at once").search(
        line(said.words)
    )
    return phrase or bool(
        able
        and said.text.endswith("?")
        and not any(t.kind == "ADJECTIVE" for t in said.parse.tokens)
    )


def _asks(said: Said) -> bool:
    return any(isinstance(node, Question) and node.words for node in said.parse.nodes)


def _is_kind(said: Said) -> bool:
    return all(map(_is_courtesy, said.parse.nodes))


def _is_courtesy(node: Node) -> bool:
    if isinstance(node, Question):
        return node.tag is Tag.SOCIAL and not node.words
    return isinstance(node, Chat) and node.harmless


def _is_worth_a_cut(node: Node) -> bool:
    return isinstance(node, Order | Control | Claim) or (
        isinstance(node, Question) and node.topic != "search"
    )


def _is_an_order(node: Node) -> bool:
    if isinstance(node, Order):
        return node.action != "move" or node.where is not None or node.negated
    return node == Control("resume") or (isinstance(node, Claim) and node.directs)
