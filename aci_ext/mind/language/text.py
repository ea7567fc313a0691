"""Text to sentences and words, and a word or a name to the form that its variants share."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import Any

import yaml

from aci_ext.mind.language import words as everyday
from aci_ext.mind.language.tree import Words

_SENTENCE = re.compile(
    r"(?:[^.!?;\n]|(?<=\d)\.(?=\d)|(?<=\b[DdM]r)\.|(?<=\bMs)\.|(?<=\bMrs)\.|(?<=\bProf)\.)+[.!?;\n]*"
)
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+(?:'[^\W\d_]+)?|->|[^\w\s]")
_NAME_PART = re.compile(r"\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_JOINING_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_PERSONS = {
    "i": "you", "me": "you", "us": "you", "myself": "yourself",
    "my": "your", "am": "are", "mine": "yours", "you": "I", "your": "my",
    "yourself": "myself",
}  # fmt: skip
_AFTER_A_SUBJECT = ("are", "were", "have", "did", "do", "can", "will", "would")
_BEFORE_A_SUBJECT = (
    "",
    ",",
    "and",
    "but",
    "so",
    "that",
    "if",
    "because",
    "think",
    "when",
    "than",
    "before",
    "after",
)


def shipped(name: str) -> Any:
    """One of the tables in `reading/`."""
    text = files(f"{__package__}.reading").joinpath(name).read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE.findall(text) if part.strip(" \t\r\n.!?;")]


def split(sentence: str) -> Words:
    """Lower-case words and symbols, with contractions spelt out."""
    result: list[str] = []
    for word in _WORD.findall(_JOINING_HYPHEN.sub(" ", sentence.lower())):
        ending = next((end for end in everyday.ENDINGS if "'" in word and word.endswith(end)), "")
        if word in everyday.CONTRACTIONS:
            result += everyday.CONTRACTIONS[word].split()
        elif ending:
            result += [word.removesuffix(ending), everyday.ENDINGS[ending]]
        else:
            result.append(word.removesuffix("'s"))
    return tuple(word for word in result if word and word not in ".!?;")


def turned(words: Words) -> str:
    """The speaker's words, as the one who was spoken to would say them."""
    words = tuple(word for word in words if word != "please")
    words = ("the", *words[1:]) if words[:1] == ("that",) and words[1:2] != ("is",) else words
    text = " ".join(
        _PERSONS.get(word, word)
        if word != "you" or before in _BEFORE_A_SUBJECT or after in _AFTER_A_SUBJECT
        else "me"
        for before, word, after in zip(("", *words), words, (*words[1:], ""), strict=False)
    )
    return text.replace(" ,", ",").replace("I are", "I am").replace("you was", "you were")


def singular(word: str) -> str:
    if word == "mice":
        return "mouse"
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "su" else word


def inflections(verb: Words) -> list[Words]:
    """Such as "pick up", "picks up", "picking up" and "picked up"."""
    word, *rest = verb
    doubled = re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", word)
    stem = word + word[-1] if doubled else word.removesuffix("e")
    third = word + ("es" if word.endswith(("s", "x", "ch", "sh", "o")) else "s")
    return [(form, *rest) for form in (word, third, f"{stem}ing", f"{stem}ed")]


def meaning(word: str) -> str:
    """The one form that a word, its plural and its synonyms share."""
    word = singular(word)
    return str(everyday.NUMBERS.get(word, everyday.SYNONYMS.get(word, word)))


@lru_cache(maxsize=2048)
def spelling(name: str) -> Words:
    """The words of a name such as `left_bin`, `LeftBin` or `tray2`."""
    parts = _NAME_PART.findall(name) if name.isascii() else re.findall(r"\d+|[^\W\d_]+", name)
    return tuple(part.lower() for part in parts)


@lru_cache(maxsize=2048)
def meanings(name: str) -> Words:
    return tuple(map(meaning, spelling(name)))
