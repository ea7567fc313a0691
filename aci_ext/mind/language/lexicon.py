"""Words to the grammar's terminals, with the words of the scenes seen so far."""

from collections.abc import Sequence
from dataclasses import dataclass

from aci_ext.interfaces.appearance import COLOURS, SHAPES, SIZES
from aci_ext.interfaces.attributes import Attributes, qualities
from aci_ext.interfaces.body import Effect, Relation, SkillSpec
from aci_ext.mind.brain.codec import expect
from aci_ext.mind.context import State
from aci_ext.mind.language import words as everyday
from aci_ext.mind.language.text import inflections, meaning, meanings, singular, spelling, split
from aci_ext.mind.language.tree import Order, Words
from aci_ext.mind.thought import Situation
from aci_ext.mind.wording import spoken

_SYMBOLS = {"&": "AND", "+": "AND", "->": "TO", "→": "TO"} | dict.fromkeys(",:()-–—", "COMMA")
_NOUN_ATTRIBUTES = ("label", "shape")
_BEFORE_NOUN = ("THE", "A", "ALL", "ADJECTIVE", "SIDE", "CORRECT", "OWN", "SAME", "OTHER", "RANK")
_RESERVED = ("STOP", "STOP:wait", "CANCEL", "RESUME", "NOT", "YES", "NO")  # no skill takes these
_AFTER_NO_ID = ("ADJECTIVE", "NOUN", "EITHER", "THING", "PLACE", "ONE")
_NEVER_AN_ID = ("IN", "TO", "FROM", "WITH", "BY", "AND", "THE", "IT", "NOT", *_RESERVED)
_MOST_REMEMBERED = 2000  # names, beyond those in view


@dataclass(frozen=True)
class Token:
    kind: str
    value: str = ""
    text: str = ""
    plural: bool = False
    order: Order | None = None  # of a whole clause that has been read already


@dataclass(frozen=True)
class _Index:
    names: dict[Words, str]  # -> its terminal
    name_words: set[str]
    ids: dict[Words, str]
    verbs: dict[Words, Token]  # the body's own, and its words for facts
    longest: int  # of all phrases, in words
    spellings: frozenset[str]
    seen_words: frozenset[str]


def descriptors(attributes: Attributes) -> dict[str, str]:
    """What a thing may be called, and by which attribute. What is true goes by its own name."""
    return {
        name if value == "true" else value: name
        for name, value in qualities(attributes).items()
        if value != "false"
    }


