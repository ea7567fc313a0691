"""What can still be made of a sentence that the grammar has turned down."""

from collections.abc import Collection, Sequence

from aci_ext.mind.language.cues import cue, line
from aci_ext.mind.language.lexicon import Token
from aci_ext.mind.language.reading import mentions
from aci_ext.mind.language.reading.phrases import content
from aci_ext.mind.language.text import turned
from aci_ext.mind.language.tree import (
    Control,
    Mention,
    Naming,
    Node,
    Note,
    Things,
    Unparsed,
    Where,
    Words,
)

_LONGEST_ECHO = 12
_LEADS = ("THE", "ALL", "EVERYTHING", "IT", "THEM", "A", "THAT")
# What follows one of these is a word that the thing or the place may go by.
_LABELS = (
    "^ is|are made of|from|out? of? _ $, ^ is|are full|filled of|with _ $, ^ belongs|belong to _ $,"
    "^ contains|contain|holds a|an|some? _ $, ^ has|have a|an|some? _ in|inside|on it|them? $,"
    "^ is|are only|just? for the? _ $, ^ is|are a|an|my|our _ _? $, ^ is|are where _ goes|go $"
)
_ALLOWS = (
    "you can|may now? move|touch|use|handle|lift, you are allowed|free to move|touch|use|handle,"
    "ok|okay|fine|safe|alright to move|touch|use|handle"
)
_ALLOWING = (
    "it is ok okay fine alright all right actually now again you can may are allowed free to"
)


def allowance(words: Words, said: Sequence[Token]) -> Control | None:
    """ "You can move the red cube now" ends a prohibition."""
    pronouns = [n for n, token in enumerate(said) if token.kind in ("IT", "THEM")][-1:]
    named = mentions.mentions(said) or [
        Mention(Things(refers="it"), False, n, n + 1) for n in pronouns
    ]
    if len(named) != 1 or not cue(_ALLOWS).search(line(words)):
        return None
    others = (token for n, token in enumerate(said) if not named[0].start <= n < named[0].end)
    rest = {word for token in others if token.kind != "COMMA" for word in token.text.split()}
    rest -= {"after"} if cue("after all").search(line(words)) else set()  # else it is "not yet"
    if not rest <= {*f"{_ALLOWING} safe the move touch use handle lift".split()}:
        return None
    if named[0].is_place:
        return Control("allow", where=Where("named", (named[0].things.words,)))
    return Control("allow", things=(named[0].things,))


def nodes(words: Words, tokens: Sequence[Token], marks: Collection[str], text: str) -> list[Node]:
    """Only a wish for less motion is acted on. `tokens` are without the marks."""
    kinds = [token.kind for token in tokens]
    unknown = tuple(token.text for token in tokens if token.kind == "WORD")
    named = mentions.spoken_of(tokens)
    unparsed = Unparsed(text, _unable(words, tokens, marks), unknown, words, named)
    withdrawn = "ended" in marks or ("CANCEL" in kinds and "NOT" not in kinds)
    if withdrawn or ("ORDER" in kinds and {"STOP", "SKIP", "cancelled"} & {*kinds, *words}):
        scope = next((token.value for token in tokens if token.kind == "ORDER"), "")
        if described := content(tokens, "ADJECTIVE", "NOUN"):
            return [
                Control("cancel", "all" if "ORDER" in kinds else "things", (Things(described),))
            ]
        return [unparsed] if named else [Control("cancel", scope or "last")]
    if "STOP" in kinds:
        return [Control("stop"), unparsed]
    return [statement(words, tokens) or unparsed]


def _unable(words: Words, tokens: Sequence[Token], marks: Collection[str]) -> str:
    """What is asked of it, from the verb on."""
    verb = tokens[0].text.split()[0] if tokens[0].text else ""
    aimed = any(token.kind in _LEADS or token.text in ("me", "us") for token in tokens[1:2])
    strange = tokens[0].kind in ("WORD", "DO", "GO") and not cue(mentions.PERSONS).search(
        f" {verb} "
    )
    if not (tokens[0].kind in ("UNABLE", "TOUCH") or (strange and ("request" in marks or aimed))):
        return ""
    if verb not in words or len(words) > _LONGEST_ECHO:
        return verb if tokens[0].kind == "UNABLE" else ""
    return turned(words[words.index(verb) :]).partition(",")[0].strip()


def statement(words: Words, tokens: Sequence[Token]) -> Naming | Note | None:
    """What is said of a thing or a place is kept as it was said."""
    first = next(iter(mentions.mentions(tokens)), None)
    if first is None or not first.things.words or len(tokens) <= first.end:
        return None
    predicate = tokens[first.end :]
    leads = all(token.kind in _LEADS for token in tokens[: first.start])
    verbs = ("IS", "SHOULD", "WORD", "NOT", "UNABLE", "GO")
    if not (leads and predicate[0].kind in verbs and predicate[1:]):
        return None
    hints = predicate[0].text in ("would", "could", "might") and mentions.mentions(predicate)
    if hints:  # "it would look nice on the pad" is to be read back as an order
        return None
    said = line(word for token in predicate for word in token.text.split())
    label = [token.text for token in predicate[1:] if token.kind == "WORD" and token.text != "full"]
    things = () if first.is_place else (first.things,)
    if label and cue(_LABELS).search(said) and not mentions.denies(tokens):
        place = first.things.words if first.is_place else ()
        return Naming((label[-1],), things, place, quality=True, fact=True, text=turned(words))
    return Note(words, things=things)
