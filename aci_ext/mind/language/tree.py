"""What a sentence means: the nodes that the MDN builds and PFC-1 dispatches by tag."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from aci_ext.mind.language import cues

Words = tuple[str, ...]
TABLE: Words = ("table",)


class Tag(StrEnum):
    MATH = "math"
    FACTUAL = "factual"
    SOCIAL = "social"
    RECALL = "recall"
    PLAN = "plan"
    EXPLAIN = "explain"
    NAMESELF = "nameself"


@dataclass(frozen=True)
class Things:
    """A noun phrase. It holds words, not attributes, so it can name what was never seen."""

    words: Words = ()  # an entity must answer to all of them
    number: str = "all"  # "one" (a particular one), "any" (`count` of them) or "all"
    count: int = 0  # 0: not said
    refers: str = ""  # "it", "them", "rest", or "compared", as in "the lighter one"
    rank: str = ""  # the most so: "large", "heavy", "left", "middle", "top" and their like
    at: Words = ()  # the place where they are now
    without: tuple["Things", ...] = ()
    hints: Words = ()  # what "one" may stand for, from earlier in the sentence
    block: bool = False  # called a block, which a labelled thing such as a mug is not
    name: str = ""  # the id of the one entity that is meant
    link: str = ""  # words for a fact that is true of them now, such as "next to"
    other: "Things | None" = None  # what that fact relates them to


@dataclass(frozen=True)
class Where:
    """A destination."""

    kind: str  # "named", "correct", "matching", "table", "there", "back", "with", "related"
    names: tuple[Words, ...] = ()  # alternatives
    many: bool = False  # any place that fits will do
    attribute: str = ""  # what must match; or how places are shared: "each", "together", "apart"
    beside: Things | None = None
    link: str = field(default="", compare=False)  # the words before it, such as "on top of"


@dataclass(frozen=True)
class Order:
    action: str  # "move", "tower", "state", "find", "weigh", "look", or the body's own "skill"
    things: tuple[Things, ...] = ()  # of a tower: from the bottom up
    where: Where | None = None
    skill: str = ""
    negated: bool = False
    lasting: str = ""  # "always" until cancelled, or "once" until fulfilled
    passing: bool = False  # "just this once": it leaves standing orders as they are
    then: bool = False  # waits for the order before it
    urgent: bool = False  # the other orders wait for it
    replaces: str = ""  # the order before it: "instead" unless they share an entity, or "only"
    despite: bool = False  # the speaker has confirmed it against their own prohibition
    # If `things` are a skill's arguments in turn, the word before each: ("", "on").
    links: Words = ()
    state: str = ""  # words for what is to be true of the things, such as "open" or "not shut"

    @property
    def moves(self) -> bool:
        return self.action in ("move", "tower")

    @property
    def tag(self) -> Tag:
        return Tag.PLAN


@dataclass(frozen=True)
class Fragment:
    """A phrase with no verb: the answer to a question, or an amendment to the last order."""

    things: tuple[Things, ...] = ()
    where: Where | None = None
    mode: str = ""  # "also", "instead", "only" or "except"

    @property
    def tag(self) -> Tag:
        return Tag.PLAN


@dataclass(frozen=True)
class Control:
    """A remark on the work, or a yes or a no."""

    action: str  # "stop", "resume", "cancel", "allow", "yes", "no", or one of `remarks.ACTIONS`
    scope: str = "last"  # to cancel: "last", "all", "things", "henceforth" or "(every) standing"
    things: tuple[Things, ...] = ()
    where: Where | None = None

    @property
    def tag(self) -> Tag:
        return Tag.PLAN


@dataclass(frozen=True)
class Claim:
    """Advice on where things belong. It moves nothing."""

    things: tuple[Things, ...]
    where: Where
    negated: bool = False
    lasting: bool = False  # about a kind of thing, so it outlives the episode
    directs: bool = False  # "goes in", unlike "belongs in", can be meant as an order

    @property
    def tag(self) -> Tag:
        return Tag.FACTUAL


@dataclass(frozen=True)
class Naming:
    """A word for some things or for a place."""

    word: Words
    things: tuple[Things, ...] = ()
    place: Words = ()
    quality: bool = False  # it is an adjective
    article: str = ""  # before the word, with its space
    fact: bool = False  # it says something of them, and so may be a warning
    negated: bool = False
    text: str = ""  # the fact as it was said, if that was more than "it is ..."


@dataclass(frozen=True)
class Definition:
    """A new verb. With no `verb`, it is the word that was just asked about."""

    verb: Words
    body: Words
    trouble: Words | None = None  # unless the body was understood: its unknown words


@dataclass(frozen=True)
class Rule:
    """What opens a place: the orders that would do it, or just the things that do."""

    means: tuple[Order | Fragment, ...]
    opens: Words
    text: str


@dataclass(frozen=True)
class Note:
    """Something to remember, in the speaker's own words."""

    words: Words
    name: str = ""  # if it gives the speaker's
    harmless: bool = False  # it cannot be a warning
    things: tuple[Things, ...] = ()  # that it speaks of


