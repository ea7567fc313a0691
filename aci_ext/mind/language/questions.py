"""Tags a question by its cue words. A question moves nothing, so a loose reading does no harm."""

import re
from collections.abc import Sequence
from itertools import pairwise

from aci_ext.mind.language import arithmetic
from aci_ext.mind.language.grammar import VERBS
from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.mentions import mentions
from aci_ext.mind.language.phrases import content
from aci_ext.mind.language.tree import Question, Tag, Words
from aci_ext.mind.language.words import NUMBERS, ORDINALS

ID = re.compile(r"\b(?:[mg]\d{1,15}|b\d{6,8}|d\d{1,9}\.\d{1,9})\b")

_OPENERS = (
    "why", "what", "who", "whom", "whose", "where", "which", "how", "is", "are", "was", "were",
    "did", "does", "have", "has", "tell", "explain", "describe", "list", "show", "recall",
    "remember", "remind", "count", "introduce", "suppose", "summarise", "summarize", "help",
)  # fmt: skip
_OPENING_PAIRS = (
    "do you",
    "when did",
    "when was",
    "when were",
    "should i",
    "am i",
    "would the",
    "will the",
)

_REQUESTS = re.compile("do you (?:mind|think you could)|are you able to")
_ASKING_TRIPLES = (("can", "you", "see"), ("can", "you", "remember"), ("can", "you", "count"))

_ABLE = re.compile(
    r"(?:can you|are you able to)(?: \w+){1,2} (?:things|objects|stuff)(?: out .+| up)?"
)

# The first row with one of its cues in the question wins.
_TOPICS = (
    (Tag.EXPLAIN, "what_if", "what if, happen if, happens if, happened if, suppose, what would"),
    (Tag.EXPLAIN, "what_if", "would the, will the, would a, will a, would it, imagine"),
    (Tag.SOCIAL, "trust", "trust, trusted, reliable, trustworthy, unreliable, rely, liar, lying"),
    (Tag.SOCIAL, "trust", "lies, honest, who do you believe, whom do you believe, adviser is"),
    (Tag.SOCIAL, "trust", "advisers, advisors, advisor is, best advice, worst advice, listen to"),
    (Tag.SOCIAL, "trust", "whose advice, who do you know, who have you met, good advice"),
    (Tag.EXPLAIN, "obstacle", "why can not, why could not, why can you not, why could you not"),
    (Tag.EXPLAIN, "obstacle", "why will not, why will you not, why would not, why are not you"),
    (Tag.EXPLAIN, "obstacle", "why are you not, why have not you, why have you not, stuck"),
    (Tag.EXPLAIN, "obstacle", "unable, give up, gave up, given up, giving up, in your way"),
    (Tag.EXPLAIN, "obstacle", "in the way, stopping you, stops you, stopped you, blocking you"),
    (Tag.EXPLAIN, "obstacle", "holding you, keeping you, prevents you, preventing you, obstacle"),
    (Tag.EXPLAIN, "obstacle", "what is wrong, went wrong, the problem, the matter, you stopped"),
    (Tag.EXPLAIN, "obstacle", "did you stop, did you fail, did it fail, come you can not"),
    (Tag.EXPLAIN, "obstacle", "no plan, did not it work, did not that work, did it not work"),
    (Tag.FACTUAL, "scene", "is next to, has the most, is fullest, difference between"),
    (Tag.PLAN, "plan", "what is your next step, what is the next step, how many steps"),
    (Tag.EXPLAIN, "step", "step, why will you, why would you, why do you need, why do you want"),
    (Tag.EXPLAIN, "step", "why are you going to, why do you plan, why are you doing"),
    (Tag.PLAN, "plan", "your plan, the plan, a plan, any plan, you plan, you planning, steps"),
    (Tag.PLAN, "plan", "do next, what next, what is next, comes next, next move, will you do"),
    (Tag.PLAN, "plan", "going to do, how will you, how are you going, you intend, your plans"),
    (Tag.FACTUAL, "beliefs", "why do you believe, why do you think, how do you know"),
    (Tag.RECALL, "changes", "change, changed, changes, reversed"),
    (Tag.EXPLAIN, "why", "why, how come, explain, reason, reasons, reasoning, what made you"),
    (Tag.EXPLAIN, "why", "how did you decide, how did you choose, what was that for, justify"),
    (Tag.NAMESELF, "self", "how many episodes, how long have you"),
    (Tag.RECALL, "episode", "episode, episodes ago, last time, yesterday"),
    (Tag.NAMESELF, "skills", "can not you do, can you not do"),
    (Tag.FACTUAL, "beliefs", "can you not, can not you, too heavy, can not lift, can you lift"),
    (Tag.NAMESELF, "skills", "can you do, able to do, your skills, skills do, capable, help"),
    (Tag.NAMESELF, "state", "how are you, do you feel, feeling, feelings, your mood, conscious"),
    (Tag.NAMESELF, "state", "alive, sentient, are you happy, are you sad, are you tired"),
    (Tag.NAMESELF, "self", "who are you, yourself, your name, your story, how old, who you are"),
    (Tag.PLAN, "goals", "goal, goals, orders, standing, you doing, promise, promised"),
    (Tag.PLAN, "goals", "promises, working on, to do, errands, your task, your tasks"),
    (Tag.PLAN, "goals", "instructions, are you done, are you finished, you busy, i ask you"),
    (Tag.PLAN, "plan", "plan, plans"),
    (Tag.NAMESELF, "self", "what are you"),
    (Tag.RECALL, "search", "remember, recall, remind, ever, when did, when was, when were"),
    (Tag.RECALL, "search", "where did, did you put, who told, who said, who asked, say, said"),
    (Tag.FACTUAL, "beliefs", "believe, belief, beliefs, learned, learnt, sure, confident, certain"),
    (Tag.FACTUAL, "beliefs", "belong, belongs, go, goes, rule, rules, which bin, accept, accepts"),
    (Tag.FACTUAL, "beliefs", "you know, you think, should i, can not be, where should, what bin"),
    (Tag.FACTUAL, "beliefs", "where do, where would, who is, learn, figured out, are heavy"),
    (Tag.SOCIAL, "knows", "know, knows, seen, been told, heard, aware"),
    (Tag.FACTUAL, "scene", "you see, can see, count, how many, where is, where are, is there"),
    (Tag.FACTUAL, "scene", "are there, what size, how big"),
    (Tag.FACTUAL, "scene", "how heavy, weigh, what is on, what is in, what colour, what color"),
    (Tag.RECALL, "episode", "what happened, what did you do, what have you done, how did it go"),
    (Tag.RECALL, "episode", "what did you just do, how did you do"),
    (Tag.FACTUAL, "scene", "is the, are the, holding, which one, which ones, your hand, gripper"),
    (Tag.FACTUAL, "scene", "what colours, what colors, what shape, what shapes"),
    (Tag.FACTUAL, "scene", "the table, the scene, anything in, anything on, front of you"),
    (Tag.FACTUAL, "scene", "looking at, is left, total weight, still out"),
)  # fmt: skip

