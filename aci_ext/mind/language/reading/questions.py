"""Tags a question by its cue words. A question moves nothing, so a loose reading does no harm."""

import re
from collections.abc import Sequence
from itertools import pairwise

from aci_ext.mind.language import cues
from aci_ext.mind.language.cues import cue
from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading import arithmetic
from aci_ext.mind.language.reading.mentions import spoken_of
from aci_ext.mind.language.tree import Mention, Question, Tag, Words
from aci_ext.mind.language.words import NUMBERS, ORDINALS, SIDES

ID = re.compile(r"\b(?:[mg]\d{1,15}|b\d{6,8}|d\d{1,9}\.\d{1,9})\b")

_WH = "why|what|who|whom|whose|where|how"
_ENQUIRING = (
    "tell|explain|describe|list|show|recall|remember|remind|count|introduce|suppose|summarise"
    "|summarize|say|help|compare|identify|name|recap|define"
)
_OPENERS = cues.vocabulary(f"{_WH} which {_ENQUIRING} is are was were did does have has")
_OPENING = (
    "^ do you|i|they|we|cubes|things, ^ when did|was|were|will, ^ should i, ^ am i,"
    "^ would|will the|it|they, ^ can you see|remember|count, ^ can|could|may i,"
    "^ which _? _? is|are, ^ which one|ones $"
)
_REQUESTS = "^ do you mind, ^ do you think you could, ^ are you able to, ^ can|could i have|get|ask"
_ABLE = (
    "^ can|are you able? to? _ _? things|objects|stuff out|up|on? *, ^ can you stack|weigh|sort $,"
    "^ can you _ one thing * another,"
    "^ do you know how to"
)

# The first row with one of its cues in the question wins.
_TOPICS = (
    (Tag.EXPLAIN, "what_if", """what if, happen|happens|happened if|when, suppose, what would,
        would|will the|a|it|they, imagine"""),
    (Tag.SOCIAL, "trust", """trust|trusted|reliable|trustworthy|unreliable|rely|liar|lying|lies,
        honest, who|whom do you believe, adviser|advisor is, advisers|advisors, listen to,
        best|worst|whose|good advice, who do you know, who have you met"""),
    (Tag.PLAN, "bans", """allowed|forbidden|banned|permitted|restrictions, off limits,
        must|should|may you not, told you not, tell you not, any|what|your rules, the rules here,
        must not you,
        can not? you not? use|touch $"""),
    (Tag.EXPLAIN, "obstacle", """why can|could|will|would|are|have you? not, stuck|unable|obstacle,
        give|gave|given|giving up, in your|the way, you stopped, what is wrong, went wrong,
        stopping|stops|stopped|blocking|holding|keeping|prevents|preventing you, no plan,
        the problem|matter, did you stop|fail, did it fail, come you can not,
        did not it|that work, did it not work"""),
    (Tag.FACTUAL, "scene", "is next to, has the most, is fullest, difference between"),
    (Tag.PLAN, "plan", "what is your|the next step, how many steps"),
    (Tag.EXPLAIN, "step", """step, why will|would you, why do you need|want|plan,
        why are you going to, why are you doing"""),
    (Tag.PLAN, "plan", """your|the|a|any|you plan, you planning|intend, steps, do next, your plans,
        what is? next, comes next, next move, will you do, going to do, how will you,
        how are you going"""),
    (Tag.FACTUAL, "beliefs", "why do you believe|think, how do you know _ _"),
    (Tag.RECALL, "changes", "change|changed|changes|reversed, is different now"),
    (Tag.EXPLAIN, "doubt", """^ are? you sure|certain|positive about? that? $, ^ really $,
        ^ how do you know that? $"""),
    (Tag.EXPLAIN, "why", "^ why is|are * on|in the _? bin|pad|drawer"),
    (Tag.FACTUAL, "scene", "^ why is|are the, ^ why is|are it|they|there"),
    (Tag.EXPLAIN, "why", """why|explain|reason|reasons|reasoning|justify, how come, what made you,
        how did you decide|choose, what was that for"""),
    (Tag.NAMESELF, "self", "how many episodes"),
    (Tag.RECALL, "episode", "episode, episodes ago, last time, yesterday"),
    (Tag.FACTUAL, "beliefs", "can you not, can not you|lift, too heavy, can you lift"),
    (Tag.NAMESELF, "skills", """can you do, able to do, your skills|abilities|capabilities,
        skills do, capable|help, else * you do"""),
    (Tag.NAMESELF, "state", "do you feel, feeling, your mood"),
    (Tag.NAMESELF, "self", "who are you, yourself, your name|story, who you are"),
    (Tag.PLAN, "goals", """goal|goals|orders|standing|promise|promised|promises|errands,
        you doing, working on, to do, your task|tasks, instructions, you busy,
        i just? ask|asked you,
        who told|asked you, you told|asked to, did you miss|forget any~,
        my first|last instruction|order|request|command,
        ^ are|have you all? done|finished $, did you do what, is it|that all? done|finished,
        are you up to"""),
    (Tag.PLAN, "plan", "plan|plans"),
    (Tag.RECALL, "search", """remember|recall|remind|ever|say|said, when did|was|were, where did,
        did you put, who told|asked, i tell|told"""),
    (Tag.FACTUAL, "beliefs", """believe|belief|beliefs|learned|learnt|learn|sure|confident|certain,
        belong|belongs|go|goes|rule|rules|accept|accepts, you know|think, should i, can not be,
        where should|do|would, which|what bin * should|would|for|best, who is, figured out"""),
    (Tag.SOCIAL, "knows", "know|knows|seen|heard|aware, been told"),
    (Tag.RECALL, "episode", """what happened, what did you just? do, what have you done,
        how did it go, how did you do, recap, what have you been, what has|is happened, summar~"""),
    (Tag.FACTUAL, "scene", """you|can see, count, how many|much|heavy|big|far|tall, where is|are,
        is|are there|the|they|all|any|anything|everything, weigh|weight|holding|gripper,
        what is on|in|here|there|this|that|it|left, what are these|those|they, which one|ones,
        colour~|color~|shape~|size~, your hand, the table|scene, front of you, looking at,
        is left, still out, all of them, you have|got here|there, you got $, we have here,
        in grams|kilos|kg|ounces|pounds,
        at the bottom|top,
        on top, odd one"""),
)  # fmt: skip

