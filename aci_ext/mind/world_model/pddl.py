"""The learned rules as a PDDL domain. Each outcome of a skill is an action of its own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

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
from aci_ext.mind.world_model.determinise import Stance
from aci_ext.mind.world_model.model import WorldModel
from aci_ext.mind.world_model.operators import Effects, Operator
from aci_ext.mind.world_model.state import IN, NAME, NUMBER, plain

_RESERVED = ("and", "or", "not", "imply", "exists", "forall", "when", "either", "number")
_FEATURES = {
    "(not ": ":negative-preconditions",
    "(= ": ":equality",
    "(exists ": ":existential-preconditions",
    "(> ": ":numeric-fluents",
}
_LIKELY = 0.5


def domain_text(world: WorldModel) -> str:
    writer, learner = _Writer(), world.learner
    known = learner.vocabulary
    for predicate, arity in known.arities.items():
        writer.declare(predicate, arity)
    writer.constants.update(known.places)
    operators = [
        operator
        for skill, types in learner.skills
        if types is not None
        for operator in learner.operators(skill, types, Stance.CAUTIOUS)
    ]
    ways, numbers, actions = Counter(each.skill for each in operators), Counter[str](), []
    for operator in operators:
        numbers[operator.skill] += 1
        suffix = f"-{numbers[operator.skill]}" * (ways[operator.skill] > 1)
        actions.append(writer.action(operator, writer.name("skill", operator.skill + suffix)))
    actions += writer.deliveries(world)

    types = dict.fromkeys([*known.types, *(name for each in operators for name in each.types)])
    types.pop("object", None)
    lines = [
        f"{writer.type(name)} - {writer.type(known.parent(name) or 'object')}" for name in types
    ]
    constants = [
        f"{writer.name('term', t)} - {writer.type(k)}" for t, k in writer.constants.items()
    ]
    sections = {
        "types": lines,
        "constants": constants,
        "predicates": list(writer.predicates.values()),
    }
    sections["functions"] = list(writer.functions.values())
    text = "\n".join(actions)
    needs = [
        ":strips",
        ":typing",
        *(flag for word, flag in _FEATURES.items() if word in writer.conditions),
    ]
    needs += [":conditional-effects"] * ("(when " in text or "(forall " in text)
    head = [
        f"  (:{title}\n    " + "\n    ".join(items) + ")"
        for title, items in sections.items()
        if items
    ]
    opening = [
        "; Rules that ACI has learned.",
        "(define (domain learned)",
        f"  (:requirements {' '.join(needs)})",
    ]
    return "\n".join([*opening, *head, *actions, ")\n"])


class _Writer:
    def __init__(self) -> None:
        self.predicates: dict[tuple[str, int], str] = {}
        self.functions: dict[tuple[str, int], str] = {}
        self.constants: dict[str, str] = {}
        self.conditions = ""  # all that have been written
        self._names: dict[tuple[str, str], str] = {}
        self._taken = set[str]()

    def name(self, kind: str, original: str) -> str:
        """A world's name where PDDL allows it, and else the nearest that is free."""
        if (kind, original) not in self._names:
            given = (
                original[1:]
                if kind == "term"
                else original
                if kind in ("skill", "type")
                else plain(original)
            )
            word = re.sub(r"[^a-z0-9_-]", "_", given.lower())
            word = word if word[:1].isalpha() else f"n{word}"
            while word in _RESERVED or f"{kind} {word}" in self._taken:
                word += "_"
            self._taken.add(f"{kind} {word}")
            self._names[kind, original] = word
        return self._names[kind, original]

    def type(self, name: str) -> str:
        return name if name == "object" else self.name("type", name)

    def declare(self, predicate: str, arity: int) -> str:
        name = self.name("predicate", predicate)
        self.predicates[predicate, arity] = _call(name, (f"?a{n}" for n in range(arity)))
        return name

    def action(self, operator: Operator, name: str) -> str:
        parameters = " ".join(f"?x{n} - {self.type(kind)}" for n, kind in enumerate(operator.types))
        remark = f"  ; one of several outcomes, with a chance of {operator.chance:.2f}\n"
        return (
            f"{remark * (operator.chance < 1)}  (:action {name}\n    :parameters ({parameters})\n"
            f"    :precondition {self.all(operator.needs)}\n"
            f"    :effect {_call('and', self._effects(operator.effects))})"
        )

    def deliveries(self, world: WorldModel) -> Iterator[str]:
        """The verdicts, as one action that has an effect for each rule."""
        verdicts = world.verdicts
        best, patterns = verdicts.rules.era.best, verdicts.patterns
        rights: list[Atom] = [(IS, "?1", NAME + place) for place in patterns.places]
        for order, _, name in (relation.partition(":") for relation in patterns.relations):
            pair = ("?1", "?0") if order == "less" else ("?0", "?1")
            rights.append((SAME if order == "same" else MORE, f"@{name}", *pair))
        effects = []
        for key, cell in best.cells.items():
            weights = verdicts.rules.era.prior.summaries([cell])[0, : len(rights)]
            if weights.max() > _LIKELY:
                having, unless = best.hypothesis.condition(key)
                parts = [self.literal(each) for each in (*having, (rights[weights.argmax()], True))]
                parts += [f"(not {self.all(guard)})" for guard in unless]
                self.conditions += "(not " * bool(unless)
                effects.append(f"(when {_call('and', parts)} {self._atom(('!accepted', '?0'))})")
        if effects:
            body = "\n      ".join([self._atom((IN, "?0", "?1")), *effects])
            name = self.name("skill", "deliver-for-a-verdict")
            yield f"  (:action {name}\n    :parameters (?x0 ?x1)\n    :effect (and\n      {body}))"

    def all(self, literals: Iterable[Literal]) -> str:
        return _call("and", map(self.literal, literals))

    def literal(self, literal: Literal) -> str:
        text = self._condition(literal[0])
        text = text if literal[1] else f"(not {text})"
        self.conditions += text
        return text

    def _condition(self, atom: Atom) -> str:
        head = atom[0]
        if head == SOME:
            return f"(exists (?t) {_call('and', map(self._condition, atom[1:]))})"
        if head in (IS, EQUAL):
            return _call("=", map(self._term, atom[1:]))
        if head == TYPE:
            return f"(exists (?k - {self.type(atom[2][1:])}) (= ?k {self._term(atom[1])}))"
        if head == SAME:
            return (
                f"(exists (?v) {_call('and', (self._atom((atom[1], t, ANY)) for t in atom[2:]))})"
            )
        if head == MORE:
            return _call(">", (self._function((atom[1], term)) for term in atom[2:]))
        if head == ABOVE:
            return f"(> {self._function(atom[1:-1])} {float(atom[-1][1:]):f})"
        return f"(exists (?v) {self._atom(atom)})" if ANY in atom[1:] else self._atom(atom)

    def _effects(self, effects: Effects) -> Iterator[str]:
        yield from map(self._atom, effects.adds)
        for atom in effects.deletes:
            text = f"(not {self._atom(atom)})"
            yield f"(forall (?v) {text})" if ANY in atom[1:] else text
        for side in effects.sides:
            change = self._atom(side.atom) if side.becomes else f"(not {self._atom(side.atom)})"
            selector = self.all((atom, True) for atom in side.selector)
            when = f"(when {selector} {change})"
            yield f"(forall (?t) {when})" if OTHER in side.atom else when

    def _atom(self, atom: Atom) -> str:
        return _call(self.declare(atom[0], len(atom) - 1), map(self._term, atom[1:]))

    def _function(self, family: Atom) -> str:
        name = self.name("predicate", f"{family[0]}-value")
        self.functions[name, len(family)] = _call(name, (f"?a{n}" for n in range(len(family) - 1)))
        return _call(name, map(self._term, family[1:]))

    def _term(self, term: str) -> str:
        if term[0] in (NAME, NUMBER):
            self.constants.setdefault(term, "object")
            return self.name("term", term)
        return {OTHER: "?t", ANY: "?v"}.get(term) or f"?x{term[1:]}"


def _call(head: str, parts: Iterable[str]) -> str:
    return f"({' '.join([head, *parts])})"
