"""Spells out taught verbs, each as the words that it was taught by."""

from collections.abc import Collection

from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.reading.grammar import VERBS
from aci_ext.mind.language.text import inflections
from aci_ext.mind.language.tree import Words

SLOT = "_"  # stands for the verb's object
_MOST_WORDS = 200
_JOINTS = (",", "and", "then", "before", "after", "but")
_WITHHOLDING = frozenset(("not", "never", "stop", "cancel", "forget"))
_ARTICLES = ("the", "a", "an")


def expanded(words: Words, lexicon: Lexicon, inside: Collection[Words] = ()) -> Words:
    """A verb is looked up when it is used, so one that builds on another follows its changes."""
    forms = {f: verb for verb in lexicon.macros if verb not in inside for f in inflections(verb)}
    result: list[str] = []
    start = 0
    while start < len(words) and len(result) <= _MOST_WORDS:
        fitting = (form for form in forms if words[start : start + len(form)] == form)
        form = max(fitting, key=len, default=())
        body = lexicon.macros[forms[form]] if form else ()
        # "Do not" would reach only the first of several steps, and the rest would be done.
        withheld = _WITHHOLDING.intersection(result) and any(word in _JOINTS for word in body)
        withheld = withheld or "forget" in result
        if not form or withheld or (result and result[-1] in _ARTICLES):
            result.append(words[start])
            start += 1
            continue
        start += len(form)
        if SLOT in body:
            end = _object_end(words, start, lexicon)
            thing, start = words[start:end] or ("it",), end
            body = tuple(part for word in body for part in (thing if word == SLOT else (word,)))
        result += expanded(body, lexicon, (*inside, forms[form]))
    return (*result, *words[start:])


def _object_end(words: Words, start: int, lexicon: Lexicon) -> int:
    """The object runs up to the next clause."""
    for end in range(start, len(words)):
        if words[end] not in _JOINTS and words[end] != "please":
            continue
        rest = tuple(word for word in words[end:] if word not in _JOINTS)
        following = [token for token in lexicon.tokens(rest[:6]) if token.kind != "MARK"]
        taught = any(rest[: len(verb)] == verb for verb in lexicon.macros)
        if taught or words[end] in ("before", "after") or not following:
            return end
        if following[0].kind in VERBS:
            return end
    return len(words)