_ROLES = {
    "probe": ("lift", "lifted", "lifting", "weigh", "weighed", "test", "tested", "heavy"),
    "leave": ("leave", "skip", "skipped", "refuse", "refused", "ignore", "ignored", "alone"),
}
_PAST = "did|was|were|has|ever|remember|recall|said|told|say|went|moved, have you"
# Words that a question may have without being about something unknown.
_OF_ASKING = cues.vocabulary(
    """me us i we am than here much more fewer less between currently exactly different total
    action advice anything best choice decision end evidence job life moment most least one other
    result same sorting step way work world wrong you person speaker adviser advisor weight mistake
    delivery lot time very altogether combined together still yet already common alike similar
    differ difference apart distance closer nearer closest nearest furthest farthest further
    relative compared relation position located row line side edge order high taller tallest shorter
    shortest wide room space full grams gram kilograms kg ounces pounds inches centimetres cm
    touching stacked tower number kinds types sorts contents available around got look looks like
    called so far long took handled picked touched lifted done went gone ended equal each heavier
    average roughly really actually exact arranged neighbours neighbour none neither nor tallest
    widest wider free open shut close hand hold point"""
)
CUE_WORDS = frozenset(
    {*_OPENERS, *_OF_ASKING, *ORDINALS}.union(*(cues.vocabulary(row[2]) for row in _TOPICS))
    | {"colour", "color", "shapes"}
)


def certain(words: Words, tokens: Sequence[Token], text: str) -> Question | None:
    """A sum, or a sentence that no order could begin like. `tokens` are without the marks."""
    if expression := arithmetic.expression(words):
        return Question(Tag.MATH, expression, text)
    line, asked = cues.line(words), text.rstrip().endswith("?")
    if asked and cue(_ABLE).search(line) and not spoken_of(tokens):
        known = bool(cue("put|move|lift|pick|weigh|sort|stack").search(line))
        return Question(Tag.NAMESELF, "skills", text, words=words, roles=("deliver",) * known)
    first = tokens[0].text if tokens else ""
    first = first.split()[0] if first and asked and words[0] == "what" else first
    unordered = words[:2] == ("why", "not") and not _acts(tokens[:1])
    opens = (
        (first in _OPENERS and (first != "which" or asked))
        or cue(_OPENING).search(line)
        or unordered
    )
    return classify(words, tokens, text) if opens and not cue(_REQUESTS).search(line) else None


def is_put_as_one(question: Question) -> bool:
    """Unlike "Have the cube stay" or "What I want is ...", which only begin like questions."""
    if question.text.rstrip().endswith("?"):
        return not question.has("^ the|a|all|it|that|no|nothing|i|you _ _")
    return question.has(
        f"^ {_ENQUIRING}, ^ is|are|was|were|did|does the|there|you|it|they, ^ do|have|can you,"
        f"^ {_WH}|which _? _? _? is|are|was|were|do|does|did|have|can"
    )


def likely(words: Words, tokens: Sequence[Token], text: str) -> Question | None:
    """For a sentence that the grammar of orders has turned down."""
    asks = text.rstrip().endswith("?") or words[0] == "which"
    requests = cue("^ can|could|would|will you, ^ can|could|may i have|get").search(
        cues.line(words)
    )
    return classify(words, tokens, text) if asks and not (_acts(tokens[:2]) or requests) else None


