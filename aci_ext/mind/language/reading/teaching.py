"""Finds the lesson in a sentence. It comes before spelling, since a new word is no typo."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.reading.grammar import VERBS
from aci_ext.mind.language.reading.macros import SLOT
from aci_ext.mind.language.reading.phrases import content
from aci_ext.mind.language.reading.speller import is_english
from aci_ext.mind.language.text import turned
from aci_ext.mind.language.tree import (
    Claim,
    Control,
    Definition,
    Fragment,
    Naming,
    Node,
    Note,
    Order,
    Rule,
    Things,
    Words,
)

_PREFACE = re.compile(
    r"(?:(?:ok|okay|so|now|well|oh|hi|hello|hey|there(?= ,)|robot|please|also|and|note|fyi|listen"
    r"|(?:nice|pleased) to meet you|good (?:morning|afternoon|evening)"
    r"|actually|anyway|no wait|no(?= ,)|sorry"
    r"|here is a new (?:word|verb|command|trick|name|rule)|new (?:verb|command)"
    r"|by the way|from now on"
    r"|just so you know|for the record|for future reference|new word"
    r"|let me teach you(?: a new word| something)?|i will teach you(?: a new word| something)?"
    r"|keep in mind|bear in mind|you should know|(?:can|could|will) you(?= remember)"
    r"|(?P<remember>remember|do not forget))(?: that(?= the| i| my| \w+ (?:is|are)))?(?: [,:-])? )*"
)
_A = "(?:(?:a|an|the) )?"
_NEW = r"(?P<new>[^,:]+?)"
_OPENS = "(?:opens?|unlocks?|frees?|releases?)"
_BY = "(?:you (?:must |have to |need to |should )?|first )?(?P<means>.+?)"
_PLACE = "(?:the lid (?:of|on) )?(?P<place>[^,]+?)(?: lid)?"
_RULES = (
    rf"to {_OPENS} {_PLACE} (?:, |(?=you )){_BY}(?: first)?",
    rf"(?:if|when|once|while) {_BY} , (?:then )?{_PLACE} (?:will )?{_OPENS}",
    rf"(?:if|when|once) {_BY} , (?:it|that|you) (?:will |can )?{_OPENS} {_PLACE}",
    rf"{_PLACE} (?:only )?(?:(?:will )?{_OPENS}|is (?:opened|unlocked|open)) (?:only )?"
    rf"(?:when|if|by|with|while|after|once) {_BY}",
    rf"(?P<means>.+?) (?:will |is what |(?P<also>to )|(?=\w+s )){_OPENS} {_PLACE}",
)
_MEANINGS = (
    r"(?:when|whenever|if) i (?:say|tell you to|ask you to) (?P<new>.+?) "
    r"(?:(?:, )?(?:i mean|it means|that means|you should|i want you to)|,) (?P<old>.+)",
    rf"by {_NEW} (?:, )?i mean (?P<old>.+)",
    rf"(?:the word |to )?{_NEW} (?:means|mean|is short for|stands for|refers to"
    r"|is (?:another|my|our|the) (?:word|name) for) (?::|that |to |you )* ?(?P<old>.+)",
    rf"(?:here is how (?:to|you)|this is how (?:to|you)|to) {_NEW} (?:is to|[,:](?: you)?) "
    r"(?P<old>.+)",
)
_NAMES = (
    rf"(?P<old>.+?) (?:is|are|will be|shall be) (?:now |also )?"
    rf"(?:called|named|known as) {_A}{_NEW}",
    rf"(?:think of|treat) (?P<old>.+?) as {_A}{_NEW}",
    rf"(?:the name of )?(?P<old>.+?) (?:name|nickname) is {_NEW}",
)
_CALLING = re.compile(
    r"(?:(?:let us|we|i|you|can we|can you|could you) "
    r"(?:will |can |shall |am going to |are going to )?)?"
    r"(?:call|name|refer to) (.+?)(?: ,)?(?: from now on)?"
)
_FACT = re.compile(
    r"(?P<old>.+?) (?:is|are) (?P<no>not |no longer )?(?:(?:very|really|quite|extremely|pretty"
    r"|rather|so|super|a bit|actually|still|also) )*(?P<article>a |an |the |my |our )?"
    r"(?P<new>[^,]+?)(?: any ?more)?"
)
_PERSON = re.compile(
    r"(?:my name(?: is)?|(?:you can |please )?call me|i am called|(?P<bare>i am|this is))"
    r" (?P<name>\w+(?: \w+)??)(?: (?:,|from|and) .*)?"
)
_ITS_NAME = re.compile(
    r"(?:your (?:new )?name is(?: now)?|(?:i (?:will|shall|am going to|want to)"
    r"|let us|(?:can|may) i) (?:call|name) you|you are (?:now )?called) (?P<name>\w+)(?: now)?"
)
_TASTE = re.compile(
    r"i (?:really )?(?:like|love|prefer)(?! th| my)(?: \w+){1,3}|my favou?rite(?: \w+){3,5}"
)
_OF_ONESELF = re.compile(
    r"i (?:am|work|live|come|study|teach|hate|have an?) .+|my \w+ (?:\w+ )?is .+"
)
_OBJECTS = re.compile(r"(?:something|things|it|them|x|an? (?:thing|object|item|block|cube))\b")
_STANDS_FOR_IT = re.compile(
    r"\b(?:it|them|x|something|(?:the|that) (?:thing|object|item)(?= in| on| to|$))\b"
)
_PRONOUNS = ("this", "that", "it", "this one", "that one", "this thing", "these", "those")
_LONGEST_NAME = 3
_NAMING = {"WORD", "ADJECTIVE", "NOUN"}
_REDEFINABLE = (*(kind for kind in VERBS if kind not in ("NOT", "SKIP")), "GO")


@dataclass(frozen=True)
class Teacher:
    """`read` gives the nodes for a part of a sentence."""

    lexicon: Lexicon
    read: Callable[[Words], tuple[Node, ...]]

    def lesson(self, words: Words, sentence: str) -> tuple[Node, ...]:
        line = " ".join(word for word in words if word not in "'\"“”")
        preface = _PREFACE.match(line)
        assert preface is not None
        line = re.sub(
            r"(?: ,)?(?: (?:ok|okay|please|by the way|from now on|too|as well))*$",
            "",
            line[preface.end() :],
        )
        if not line or (sentence.rstrip().endswith("?") and not _requests(words)):
            return ()
        found = (self._rule(line), self._word(line), self._fact(line), _personal(line, sentence))
        if nodes := next((each for ways in found for each in ways), ()):
            if isinstance(told := nodes[0], Naming) and re.search(r"\w's\W*$", sentence):
                return (replace(told, text=f"{turned(tuple(line.split()))}'s"),)
            return nodes
        if preface["remember"] and not line.startswith(("to ", "when ", "what ", "how ")):
            understood = self.read(tuple(line.split()))
            acts = all(isinstance(node, Order | Claim) for node in understood)
            return understood if understood and acts else (Note(tuple(line.split())),)
        return ()

    def _rule(self, line: str) -> Iterator[tuple[Node, ...]]:
        for found in filter(None, (re.fullmatch(pattern, line) for pattern in _RULES)):
            subject = self._subject(found["place"])
            said = re.sub(
                r" (?:is|are|rests|sits)(?= on | in )| is (?:pressed|pushed)", "", found["means"]
            )
            parts = re.split(r" (?:, )?and (?:then )?| (?:, )?then | while ", said)
            nodes = [node for part in parts for node in self.read(tuple(part.split())) or [None]]
            means = tuple(
                node
                for node in nodes
                if isinstance(node, Fragment) or (isinstance(node, Order) and not node.negated)
            )
            if subject and subject.place and len(means) == len(nodes):
                ordered = means if found.groupdict().get("also") else ()
                yield (Rule(means, subject.place, line), *ordered)

    def _word(self, line: str) -> Iterator[tuple[Node, ...]]:
        for found in filter(None, (re.fullmatch(pattern, line) for pattern in _MEANINGS)):
            new = "" if found["new"] in _PRONOUNS else re.sub(f"^{_A}", "", found["new"])
            if re.search(r"(?:^| )(?:i|we|you|they|not|what|which|does)$", new):
                continue
            subject = self._subject(found["old"])
            if subject and len(new.split()) <= _LONGEST_NAME:
                yield (replace(subject, word=tuple(new.split())),)
            elif not new or self._is_verb(new, plainly=" mean" in line):
                yield (self._definition(new, found["old"]),)
        likened = re.match("think of|treat", line) or re.search("(?:[ai]ble|ous|ive|ile|ed)$", line)
        pairs = [(f["old"], f["new"]) for p in _NAMES if (f := re.fullmatch(p, line))]
        if calling := _CALLING.fullmatch(line):
            words = calling[1].split()
            cuts = range(len(words) - 1, max(0, len(words) - _LONGEST_NAME - 3), -1)
            pairs += [(" ".join(words[:n]), " ".join(words[n:])) for n in cuts]
        for old, new in pairs:
            word = tuple(re.sub(f"^(?:as )?{_A}", "", new).split())
            if (subject := self._subject(old)) and len(word) <= _LONGEST_NAME:
                # "Treat it as lava" and "call it untouchable" say something of it too.
                yield (replace(subject, word=word, fact=bool(likened and subject.things)),)

    def _is_verb(self, new: str, *, plainly: bool) -> bool:
        """ "To begin with, put ..." defines nothing."""
        tokens = self.lexicon.tokens(tuple(new.split()))
        able = ("WORD", "UNABLE", *_REDEFINABLE, *["MARK", "PLACE"] * plainly)
        return 0 < len(tokens) <= 5 and tokens[0].kind in able

    def _definition(self, head: str, body: str) -> Definition:
        """The body may be steps, a state to bring about, or just another verb."""
        slot = _OBJECTS.search(head)
        if slot and slot.start():
            body = body.replace(re.sub("^an? ", "the ", slot[0]), "it") if " " in slot[0] else body
            head = head[: slot.start()] + head[slot.end() :]
        first = _STANDS_FOR_IT.search(body)
        if first and (slot or not re.search(r"\b(?:the|all|every\w*)\b", body[: first.start()])):
            body = _STANDS_FOR_IT.sub(SLOT, body)
        for lead, tail in (("", ""), ("make sure ", ""), ("", " the cube")):
            nodes = self.read(tuple(f"{lead}{body}{tail}".replace(SLOT, "the cube").split()))
            if nodes and all(isinstance(node, Order | Control) for node in nodes):
                return Definition(tuple(head.split()), tuple(f"{lead}{body}".split()))
        tokens = self.lexicon.tokens(tuple(body.replace(SLOT, "it").split()))
        unknown = tuple(token.text for token in tokens if token.kind == "WORD")
        return Definition(tuple(head.split()), tuple(body.split()), unknown)

    def _fact(self, line: str) -> Iterator[tuple[Node, ...]]:
        if not (found := _FACT.fullmatch(line)):
            return
        old, new = re.sub(f"^{_A}", "", found["old"]), tuple(found["new"].split())
        unknown = {token.kind for token in self.lexicon.tokens(tuple(old.split()))} == {"WORD"}
        renames = self.lexicon.was_taught(old) and found["article"] == "the "
        if len(old.split()) <= 2 and (unknown or renames):
            if found["old"].startswith("the ") and not found["article"]:
                return  # "The sky is blue" names nothing here
            meant = self._subject(f"{found['article'] or ''}{found['new']}")  # "A dax is a cube."
            if (
                meant
                and not found["no"]
                and not re.match(r"(?:i|you|my|we|were|wh\w+|here)\b", old)
            ):
                # "The exception is the red one" says something of it too.
                says = not (renames or found["old"].startswith(("a ", "an "))) and is_english(old)
                yield (replace(meant, word=tuple(old.split()), fact=says),)
            return
        kinds = {token.kind for token in self.lexicon.tokens(new)}
        subject = self._subject(found["old"])
        pointed = found["old"] in _PRONOUNS and found["article"] not in ("a ", "an ")
        brief = len(new) == 1 or (len(new) == 2 and found["article"])
        article = turned((found["article"].strip(),)) + " " if found["article"] else ""
        named = subject and (subject.things or (article and not found["no"]))
        kinds -= {"PLACE"} if subject and subject.place and "WORD" in kinds else set()
        if subject and named and brief and kinds <= _NAMING and not pointed:
            told = replace(subject, word=new, quality=True, article=article, fact=True)
            yield (replace(told, negated=bool(found["no"])),)

    def _subject(self, said: str) -> Naming | None:
        """What the words name, if they are all known and do no more than that."""
        words = tuple(said.split())
        if said in _PRONOUNS:
            return Naming((), (Things(number="one", refers="it"),))
        if {"is", "are"} & {*words} and not {"that", "which"} & {*words}:
            return None
        tokens = self.lexicon.tokens(words)
        if {token.kind for token in tokens} == {"ADJECTIVE"}:
            return Naming((), (Things(content(tokens, "ADJECTIVE")),), quality=True)
        nodes = self.read(words)
        if len(nodes) != 1 or not isinstance(named := nodes[0], Fragment) or named.mode:
            return None
        if named.where:
            where, single = named.where, len(named.where.names) == 1
            known = single and all(
                map(self.lexicon.knows, where.names[0][:1] + where.names[0][-1:])
            )
            return Naming((), place=where.names[0]) if known and not where.link else None
        plain = all(
            t.refers != "rest" and all(map(self.lexicon.knows, t.words)) for t in named.things
        )
        vague = any(t.number == "any" and not t.words for t in named.things)
        return Naming((), named.things) if plain and not vague else None


def _requests(words: Words) -> bool:
    return words[0] in ("can", "could", "will", "may") and (
        "that" in words[:5] or "call" in words[:4]
    )


def _personal(line: str, sentence: str) -> Iterator[tuple[Node, ...]]:
    if found := _ITS_NAME.fullmatch(line):
        yield (Note(("your", "nickname", "is", found["name"].title()), harmless=True),)
    if found := _PERSON.fullmatch(line):
        name = re.search(re.escape(found["name"]).replace(r"\ ", r"\W+"), sentence, re.IGNORECASE)
        if name and (not found["bare"] or name[0].istitle()):
            yield (
                Note(tuple(line.split()), name[0].title(), harmless=line.endswith(found["name"])),
            )
    if _TASTE.fullmatch(line) or _OF_ONESELF.fullmatch(line):
        yield (Note(tuple(line.split()), harmless=bool(_TASTE.fullmatch(line))),)