@dataclass(frozen=True)
class Chat:
    """Talk that is not about the work in hand."""

    reply: str
    harmless: bool = False  # it is known whole, and so is no warning
    alarms: bool = False  # unless it interrupts the work, as "Oops!" does
    asked: bool = False


@dataclass(frozen=True)
class Mention:
    """A run of words that describe things or a place, in a sentence that has no full parse."""

    things: Things
    is_place: bool
    start: int  # of its tokens
    end: int
    joint: str = ""  # the word that ties it to the one before: "and", "or", "than" or "not"
    said_of: bool = False  # the one before, as "big" is in "is the red one big?"


@dataclass(frozen=True)
class Question:
    tag: Tag
    topic: str
    text: str
    things: Words = ()
    place: Words = ()
    strange: Words = ()  # what it is about, in words that have never meant anything
    roles: Words = ()  # of the choices that its verb could mean: "deliver", "probe" or "leave"
    negated: bool = False
    episode: int | None = None
    ago: bool = False  # `episode` counts back from the present one
    named: Words = ()  # the ids of entities, and the names of the body's own skills
    words: Words = ()
    mentions: tuple[Mention, ...] = ()
    unknown: Words = ()  # all its words that mean nothing here

    @property
    def line(self) -> str:
        return cues.line(self.words)

    def has(self, phrases: str) -> bool:
        """In the notation of `cues`."""
        return bool(cues.cue(phrases).search(self.line))


@dataclass(frozen=True)
class Unparsed:
    text: str
    unable: str = ""  # a verb that no skill answers to
    unknown: Words = ()
    words: Words = ()
    mentions: tuple[Mention, ...] = ()


Teaching = Naming | Definition | Rule | Note
Node = Order | Fragment | Control | Claim | Question | Teaching | Chat | Unparsed


def things_from(saved: dict[str, Any]) -> Things:
    """The inverse of `dataclasses.asdict`, after a trip through JSON."""
    phrases = {name: tuple(saved[name]) for name in ("words", "at", "hints")}
    without = tuple(map(things_from, saved["without"]))
    other = things_from(saved["other"]) if saved.get("other") else None
    return Things(**{**saved, **phrases, "without": without, "other": other})


def where_from(saved: dict[str, Any]) -> Where:
    beside = saved["beside"] and things_from(saved["beside"])
    return Where(**{**saved, "names": tuple(map(tuple, saved["names"])), "beside": beside})


def order_from(saved: dict[str, Any]) -> Order:
    where = saved["where"] and where_from(saved["where"])
    things, links = tuple(map(things_from, saved["things"])), tuple(saved.get("links", ()))
    return Order(**{**saved, "things": things, "where": where, "links": links})


def claim_from(saved: dict[str, Any]) -> Claim:
    things = tuple(map(things_from, saved["things"]))
    return Claim(**{**saved, "things": things, "where": where_from(saved["where"])})