class Lexicon:
    """The everyday words, the body's verbs, and the names of all that has been seen."""

    def __init__(self, skills: Sequence[SkillSpec] = ()) -> None:
        self.values: dict[str, str] = {}  # an attribute's value -> the attribute
        self.places: dict[str, str] = {}  # an ordered set
        self._scene: list[Attributes] = []  # as last learned
        self.version = 0  # rises with each change
        self._skills, self._relations = skills, tuple[Relation, ...]()
        # Ids and types are words only where a skill can take one thing to another, or has types.
        self._takes_ids = any(
            skill.types or (skill.effect is Effect.OTHER and "place" in skill.parameters)
            for skill in skills
        )
        self._types: dict[str, tuple[str, ...]] = {}  # of each entity in view
        self._indexed: _Index | None = None
        self._moving = False  # whether the scene has anything to open
        self._taught: dict[Words, str] = {}  # a name -> its terminal
        self._taught_words: set[str] = set()
        self.macros: dict[Words, Words] = {}  # a taught verb -> what it means

    def teach(self, names: dict[Words, str], verbs: dict[Words, Words], words: set[str]) -> None:
        """All that has been taught. `words` are spelt as they were said."""
        self._taught, self.macros = names, verbs
        self._taught_words = words | {form[0] for verb in verbs for form in inflections(verb)}
        self._changed()

    def learn(self, situation: Situation) -> None:
        places = situation.places.values()
        self._moving = not places or any(each.mechanism or each.types for each in places)
        if situation.relations != self._relations:
            self._relations = situation.relations
            self._changed()
        if self._takes_ids:
            types = {name: entity.types for name, entity in situation.entities.items()}
            if types != self._types:
                self._types = types
                self._changed()
        scene = [entity.attributes for entity in situation.entities.values()]
        scene += [place.attributes for place in situation.places.values()]
        seen: dict[str, str] = {}
        for attributes in filter(None, scene) if scene != self._scene else ():
            seen |= descriptors(attributes)
        self._scene = scene
        if seen.keys() <= self.values.keys() and situation.places.keys() <= self.places.keys():
            return
        self.values = _kept(self.values, seen)
        self.places = _kept(self.places, dict.fromkeys(situation.places, ""))
        self._changed()

    @property
    def type_words(self) -> set[str]:
        """Those of the types in view that name no quality too."""
        kinds = {kind for kinds in self._types.values() for kind in kinds} - self.values.keys()
        return {word for kind in kinds for word in meanings(kind)}

    @property
    def verbs(self) -> set[str]:
        """The words that order the body's own skills."""
        return {word for phrase in self._index.verbs for word in phrase}

    @property
    def abilities(self) -> list[str]:
        """In words: the facts that it may be asked for, its own skills, and what it was taught."""
        links = [r.words[0] for r in self._relations if r.words and r.types[1:] == r.types[:1]]
        states = [said for r in self._relations if len(r.types) == 1 for said in r.words[:1]]
        called = {token.value for token in self._index.verbs.values() if token.kind != "STATE"}
        own = [s.name for s in self._skills if s.effect is Effect.OTHER and s.name in called]
        related = [f"put them {' or '.join(links)} one another"] * bool(links)
        states = [f"{said} things" for said in states if "you" not in said and self._moving]
        return [*related, *states, *map(spoken, own), *map(" ".join, self.macros)]

    @property
    def spellings(self) -> frozenset[str]:
        return self._index.spellings

    @property
    def seen_words(self) -> frozenset[str]:
        return self._index.seen_words

    def has_id(self, word: str) -> bool:
        return (word,) in self._index.ids

    def was_taught(self, name: str) -> bool:
        return meanings(name) in self._taught

    def knows(self, word: str) -> bool:
        """Whether a word of a noun phrase has ever meant anything."""
        return (word,) in self._index.names or word in self._index.name_words

    def attributes(self, words: Words) -> dict[str, str]:
        """A thing of which the words would be true."""
        usual = dict.fromkeys(COLOURS, "colour") | dict.fromkeys(SHAPES, "shape")
        usual |= dict.fromkeys(SIZES, "size") | dict.fromkeys(("light", "heavy"), "weight")
        return {
            attribute: "true" if value == attribute else value
            for value, attribute in (usual | self.values).items()
            if set(meanings(value)) <= set(words)
        }

    def tokens(self, words: Words) -> list[Token]:
        """The longest phrase wins. A word counts as a name only where a name can stand."""
        result: list[Token] = []
        meant = tuple(map(meaning, words))
        start = 0
        while start < len(words):
            after_determiner = bool(result) and result[-1].kind in _BEFORE_NOUN
            for end in range(min(len(words), start + self._index.longest), start, -1):
                token = self._token(words[start:end], meant[start:end], after_determiner)
                if token:
                    break
            if self._index.ids and (named := self._id(words, start, token, end, result)):
                token, end = named
            result += [token] if token else []
            start = end
        return result

    def _id(
        self, words: Words, start: int, usual: Token | None, usual_end: int, before: list[Token]
    ) -> tuple[Token, int] | None:
        """An id that is also an everyday word, as "a" is, counts only as a verb's argument."""
        for end in range(min(len(words), start + self._index.longest), usual_end - 1, -1):
            if (name := self._index.ids.get(words[start:end])) is None:
                continue
            if end == usual_end and usual and usual.kind != "WORD":
                rest = words[end : end + 1]
                following = self._token(rest, (meaning(rest[0]),), True) if rest else None
                verb = any(token.kind in ("CALL", "SKILL", "TOUCH", "LEAVE") for token in before)
                described = following is not None and following.kind in _AFTER_NO_ID
                if usual.kind in _NEVER_AN_ID or described or not (verb or len(words) == 1):
                    return None
            return Token("NAME", name, " ".join(words[start:end])), end
        return None

    def _token(self, said: Words, meant: Words, after_determiner: bool) -> Token | None:
        text, plural = " ".join(said), singular(said[-1]) != said[-1]
        name, heading = self._index.names.get(meant), everyday.PHRASES.get(said)
        verb = self._index.verbs.get(said)
        if said == ("my",) and ("mine",) in self._taught:
            return Token("ADJECTIVE", "mine", text)
        nominal = after_determiner or (heading or "").startswith(("THING", "TABLE"))
        if name and (not (heading or verb) or nominal):
            return Token(name, " ".join(meant), text, plural)
        if verb:
            return Token(verb.kind, verb.value, text)
        if heading:
            kind, _, value = heading.partition(":")
            return Token(kind, value, text, value == "many")
        if len(said) > 1:
            return None
        if meant[0].isdecimal():
            return Token("NUMBER", meant[0], text)
        if text[0].isalnum():
            return Token("WORD", meant[0], text, plural)
        return Token(_SYMBOLS[text], text=text) if text in _SYMBOLS else None

    def _changed(self) -> None:
        self._indexed, self.version = None, self.version + 1

    @property
    def _index(self) -> _Index:
        """Built when words are next read, so that a scene that nobody speaks of costs nothing."""
        self._indexed = self._indexed or self._build()
        return self._indexed

    def _build(self) -> _Index:
        names: dict[Words, str] = {(word,): "ADJECTIVE" for word in everyday.ADJECTIVES}
        names |= {(shape,): "NOUN" for shape in SHAPES} | {("box",): "EITHER"}
        names |= {(word,): "PLACE" for word in ("bin", "place", "spot", "pad")}
        names |= {(side,): "SIDE" for side in everyday.SIDES}

        def add(name: Words, head: str, modifier: str) -> None:
            parts = [word for word in name if len(word) > 1 and not word.isdecimal()]
            for word in parts[:-1]:
                names.setdefault((word,), modifier)
            for phrase in (name, tuple(parts[-1:])):
                old = names.setdefault(phrase, head)
                if {old, head} == {"NOUN", "PLACE"}:
                    names[phrase] = "EITHER"

        for value, attribute in self.values.items():
            if attribute in _NOUN_ATTRIBUTES:
                add(meanings(value), "NOUN", "ADJECTIVE")
            elif spelling(value) not in everyday.PHRASES:  # a signal's "on" is not an adjective
                add(meanings(value), "ADJECTIVE", "ADJECTIVE")
        verbs = body_words(self._skills, self._relations)
        told = {kind for each in self._relations for kind in each.types} - {"entity", "place"}
        types = sorted(told.union(*self._types.values()))
        for kind in types:
            add(meanings(kind), "NOUN", "ADJECTIVE")
        ids = {words: name for name in self._types for words in (spelling(name), split(name))}
        for place in self.places:
            add(meanings(place), "PLACE", "SIDE")
        for name, kind in self._taught.items():
            add(name, kind, "ADJECTIVE")
        names.pop((), None)
        name_words = {word for name in names for word in name}
        longest = max(map(len, (*everyday.PHRASES, *names, *verbs, *ids)))
        spelt = {word for name in (*self.values, *self.places, *types) for word in spelling(name)}
        nouns = {name[0] for name, kind in names.items() if kind != "SIDE" and len(name) == 1}
        nouns -= set(everyday.ADJECTIVES)
        nouns |= {word for word, meant in everyday.SYNONYMS.items() if meant in nouns}
        spellings = frozenset(
            {word for phrase in (*everyday.PHRASES, *verbs, *ids) for word in phrase}
            | {noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s") for noun in nouns}
            | {*spelt, *name_words, *self._taught_words, *everyday.SYNONYMS, *everyday.NUMBERS}
        )
        seen_words = frozenset(spelt | {f"{word}s" for word in spelt if word in nouns})
        return _Index(names, name_words, ids, verbs, longest, spellings, seen_words)

    def state(self) -> State:
        return {"values": [list(pair) for pair in self.values.items()], "places": list(self.places)}

    def restore(self, state: State) -> None:
        expect(state, {"values": [(str, str)], "places": [str]})
        self.values, self.places = dict(state["values"]), dict.fromkeys(state["places"], "")
        self._scene = []
        self._changed()


def body_words(skills: Sequence[SkillSpec], relations: Sequence[Relation]) -> dict[Words, Token]:
    """The words that order the body's skills, and those that ask for the facts it can see."""
    found: dict[Words, Token] = {}
    links: set[Words] = set()
    for relation in relations:
        for said in (*relation.words, *relation.opposites):
            words = split(said)
            if len(relation.types) == 2:
                links.add(words)
                found |= {} if words in everyday.PHRASES else {words: Token("LINK")}
            elif len(relation.types) == 1 and everyday.PHRASES.get(words) not in _RESERVED:
                found = dict.fromkeys(inflections(words), Token("STATE", said)) | found
    for skill in skills:
        own = skill.effect is Effect.OTHER
        for words in filter(None, map(spelling, (*skill.verbs, *[skill.name] * own))):
            heading = everyday.PHRASES.get(words, "UNABLE")
            # An everyday verb keeps its own grammar when the skill is of the everyday kind.
            taken = not own and heading not in ("UNABLE", "STACK", "BUILD")
            taken |= skill.types is not None and heading in _RESERVED
            # "Put on" asks for a fact, by whatever steps, and not for the one step `put_on`.
            if not (taken or words[1:] in links or found.get(words, Token("")).kind == "STATE"):
                token = Token("SKILL" if skill.types is None else "CALL", skill.name)
                forms = (form for form in inflections(words) if form not in everyday.PHRASES)
                found = dict.fromkeys(forms, token) | found | {words: token}
    return found


def _kept(old: dict[str, str], seen: dict[str, str]) -> dict[str, str]:
    """All that is in view, and the latest of the rest."""
    forgotten = set([name for name in old if name not in seen][:-_MOST_REMEMBERED])
    return {name: kind for name, kind in (old | seen | old).items() if name not in forgotten}
