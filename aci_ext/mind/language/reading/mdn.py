"""The MDN: the words of one sentence become tagged nodes."""

from dataclasses import dataclass, replace

from aci_ext.mind.language.lexicon import Lexicon, Token
from aci_ext.mind.language.reading import grammar, questions, salvage, timing, towers
from aci_ext.mind.language.reading.clauses import Marks, interpret
from aci_ext.mind.language.reading.mentions import mentions
from aci_ext.mind.language.reading.phrases import Phrase, Senseless
from aci_ext.mind.language.tree import Claim, Control, Fragment, Naming, Node, Question, Tag, Words
from aci_ext.mind.language.words import ORDINALS

_CONNECTIVES = ("AND", "COMMA", "BUT", "OR")
_NO_COMMA_BEFORE = ("IN", "TO", "EXCEPT", "RATHER", "BY", "FROM", "THAT", "WHERE", "GO", "SHOULD")
_AFTER_A_CORRECTING_NO = (
    "COMMA",
    "PUT",
    "LIFT",
    "TAKE",
    "SORT",
    "THE",
    "IN",
    "TO",
    "STOP",
    "NOT",
    "CALL",
    "SKILL",
    "STATE",
    "TOWER",
    "LINK",
    "REMARK",
)
_AFTER_AN_ADJECTIVE = ("ADJECTIVE", "NOUN", "THING", "ONE", "PLACE", "EITHER", "AND", "OR")
_STARTS_THINGS = ("THE", "ALL", "EVERYTHING", "IT", "THEM", "THAT", "A")
_ALSO_VERBS = ("lower", "sit", "rest", "stand")
_SOCIAL = ("bye", "thanks", "praise", "hello")


@dataclass(frozen=True)
class Parse:
    nodes: tuple[Node, ...]
    marks: frozenset[str]
    strain: int  # how unlike everyday English it is, to choose among the repairs of a typo
    tokens: tuple[Token, ...] = ()  # as said, with the marks


def parse(words: Words, text: str, lexicon: Lexicon) -> Parse:
    said = towers.folded(_counted(_spelt_out(lexicon.tokens(words))))
    tokens, marks = _structure(said)
    names = frozenset(name for _, name in marks)
    kinds = tuple(token.kind for token in tokens)
    strain = kinds.count("WORD") + sum(
        kind == "ADJECTIVE" and following not in _AFTER_AN_ADJECTIVE
        for kind, following in zip(kinds, (*kinds[1:], ""), strict=False)
    )
    asked = text.rstrip().endswith("?")
    if not asked and (allowance := salvage.allowance(words, said)):
        return Parse((allowance,), names, 0, tuple(said))
    remarks = kinds[:1] == ("REMARK",)
    if not remarks and (question := questions.certain(words, tokens, text)):
        return Parse((question,), names, strain, tuple(said))
    if not tokens:
        social = next((name for name in _SOCIAL if name in names), "")
        if "okay" in names and not social:
            return Parse((Control("yes"),), names, 0)
        social = social or "filler" * (bool(names) and names.isdisjoint(("instead", "only")))
        return Parse((Question(Tag.SOCIAL, social, text),) if social else (), names, 0)
    if any(kind in timing.WORDS for kind in kinds):
        nodes = timing.in_turn(said, lambda part: _by_grammar(*_structure(part), asked))
    else:
        nodes = _by_grammar(tokens, marks, asked)
    if not asked and all(isinstance(node, Fragment | Claim) for node in nodes) and "WORD" in kinds:
        told = salvage.statement(words, tokens)
        if isinstance(told, Naming) or (told and not any(isinstance(n, Claim) for n in nodes)):
            nodes, strain = [told], strain + 20
    if not nodes:
        question = questions.likely(words, tokens, text)
        nodes = [question] if question else salvage.nodes(words, tokens, names, text)
        strain += 10 if question else 20
    return Parse(tuple(nodes), names, strain, tuple(said))


def _spelt_out(tokens: list[Token]) -> list[Token]:
    """ "Something" is "a thing", and "a and b side by side" is "a next to b".

    "Use the key to open it" asks for it to be open: the planner finds the means.
    """
    result: list[Token] = []
    for token in tokens:
        kinds = [each.kind for each in result]
        if token.text == "something" and kinds[-1:] and kinds[-1] in (*grammar.VERBS, "NEED"):
            result += [Token("A", text="a"), Token("THING", text=token.text)]
        elif (
            token.kind in _STARTS_THINGS
            and kinds[-1:]
            and result[-1].text in _ALSO_VERBS
            and set(kinds[:-1]) <= {"MARK", "COMMA"}
        ):
            result[-1:] = [Token("PUT", text=result[-1].text), token]
        elif token.kind in ("IS", "ONE") and result and result[-1].text == "whichever":
            result[-1:] = [Token("THE", text="the"), Token("ONE", text="one")]
            result += [token] * (token.kind == "IS")
        elif (
            token.kind in ("NOUN", "ADJECTIVE", "THING")
            and kinds[-1:] == ["ONE"]
            and kinds[-2:-1] in ([], ["AND"], ["PUT"], ["TAKE"], ["WEIGH"], ["LIFT"])
        ):
            result[-1:] = [Token("NUMBER", "1", "one"), token]
        elif token.kind == "STATE" and kinds[-1:] == ["TO"] and result[0].text == "use":
            result = [token]
        elif token.kind == "MUTUAL" and token.value == "on" and {"PUT", "STACK"} & {*kinds}:
            result = [Token("STACK", text="stack") if t.kind == "PUT" else t for t in result]
        elif token.kind == "MUTUAL" and kinds.count("AND") == 1:
            result[kinds.index("AND")] = Token("LINK", text=token.value)
        elif token.kind == "MUTUAL" and "AND" not in kinds and (named := mentions(result)):
            kind = [replace(t, plural=False) for t in result[named[-1].start : named[-1].end]]
            result += [Token("LINK", text=token.value), Token("A", text="a"), *kind]
        else:
            result.append(token)
    return result


