"""The meaning of the grammar's noun phrases and destinations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading.chart import Tree
from aci_ext.mind.language.tree import TABLE, Things, Where, Words
from aci_ext.mind.language.words import SIDES

_SHARING = {
    "each": "each", "every": "each", "each of the": "each", "one": "together",
    "another": "together", "a different": "apart", "a separate": "apart",
}  # fmt: skip
_COMPARED = ("heavy", "light", "large", "small")
_PERSONAL = (
    "i",
    "you",
    "we",
    "me",
    "am",
    "he",
    "she",
    "here",
    "itself",
)  # no thing's name has these


class Senseless(Exception):
    """The sentence fits the grammar, but has no meaning that is safe to act on."""


@dataclass(frozen=True)
class Phrase:
    """A node of a parse, with the words that it spans."""

    tree: Tree
    sentence: Sequence[Token]

    @property
    def rule(self) -> str:
        return self.tree.rule

    @property
    def own(self) -> list[Token]:
        """The tokens directly under this node."""
        return [self.sentence[child] for child in self.tree.children if isinstance(child, int)]

    @property
    def span(self) -> list[int]:
        return _leaves(self.tree)

    @property
    def tokens(self) -> list[Token]:
        return [self.sentence[index] for index in self.span]

    def parts(self, *rules: str) -> list["Phrase"]:
        return [
            Phrase(child, self.sentence)
            for child in self.tree.children
            if isinstance(child, Tree) and (not rules or child.rule in rules)
        ]

    def part(self, *rules: str) -> "Phrase | None":
        return next(iter(self.parts(*rules)), None)

    def word(self, *kinds: str) -> Token | None:
        return next((token for token in self.own if token.kind in kinds), None)


def _leaves(tree: Tree | int) -> list[int]:
    return [tree] if isinstance(tree, int) else [n for each in tree.children for n in _leaves(each)]


def content(tokens: Sequence[Token], *kinds: str) -> Words:
    return tuple(word for token in tokens if token.kind in kinds for word in token.value.split())


def things(phrase: Phrase) -> tuple[Things, ...]:
    """Of a `things` or an `exception`."""
    found = tuple(each for part in phrase.parts("thing") for each in thing(part))
    if phrase.rule == "things" and phrase.word("OR") and any(t.number == "one" for t in found):
        raise Senseless
    exception = phrase.part("exception")
    return excepting(found, things(exception)) if exception else found


def excepting(found: tuple[Things, ...], exceptions: tuple[Things, ...]) -> tuple[Things, ...]:
    return tuple(replace(each, without=each.without + exceptions) for each in found)


def thing(phrase: Phrase) -> tuple[Things, ...]:
    """Several, for "the red and blue cubes"."""
    if name := (phrase.part("named") or phrase).word("NAME"):
        return (Things(number="one", name=name.value),)
    phrase = phrase.part("headless") or phrase
    own = phrase.own + [token for part in phrase.parts("strange") for token in part.own]
    kinds = [token.kind for token in own]
    described = phrase.part("kinds")
    heads = [token for token in own if token.kind in ("NOUN", "EITHER", "THING", "WORD")]
    one = kinds[-1:] == ["ONE"]
    plural = any(token.plural for token in own if token.kind != "ONE" or one)
    plural |= bool(described and not heads and not one and described.tokens[-1].plural)
    nameless = not (heads or one or described)
    count = next((int(token.value[:6]) for token in own if token.kind == "NUMBER"), 0)
    ranked = own + [token for part in phrase.parts("ranked") for token in part.own]
    rank = next((token.value for token in ranked if token.kind == "RANK"), "")

    refers = "rest" if {"REST", "OTHER"} & set(kinds) else ""
    pointed = [token.text for token in phrase.tokens] in (["that", "one"], ["this", "one"])
    if pointed or (nameless and kinds[-1] in ("IT", "THAT")):
        refers = "it"
    elif nameless and "THEM" in kinds:
        refers = refers or "them"
    singled = "OF" in kinds and "RANK" in kinds[: kinds.index("OF")] and "NUMBER" not in kinds[:2]
    if singled or (phrase.part("ranked") and not plural):  # "the heavier of the two"
        number, count, kinds = "one", 0, [kind for kind in kinds if kind != "NUMBER"]
    elif {"ALL", "EVERYTHING", "REST"} & set(kinds) or (count and "THE" in kinds[:1]):
        number = "all"
    elif count or "A" in kinds[:1] or kinds[:2] == ["ONE", "OF"]:
        # "any cubes" is all of them; "any cube" and "any of the cubes" are one.
        number = "all" if plural and not count and "OF" not in kinds else "any"
        count = count or (number == "any")
    else:
        number = "all" if plural or refers == "them" or not kinds else "one"
    if "NUMBER" in kinds and not count:
        raise Senseless
    if nameless and number == "one" and not (refers or rank):
        raise Senseless
    if any(token.text == "some" for token in own) and plural:
        number, count = "one", 0  # how many is not said, so the speaker is asked which

    if any(token.kind == "WORD" and token.text in _PERSONAL for token in phrase.tokens):
        raise Senseless
    if (
        described
        and heads[-1:]
        and heads[-1].kind == "WORD"
        and "NOUN" in {t.kind for t in described.tokens}
    ):
        raise Senseless  # "move the cube closer"
    words = content(heads, "NOUN", "EITHER", "WORD")
    if not (words or described or refers) and any(
        t.kind == "RANK" and t.text.endswith("er") and t.value in _COMPARED for t in own
    ):
        refers = "compared"
    base = Things(words, number, int(count), refers, rank, hints=("one",) if one else ())
    base = replace(base, block=any(t.text.startswith(("block", "brick")) for t in heads))
    later = [token.kind for token in phrase.sentence[phrase.span[-1] + 1 :]]
    if phrase.part("located") and later[-2:] == ["NUMBER", "WORD"]:
        raise Senseless  # "put it on the pad in ten seconds"
    for location in (phrase, *phrase.parts("located")):
        for place in location.parts("place"):
            at = place_words(place)
            is_side = len(at) == 1 and at[0] in SIDES
            base = replace(base, rank=at[0]) if is_side else replace(base, at=at)
    for part in phrase.parts("linking"):
        said, other = part.own[-1], part.part("thing")
        if base.link:
            raise Senseless
        link = "on" if said.kind == "FROM" else said.value or said.text
        base = replace(base, link=link, other=_single(other) if other else None)
    found = _described((base,), described) if described else (base,)
    for part in phrase.parts("quality"):
        found = qualified(found, part)
    return found


def _single(phrase: Phrase) -> Things:
    first, *others = thing(phrase)
    if others:
        raise Senseless
    return first


def arguments(phrase: Phrase) -> tuple[tuple[Things, ...], Words]:
    """Of a `call`, or of a `skill` that has an `onto`: each phrase, and the word before it."""
    found: list[Things] = []
    links: list[str] = []
    for part in phrase.parts("things", "thing", "bare", "spot", "linked", "onto"):
        linked = part.rule in ("linked", "onto")
        inner = part.parts()[0] if linked else part
        if inner.rule == "spot":
            where = place(inner.parts()[0])
            each: tuple[Things, ...] = (
                Things(place_words(inner.parts()[0]), "all" if where.many else "one"),
            )
        else:
            each = things(inner) if inner.rule == "things" else thing(inner)
        link = (part.own[-1].text if part.own[-1].kind != "AND" else "and") if linked else ""
        found += each
        links += [link, *["and"] * (len(each) - 1)]
    if exception := phrase.part("exception"):
        found[:1] = excepting(tuple(found[:1]), things(exception))
    return tuple(found), tuple(links)


def qualified(found: tuple[Things, ...], quality: Phrase) -> tuple[Things, ...]:
    described = quality.part("kinds")
    negated = quality.word("NOT") is not None
    subjects = (Things(),) if negated else found
    if described:
        subjects = _described(subjects, described)
    else:
        noun = content(quality.own, "NOUN")
        subjects = tuple(replace(each, words=each.words + noun) for each in subjects)
    return excepting(found, subjects) if negated else subjects


def _described(found: tuple[Things, ...], kinds: Phrase) -> tuple[Things, ...]:
    groups = [kind.tokens for kind in kinds.parts("kind")]
    if kinds.word("OR") and any(each.number != "all" and not each.count for each in found):
        raise Senseless
    if len(groups) * len(found) > 16:
        raise Senseless
    # In "small red and blue cubes", "small" is said once for both.
    shared = groups[0][:-1] if all(token.kind != "NON" for token in groups[0]) else []
    groups[1:] = [shared + group if len(group) == 1 else group for group in groups[1:]]
    result = []
    for each in found:
        for group in groups:
            denied = [b for a, b in zip(group, group[1:], strict=False) if a.kind == "NON"]  # noqa: RUF007
            kept = [token for token in group if token not in denied]
            sides = content(kept, "SIDE")
            rank = next((side for side in sides if side in SIDES), each.rank)
            words = content(kept, "ADJECTIVE", "NOUN", "WORD")
            words += tuple(side for side in sides if side not in SIDES)
            without = each.without + tuple(Things((token.value,)) for token in denied)
            result.append(replace(each, words=words + each.words, rank=rank, without=without))
    return tuple(result)


def place_words(phrase: Phrase) -> Words:
    where = place(phrase)
    if where.kind == "table":
        return TABLE
    if where.kind != "named" or len(where.names) != 1:
        raise Senseless
    return where.names[0]


def place(phrase: Phrase) -> Where:
    if phrase.word("TABLE"):
        if phrase.parts() or phrase.word("ADJECTIVE"):
            raise Senseless
        return Where("table")
    names = [name.tokens for name in phrase.parts("name")]
    said = [token for name in names for token in name]
    kinds = {token.kind for token in said}
    extra = content(phrase.own, "ADJECTIVE")
    extra += tuple(word for side in phrase.parts("side") for word in content(side.own, "SIDE"))
    options = [
        extra
        + tuple(
            word
            for word in content(name, "ADJECTIVE", "SIDE", "PLACE", "EITHER", "WORD", "NUMBER")
            if word not in ("place", "spot")
        )
        for name in names
    ]
    plural = any(token.plural for token in said)
    own = any(token.value == "own" for token in phrase.own) or "OWN" in kinds

    likeness = phrase.part("likeness")
    attribute = next(iter(content(said + (likeness.own if likeness else []), "ATTRIBUTE")), "")
    if attribute or "MATCHING" in kinds:
        if phrase.part("thing"):
            raise Senseless
        return Where("matching", tuple(options), attribute=attribute or "colour")
    if beside := phrase.part("thing"):
        return Where("with", beside=thing(beside)[0])
    if "SAME" in kinds or not names:
        return Where("there")
    # "The right bin" is a place; "the right bins" and "the right place" mean the correct ones.
    vague = plural or own or said[-1].value in ("place", "spot")
    if len(options) == 1 and "right" in options[0] and vague:
        return Where("correct", (tuple(word for word in options[0] if word != "right"),))
    if "CORRECT" in kinds or own or phrase.word("GO"):
        return Where("correct", tuple(options))
    many = plural or len(options) > 1 or phrase.word("A", "ONE", "ALL") is not None
    articles = " ".join(token.text for token in phrase.own)
    return Where("named", tuple(options), many, attribute=_SHARING.get(articles, ""))


def destination(phrase: Phrase) -> Where:
    """Of a `dest` or a `toward`."""
    if related := phrase.part("related"):
        return Where("related", beside=_single(related.parts()[0]), link=related.own[-1].text)
    named = phrase.part("place")
    where = replace(place(named), link=phrase.own[-1].text) if named else Where("correct")
    if named and phrase.word("TO"):
        bare = all(token.kind in ("THE", "SIDE") for token in named.tokens)
        if bare and named.tokens[-1].value in SIDES:
            raise Senseless  # "move it to the left" is a direction
    if by := phrase.part("by"):
        attribute = by.own[-1].value if by.word("ATTRIBUTE") else by.own[-1].text
        return Where("matching", where.names, many=True, attribute=attribute)
    if beside := phrase.part("thing"):
        return Where("with", beside=thing(beside)[0])
    if named:
        return where
    return (
        Where("table") if phrase.word("DOWN") else Where("there") if phrase.word("THERE") else where
    )
