"""Sums, in symbols or in words, worked exactly by SymPy. No text is ever evaluated as code."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from aci_ext.mind.language.tree import Words
from aci_ext.mind.language.words import NUMBERS

MOST_DIGITS = 100  # of any number along the way
_MOST_SYMBOLS = 80

_RULES = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
?signed: power | "-" signed -> negate | "+" signed | "√" signed -> root
?power: atom | atom "^" signed -> power
?atom: NUMBER -> number | "(" sum ")" | atom "%" -> percent
NUMBER: /[0-9]+(\.[0-9]+)?/
%ignore " "
"""
_LEAD_IN = re.compile(
    r"^(?:(?:please|can you|could you|tell me|what is|how much is|what does|calculate|compute"
    r"|work out|evaluate|solve|the|,) )+|(?: (?:please|equal|equals|make|=|,))+$"
)
_SPOKEN = {
    "to the power of": "^", "square root of": "√", "sqrt": "√", "multiplied by": "*",
    "divided by": "/", "percent of": "% *", "% of": "% *", "plus": "+", "minus": "-", "times": "*",
    "over": "/", "squared": "^ 2", "cubed": "^ 3", "x": "*", "×": "*", "÷": "/", "−": "-",
    "* *": "^",
} | {word: str(number) for word, number in NUMBERS.items()}  # fmt: skip
SPOKEN_WORDS = frozenset(word for phrase in _SPOKEN for word in phrase.split() if len(word) > 1)


class _NoAnswer(Exception):
    """The message completes "I cannot work that out: ..."."""


def expression(words: Words) -> str:
    """The sum that the words ask for, in symbols; empty if they ask for something else."""
    if not any(word[0].isdigit() or word in NUMBERS for word in words):
        return ""
    line = re.sub(r"(?<=\d) , (?=\d{3}\b)", "", " ".join(words))
    line = f" {_LEAD_IN.sub('', line)} "
    for phrase, symbol in _SPOKEN.items():
        line = line.replace(f" {phrase} ", f" {symbol} ")
    is_sum = re.fullmatch(r"[0-9.+\-*/^()%√ ]+", line) and re.search(r"[+\-*/^%√]", line)
    return line.strip() if is_sum else ""


@cache
def _parser() -> Lark:
    return Lark(_RULES, start="sum", parser="lalr")


def solve(line: str) -> str:
    """A sentence with the answer, or with the reason why there is none."""
    try:
        if len(line.split()) > _MOST_SYMBOLS:
            raise _NoAnswer("it is too long")
        value = _value(_parser().parse(line))
    except UnexpectedInput:
        return "I cannot work that out: it is not a complete sum."
    except _NoAnswer as reason:
        return f"I cannot work that out: {reason}."
    if value.is_Integer:
        return f"{line} = {value}."
    decimal = f"{float(value):.10g}"
    if not value.is_Rational:
        return f"{line} is about {decimal}."
    exact = _sympy().Rational(decimal) == value
    return f"{line} = {decimal}." if exact else f"{line} = {value}, about {decimal}."


def _sympy() -> Any:
    import sympy  # half a second, which only a sum should cost

    return sympy


def _value(node: Tree[Token] | Token) -> Any:
    sympy = _sympy()
    if isinstance(node, Token):
        if len(node) > MOST_DIGITS:
            raise _NoAnswer("the numbers are too large")
        whole, _, fraction = node.partition(".")
        return sympy.Rational(int(whole + fraction), 10 ** len(fraction))
    operands = [_value(child) for child in node.children]
    a, b = operands[0], operands[-1]
    if node.data == "divide" and b.is_zero:
        raise _NoAnswer("it divides by zero")
    value = {
        "number": lambda: a,
        "add": lambda: a + b,
        "subtract": lambda: a - b,
        "multiply": lambda: a * b,
        "divide": lambda: a / b,
        "negate": lambda: -a,
        "percent": lambda: a / 100,
        "root": lambda: _power(a, sympy.Rational(1, 2)),
        "power": lambda: _power(a, b),
    }[str(node.data)]()
    if not value.is_real:
        raise _NoAnswer("it has no real value")
    if _digits(value) > MOST_DIGITS:
        raise _NoAnswer("the numbers are too large")
    return value


def _power(base: Any, exponent: Any) -> Any:
    if abs(exponent) * max(_digits(base), 0.3) > MOST_DIGITS:
        raise _NoAnswer("the numbers are too large")
    if exponent.is_Integer:
        return base**exponent
    # An exact root would have SymPy factorise the base, which has no time limit.
    value = base.evalf(30) ** exponent.evalf(30)
    whole = value.is_real and abs(value) < 1e15 and abs(value - round(value)) < 1e-25 * abs(value)
    return _sympy().Integer(round(value)) if whole else value


def _digits(value: Any) -> float:
    if value.is_Rational:
        return max(abs(value.p), value.q).bit_length() * 0.30103 - 0.3
    return 0.0 if value.is_zero else abs(float(_sympy().log(abs(value), 10)))