_ROLES = {
    "probe": ("lift", "lifted", "lifting", "weigh", "weighed", "test", "tested", "heavy"),
    "leave": ("leave", "skip", "skipped", "refuse", "refused", "ignore", "ignored", "alone"),
}
# Nouns that a question may have without being about some unknown thing.
_OF_ITS_OWN_WORK = frozenset(
    "action advice anything best choice decision end evidence job life moment most "  # noqa: SIM905
    "one other result same sorting step way work world wrong you me least more person "
    "speaker adviser advisor weight mistake delivery lot time total very most".split()
)

_LOOKING = frozenset(("see", "there", "table", "where", "total"))
_OF_THE_SCENE = ("ADJECTIVE", "NOUN", "THING", "PLACE", "EITHER", "RANK")

_OF_ASKING = "me us i we am than here much more fewer between currently exactly different total"
CUE_WORDS = {*_OPENERS, *_OF_ASKING.split(), *ORDINALS} | {
    word for _, _, cues in _TOPICS for word in cues.replace(",", " ").split()
}


def certain(words: Words, tokens: Sequence[Token], text: str) -> Question | None:
    """A sum, or a sentence that no order could begin like."""
    if expression := arithmetic.expression(words):
        return Question(Tag.MATH, expression, text)
    first = tokens[0].text if tokens else ""
    asked, line = text.rstrip().endswith("?"), " ".join(words)
    if asked and _ABLE.fullmatch(line):
        return Question(Tag.NAMESELF, "skills", text, words=words)
    first = first.split()[0] if first and asked and words[0] == "what" else first
    if words[:2] == ("why", "not") and not (tokens and tokens[0].kind in VERBS):
        return classify(words, tokens, text)
    opens = first in _OPENERS or " ".join(words[:2]) in _OPENING_PAIRS
    opens = (opens and not _REQUESTS.match(line)) or words[:3] in _ASKING_TRIPLES
    return classify(words, tokens, text) if opens and first != "which" else None