def _counted(tokens: list[Token]) -> list[Token]:
    """ "The second cube from the left" has one rank, which is said in two parts."""
    kinds = [token.kind for token in tokens]
    for n, token in enumerate(tokens):
        ends = (m for m in range(n + 1, n + 4) if kinds[m : m + 3] == ["FROM", "THE", "SIDE"])
        if token.text in ORDINALS and (end := next(ends, None)):
            rank = Token("RANK", f"{token.text} from the {tokens[end + 2].value}", token.text)
            return [*tokens[:n], rank, *tokens[n + 1 : end], *_counted(tokens[end + 3 :])]
        if kinds[n - 1 : n] == ["THE"] and kinds[n + 1 : n + 2] in (["THING"], ["ONE"], ["NOUN"]):
            in_a_row = any(each.text in ("in the row", "along") for each in tokens[n:])
            if ORDINALS.get(token.text, 0) > 1 or (in_a_row and token.text in ("first", "last")):
                nth = (
                    "first from the right"
                    if token.text == "last"
                    else f"{token.text} from the left"
                )
                return [*tokens[:n], Token("RANK", nth, token.text), *tokens[n + 1 :]]
    return tokens


def _by_grammar(tokens: list[Token], marks: Marks, asked: bool) -> list[Node]:
    if all(token.kind in ("WORD", "AND") for token in tokens):
        return []
    tree = grammar.parse(tuple(token.kind for token in tokens))
    if tree is None:
        return []
    try:
        return interpret(Phrase(tree, tokens), marks, asked=asked)
    except Senseless:
        return []


def _structure(tokens: list[Token]) -> tuple[list[Token], Marks]:
    """Lift out the marks, and leave at most one connective between two phrases."""
    kept: list[Token] = []
    marks: list[tuple[int, str]] = []
    between: list[str] = []
    waiting: list[str] = []
    for n, (token, following) in enumerate(zip(tokens, (*tokens[1:], Token("")), strict=False)):
        placed = bool(kept) and kept[-1].kind == "PLACE"
        if token.kind == "NO" and following.text == "longer":
            token = Token("NOT", text="no longer")
            waiting.append("ended")
        elif token.text == "longer" and kept and kept[-1].text == "no longer":
            continue
        elif token.kind == "NO" and following.kind in _AFTER_A_CORRECTING_NO:
            token = Token("MARK", "instead")
        elif token.text == "bin" and not kept and following.kind in _STARTS_THINGS:
            token = Token("DISCARD", text="bin")
        elif (
            token.kind == "STOP"
            and "ing " in f"{following.text} "
            and following.kind in grammar.VERBS
        ):
            token = Token("NOT", text=token.text)  # "stop putting them there"
            marks.append((len(kept), "ended"))
        elif token.text == "right" and not kept and following.kind == "COMMA":
            token = Token("MARK", "okay")
        elif token.text == "go on" and kept and not between and following.kind:
            kept.append(Token("GO", text="go"))
            token = Token("IN", text="on")
        elif _requests(token, following, tokens[-1], leads=not kept):
            token = Token("MARK", "request")

        if token.kind == "MARK":
            if token.value == "then" and token.text != "next":
                between.append("AND")
            if between or token.value == "urgent":
                waiting.append(token.value)
            else:
                marks.append((len(kept), token.value))
        elif token.kind in _CONNECTIVES:
            between.append(token.kind)
        else:
            joint = next((kind for kind in ("BUT", "OR", "AND") if kind in between), "")
            corrected = "instead" in waiting or (len(kept), "instead") in marks
            if not joint and between and (corrected or token.kind not in _NO_COMMA_BEFORE):
                joint = "AND"
            # After a place, "and the blue one" is no second place.
            added = joint == "AND" and placed and _begins_a_thing(tokens[n:], kept)
            if joint == "AND" and ((corrected and "AND" not in between) or added):
                joint = "ANEW"  # "the left bin, no wait, the middle bin" is not a list of two
            if joint and (kept or joint == "BUT"):
                kept.append(Token(joint, "said" * ("AND" in between)))
            marks += [(len(kept), name) for name in waiting]
            kept.append(token)
            between, waiting = [], []
    marks += [(len(kept), name) for name in waiting]
    if not kept and any(token.kind == "NO" for token in tokens):
        kept.append(Token("NO"))
    return kept, marks


def _requests(token: Token, following: Token, last: Token, *, leads: bool) -> bool:
    """As in "try putting ...", "you put ..." and "can it go in the bin, please?"."""
    if token.text in ("keep", "mind", "try"):
        return following.kind in grammar.VERBS and "ing " in f"{following.text} "
    if token.text == "you":
        return leads and following.kind in ("PUT", "TAKE")
    return leads and token.text in ("can", "could") and last.value == "please"


def _begins_a_thing(rest: list[Token], kept: list[Token]) -> bool:
    if any(token.kind in ("EXCEPT", "BUT", "NOT", "CALL", "STATE") for token in kept):
        return False
    first = next(iter(mentions(rest[:5])), None)
    leads = first is not None and all(token.kind == "THE" for token in rest[: first.start])
    return first is not None and leads and not first.is_place and bool(first.things.words)