def _acts(tokens: Sequence[Token]) -> bool:
    acting = ("UNABLE", "PUT", "LIFT", "TAKE", "SORT", "STOP", "CALL", "LEAVE", "SKIP", "WEIGH")
    return any(token.kind in (*acting, "TOWER", "SKILL", "STATE", "DISCARD") for token in tokens)


def classify(words: Words, tokens: Sequence[Token], text: str) -> Question:
    line = cues.line(words)
    fitting = ((tag, topic) for tag, topic, phrases in _TOPICS if cue(phrases).search(line))
    tag, topic = next(fitting, (Tag.RECALL, "search"))
    mentions, strange = spoken_of(tokens), _strange(tokens)
    described = tuple(word for each in mentions if not each.is_place for word in each.things.words)
    places = [m.things.words if m.is_place else (m.things.rank,) for m in mentions if _sited(m)]
    place = next((words for words in places if words not in (("bin",), ("place",))), ())
    roles = tuple(role for role, verbs in _ROLES.items() if set(verbs).intersection(words))
    if "probe" in roles:
        described = tuple(word for word in described if word != "heavy")
    foreign = (token.text for token in tokens if token.kind in ("WORD", "UNABLE"))
    unknown = tuple(word for word in foreign if word not in CUE_WORDS)
    generic = any(token.kind in ("THING", "IT", "THEM", "TABLE") for token in tokens)
    if not mentions and topic in ("scene", "why") and _is_of_itself(line, tokens, topic):
        return Question(Tag.NAMESELF, "unknown", text, words=words)
    if topic in ("search", "knows") and (mentions or (generic and not unknown)):
        compares = [token.kind for token in tokens if token.kind in ("RANK", "NOUN")] == ["RANK"]
        if compares or not cue(_PAST).search(line):
            tag, topic = Tag.FACTUAL, "scene"
    if topic == "why" and strange and not {"you", "it", "that"} & {*words}:
        tag, topic, described = Tag.RECALL, "search", ()
    looking = cue("see|there|table|where|total|they|them|it").search(line)
    if topic == "scene" and unknown and not (mentions or generic or looking):
        tag, topic = Tag.RECALL, "search"
    if topic == "what_if" and cue("^ would|will * fit|roll|float").search(line):
        tag, topic = Tag.FACTUAL, "scene"
    if line == " why not ":
        topic = "obstacle"
    if topic == "episode" and (described or strange) and "episode" not in words:
        topic = "search"
    negated = "not" in words or "never" in words
    named = tuple(token.value for token in tokens if token.kind in ("NAME", "CALL"))
    episode, ago = _episode(line)
    return Question(
        tag, topic, text, described, place, strange, roles, negated, episode, ago, named,
        words, mentions, unknown,
    )  # fmt: skip


def _is_of_itself(line: str, tokens: Sequence[Token], topic: str) -> bool:
    """Not of what it sees, or of some choice that it made."""
    if topic == "why":
        return bool(
            cue(
                "^ why do|are|is you|your only|always|not? have|look|called|named|so|a|here"
            ).search(line)
        )
    seeing = cue(
        "see|holding|got|have|looking|front|weigh~|closest|nearest|from|count|move~"
    ).search(line)
    return " you " in line and not seeing and any(token.kind == "WORD" for token in tokens)


def _sited(mention: Mention) -> bool:
    """ "Why the left?" is about a place."""
    things = mention.things
    return mention.is_place or (not things.words and things.rank in SIDES)


def _strange(tokens: Sequence[Token]) -> Words:
    """Unknown words that stand where the name of a thing or a person would."""
    return tuple(
        token.value
        for before, token in pairwise(tokens)
        if token.kind == "WORD"
        and (before.kind in ("THE", "A", "ABOUT", "DO") or before.text in ("trust", "many"))
        and not {token.text, token.value} & CUE_WORDS
    )


def _episode(line: str) -> tuple[int | None, bool]:
    """Which episode the words name, and whether that counts back from the present one."""
    numbers = NUMBERS | ORDINALS
    number = rf"(\d{{1,9}}|{'|'.join(numbers)})"
    patterns = (
        rf" {number} episodes? (ago) ",
        rf" episode (?:number )?{number} ()",
        rf" {number} (?:(?:st|nd|rd|th) )?episode ()",
    )
    for pattern in patterns:
        if found := re.search(pattern, line):
            return numbers.get(found[1]) or int(found[1].replace("zero", "0")), bool(found[2])
    if cue("last|previous|latest episode|time, yesterday").search(line):
        return 1, True
    return (0, True) if " this episode " in line else (None, False)