def opens(words: Words) -> bool:
    """Whether a word that begins a question is among its first, as in "So, what ..."."""
    return any(word in (*_OPENERS, "when", "can", "could", "would", "do") for word in words[:3])


def likely(words: Words, tokens: Sequence[Token], text: str) -> Question | None:
    """For a sentence that the grammar of orders has turned down."""
    if tokens[0].kind == "MARK" or words[0] in ("thanks", "thank"):
        return Question(Tag.SOCIAL, "thanks", text) if "for" in words[:3] else None
    acts = any(
        token.kind in ("UNABLE", "PUT", "LIFT", "TAKE", "SORT", "STOP", "CALL")
        for token in tokens[:2]
    )
    asks = text.rstrip().endswith("?") or words[0] == "which"
    requests = " ".join(words[:2]) in ("can you", "could you", "would you", "will you")
    return classify(words, tokens, text) if asks and not acts and not requests else None


def classify(words: Words, tokens: Sequence[Token], text: str) -> Question:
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
    described, strange = content(things, "ADJECTIVE", "NOUN"), _strange(tokens)
    roles = tuple(role for role, verbs in _ROLES.items() if set(verbs).intersection(words))
    if "probe" in roles:
        described = tuple(word for word in described if word != "heavy")
    present = not re.search(
        " (?:did|was|were|have you|has|ever|remember|recall|said|told|say) ", line
    )
    spoken_of = [token.kind for token in tokens if token.kind in _OF_THE_SCENE]
    if topic in ("search", "knows") and spoken_of and (present or spoken_of == ["RANK"]):
        tag, topic = Tag.FACTUAL, "scene"
    advises = re.search(" (?:go|goes|belongs?|should|accepts?|would|for|do|does|best) ", line)
    if topic == "beliefs" and " which bin " in line and not advises:
        tag, topic = Tag.FACTUAL, "scene"
    unknown = tuple(t.text for t in tokens if t.kind == "WORD" and t.text not in CUE_WORDS)
    if topic == "why" and strange and not {"you", "it", "that"} & {*words}:
        tag, topic, described = Tag.RECALL, "search", ()
    if topic == "scene" and unknown and not (spoken_of or strange or _LOOKING & {*words}):
        tag, topic = Tag.RECALL, "search"
    if line == " why not ":
        topic = "obstacle"
    if re.fullmatch(" are you (?:sure|certain)(?: about that)? ", line):
        tag, topic = Tag.EXPLAIN, "why"
    if topic == "scene" and strange and not spoken_of and not _LOOKING & {*words}:
        tag, topic = Tag.RECALL, "search"
    if topic == "episode" and (described or strange) and "episode" not in words:
        topic = "search"
    negated = "not" in words or "never" in words
    named = tuple(token.value for token in tokens if token.kind in ("NAME", "CALL"))
    episode, ago = _episode(line)
    return Question(
        tag, topic, text, described, place, strange, roles, negated, episode, ago, named,
        words, mentions(tokens), unknown,
    )  # fmt: skip


def _strange(tokens: Sequence[Token]) -> Words:
    """Unknown words that stand where the name of a thing or a person would."""
    return tuple(
        token.value
        for before, token in pairwise(tokens)
        if token.kind == "WORD"
        and (before.kind in ("THE", "A", "ABOUT", "DO") or before.text == "trust")
        and not {token.text, token.value} & (CUE_WORDS | _OF_ITS_OWN_WORK | ORDINALS.keys())
    )


def _episode(line: str) -> tuple[int | None, bool]:
    """Which episode the words name, and whether that counts back from the present one."""
    numbers = NUMBERS | ORDINALS
    number = rf"(\d{{1,9}}|{'|'.join(numbers)})"
    patterns = (
        rf" {number} episodes? (ago) ",
        rf" episode (?:number |# )?{number} ()",
        rf" {number} (?:(?:st|nd|rd|th) )?episode ()",
    )
    for pattern in patterns:
        if found := re.search(pattern, line):
            return numbers.get(found[1]) or int(found[1].replace("zero", "0")), bool(found[2])
    if re.search(r" (?:(?:last|previous|latest) (?:episode|time)|yesterday) ", line):
        return 1, True
    return (0, True) if " this episode " in line else (None, False)
