"""Tags a question by its cue words. A question moves nothing, so a loose reading does no harm."""

import re
from collections.abc import Sequence

from aci_ext.mind.language import arithmetic
from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.phrases import content
from aci_ext.mind.language.tree import Question, Tag, Words

MEMORY_ID = re.compile(r"\b[a-z]\d+(?:\.\d+)?\b")

_OPENERS = (
    "why", "what", "who", "whom", "whose", "where", "which", "how", "is", "are", "was", "were",
    "did", "does", "have", "has", "tell", "explain", "describe", "list", "show", "recall",
    "remember", "remind", "introduce", "suppose", "summarise", "summarize", "help",
)  # fmt: skip
_OPENING_PAIRS = (
    "do you",
    "when did",
    "when was",
    "when were",
    "should i",
    "would the",
    "will the",
)

# The first row with one of its cues in the question wins.
_TOPICS = (
    (Tag.EXPLAIN, "what_if", "what if, happen if, happens if, happened if, suppose, would the, will the"),
    (Tag.SOCIAL, "trust", "trust, trusted, reliable, trustworthy, unreliable, rely, liar, lying, lies"),
    (Tag.SOCIAL, "trust", "who do you believe, whom do you believe, adviser is, advisers, advisors"),
    (Tag.EXPLAIN, "why", "why, how come, explain, reason, what made you"),
    (Tag.RECALL, "episode", "episode, episodes ago"),
    (Tag.NAMESELF, "skills", "can you do, able to do, your skills, capable, help"),
    (Tag.NAMESELF, "state", "how are you, do you feel, feeling, your mood, conscious, alive"),
    (Tag.NAMESELF, "self", "who are you, yourself, your name, your story, how old, who you are"),
    (Tag.PLAN, "goals", "goal, goals, orders, standing, plan, plans, you doing, promise, promised"),
    (Tag.PLAN, "goals", "working on, to do, do next, errands, your task, your tasks"),
    (Tag.NAMESELF, "self", "what are you"),
    (Tag.RECALL, "search", "remember, recall, remind, ever, when did, when was, when were"),
    (Tag.FACTUAL, "beliefs", "believe, belief, beliefs, learned, learnt, sure, confident, certain"),
    (Tag.FACTUAL, "beliefs", "belong, belongs, go, goes, rule, rules, which bin, accept, accepts"),
    (Tag.FACTUAL, "beliefs", "you know, you think, should i, too heavy, can not lift, can not be"),
    (Tag.FACTUAL, "scene", "you see, can see, how many, where is, where are, is there, are there"),
    (Tag.FACTUAL, "scene", "how heavy, weigh, what is on, what is in, what colour, what color"),
    (Tag.FACTUAL, "scene", "is the, are the, holding"),
    (Tag.RECALL, "episode", "what happened, what did you do, what have you done, how did it go"),
)  # fmt: skip

CUE_WORDS = frozenset(_OPENERS) | {
    word for _, _, cues in _TOPICS for word in cues.replace(",", " ").split()
}


def certain(words: Words, tokens: Sequence[Token], text: str) -> Question | None:
    """A sum, or a sentence that no order could begin like."""
    if expression := arithmetic.expression(words):
        return Question(Tag.MATH, expression, text)
    first = tokens[0].text if tokens else ""
    if words[:2] == ("why", "not") and len(tokens) > 0 and tokens[0].kind not in ("PUT", "SORT"):
        return _classify(words, tokens, text)
    opens = first in _OPENERS or " ".join(words[:2]) in _OPENING_PAIRS
    return _classify(words, tokens, text) if opens and first != "which" else None


def likely(words: Words, tokens: Sequence[Token], text: str) -> Question | None:
    """For a sentence that the grammar of orders has turned down."""
    if tokens[0].kind == "MARK" or words[0] in ("thanks", "thank"):
        return Question(Tag.SOCIAL, "thanks", text) if "for" in words[:3] else None
    acts = any(
        token.kind in ("UNABLE", "PUT", "LIFT", "TAKE", "SORT", "STOP") for token in tokens[:2]
    )
    asks = text.rstrip().endswith("?") or words[0] == "which"
    requests = " ".join(words[:2]) in ("can you", "could you", "would you", "will you")
    return _classify(words, tokens, text) if asks and not acts and not requests else None


def _classify(words: Words, tokens: Sequence[Token], text: str) -> Question:
    line = f" {' '.join(words)} "
    tag, topic = next(
        (
            (tag, topic)
            for tag, topic, cues in _TOPICS
            if any(f" {cue} " in line for cue in cues.split(", "))
        ),
        (Tag.RECALL, "search"),
    )
    # Adjectives that run up to a place's name are the place's; the rest describe a thing.
    things: list[Token] = []
    places: list[Words] = []
    run: list[Token] = []
    for token in (*tokens, Token("")):
        if token.kind in ("ADJECTIVE", "SIDE"):
            run.append(token)
            continue
        if token.kind in ("PLACE", "EITHER") or any(each.kind == "SIDE" for each in run):
            places.append(content([*run, token], "ADJECTIVE", "SIDE", "PLACE", "EITHER"))
        else:
            things += [*run, token]
        run = []
    place = next((words for words in places if words not in (("bin",), ("place",))), ())
    return Question(tag, topic, text, content(things, "ADJECTIVE", "NOUN"), place)
