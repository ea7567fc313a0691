"""Atoms, conditions and effects in words. A world's own facts keep their names, as on(x, y)."""

from collections.abc import Iterable, Sequence

from aci_ext.mind.wording import name_of, spoken
from aci_ext.mind.world_model.atoms import (
    ABOVE,
    ANY,
    EQUAL,
    IS,
    MORE,
    OTHER,
    SAME,
    SOME,
    TYPE,
    Atom,
    Literal,
)
from aci_ext.mind.world_model.deeds import DID, is_deed
from aci_ext.mind.world_model.hypotheses import Condition, Guard
from aci_ext.mind.world_model.operators import Effects
from aci_ext.mind.world_model.standing import is_standing, standing_text
from aci_ext.mind.world_model.state import ATTRIBUTE, HELD, IN, NAME, UNSEEN, WorldState, plain
from aci_ext.mind.world_model.surroundings import SPEAKER

_LETTERS = ("x", "y", "z", "u", "v", "w")
_MOST_CHANGES = 10
Names = Sequence[str]  # what the arguments are called


def letters(count: int) -> list[str]:
    return [_LETTERS[n] if count <= len(_LETTERS) else f"x{n + 1}" for n in range(count)]


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def literal_text(literal: Literal, names: Names = ()) -> str:
    """Also for a fact, whose terms are things."""
    atom, holds = literal
    head, is_ = atom[0], "is" if holds else "is not"
    if head == SOME:
        inner = listed(literal_text((each, True), names) for each in atom[1:])
        return f"there is {'a' if holds else 'no'} thing t where {inner}"
    if head in (SAME, MORE):
        one, other = (_term(term, names) for term in atom[2:])
        relation = "the same as" if head == SAME else "more than"
        return f"the {spoken(plain(atom[1]))} of {one} {is_} {relation} that of {other}"
    if head == ABOVE:
        return f"{_valued(atom[1:-1], names)} {is_} above {atom[-1][1:]}"
    terms = [_term(term, names) for term in atom[1:]]
    if is_standing(head) and atom[-1] != ANY:
        return f"{terms[0]} {is_} {standing_text(plain(head), terms[1])}"
    if head == SPEAKER and len(terms) == 1:
        return f"the speaker {is_} {terms[0]}"
    if is_deed(atom):
        return f"I have {'not ' * (not holds)}done {head.removeprefix(DID)}({', '.join(terms)})"
    if head.startswith(ATTRIBUTE):
        return f"{_valued(atom[:-1], names)} {is_} {'known' if atom[-1] == ANY else terms[1]}"
    said = {
        TYPE: "a {}",
        IS: "the {}",
        EQUAL: "{}",
        IN: "in the {}",
        HELD: "held",
        UNSEEN: "unseen",
    }
    if head in said:
        rest = "anywhere" if atom[-1] == ANY else said[head].format(*map(spoken, terms[1:]))
        return f"{terms[0]} {is_} {rest}"
    return "not " * (not holds) + (f"{plain(head)}({', '.join(terms)})" if terms else plain(head))


def condition_text(condition: Condition, names: Names) -> str:
    """Empty if it always holds."""
    having = [literal_text(literal, names) for literal in condition.having]
    for guard in condition.unless:
        if len(guard) == 1:
            having.append(literal_text((guard[0][0], not guard[0][1]), names))
        else:
            having.append(f"not all of ({listed(literal_text(each, names) for each in guard)})")
    return listed(having)


def effects_text(effects: Effects, names: Names) -> str:
    replaced = {atom[:-1] for atom in effects.adds}
    deletes = [atom for atom in effects.deletes if not (atom[-1] == ANY and atom[:-1] in replaced)]
    changes = [(atom, True) for atom in effects.adds] + [(atom, False) for atom in deletes]
    parts = [literal_text(change, names) for change in changes]
    for side in effects.sides:
        which = listed(literal_text((atom, True), names) for atom in side.selector)
        change = literal_text((side.atom, side.becomes), names)
        parts.append(f"{change} for each thing t{f' where {which}' if which else ''}")
    return f"afterwards {listed(parts)}" if parts else "nothing changes"


def change_text(before: WorldState, after: WorldState) -> str:
    changes = [(fact, True) for fact in sorted(after.facts - before.facts)]
    changes += [(fact, False) for fact in sorted(before.facts - after.facts)]
    texts = [literal_text(change) for change in changes[:_MOST_CHANGES]]
    texts += [f"{len(changes) - len(texts)} more changes"] * (len(changes) > len(texts))
    return f"now {listed(texts)}" if texts else "nothing changed"


def kind_text(condition: Condition) -> str:
    """Such as "any red object, other than any large object", for a rule about one thing."""
    text = f"any {_kind(condition.having)}"
    excepted = listed((f"any {_kind(guard)}" for guard in condition.unless), "or")
    return f"{text}, other than {excepted}," if excepted else text


def qualities_in(guard: Guard) -> dict[str, str]:
    """The values that it asks the first argument to have."""
    return {
        atom[0][1:]: atom[2][1:]
        for atom, holds in guard
        if holds and atom[0].startswith(ATTRIBUTE) and atom[1] == "?0" and atom[2][0] == NAME
        if not is_standing(atom[0])
    }


def _kind(guard: Guard) -> str:
    qualities = qualities_in(guard)
    named = {((ATTRIBUTE + name, "?0", NAME + value), True) for name, value in qualities.items()}
    rest = listed(literal_text(literal, ["it"]) for literal in guard if literal not in named)
    return name_of(qualities, None) + (f" where {rest}" if rest else "")


def _valued(family: Atom, names: Names) -> str:
    terms = [_term(term, names) for term in family[1:]]
    name = spoken(plain(family[0]))
    if terms == ["it"]:
        return f"its {name}"
    return f"the {name} of {listed(terms)}" if terms else f"the {name}"


def _term(term: str, names: Names) -> str:
    if term in (ANY, OTHER):
        return "anything" if term == ANY else "t"
    return names[int(term[1:])] if term[0] == "?" else term[1:]
