"""The formulas in a lesson file: facts about its runs, arithmetic and comparisons.

They are spelt as in Python but never handed to it, so a lesson file cannot run code.
"""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Any

from boostviz.data.dataset import DataError
from boostviz.lessons.trial import FACTS, Share, Trial
from boostviz.text.formats import number, percent

Trials = Callable[[str], Trial]  # by the run's name

BLANK = re.compile(r"\{\{([^{}]*)\}\}")
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.And: all,
    ast.Or: any,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "round": round,
    "percent": Share,
}


def fill(text: str, trials: Trials) -> str:
    """`text` with each {{ formula }} replaced by its value."""
    if "{{" in BLANK.sub("", text):
        raise DataError("a {{ has no }} to close it.")
    return BLANK.sub(lambda blank: _written(evaluate(blank[1], trials)), text)


def evaluate(formula: str, trials: Trials) -> Any:
    formula = " ".join(formula.split())
    try:
        return _value(ast.parse(formula, mode="eval").body, trials)
    except SyntaxError:
        raise DataError(f"cannot read the formula “{formula}”.") from None
    except (ValueError, TypeError, ArithmeticError) as error:
        raise DataError(f"in “{formula}”: {str(error).rstrip('.')}.") from None


def _value(node: ast.expr, trials: Trials) -> Any:
    def values(*nodes: ast.expr) -> list[Any]:
        return [_value(item, trials) for item in nodes]

    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            return OPERATORS[type(op)](*values(operand))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](*values(left, right))
        case ast.BoolOp(op, operands):
            return OPERATORS[type(op)](values(*operands))
        case ast.Compare(left, ops, others) if all(type(op) in OPERATORS for op in ops):
            pairs = zip(ops, pairwise(values(left, *others)), strict=True)
            return all(OPERATORS[type(op)](*pair) for op, pair in pairs)
        case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
            return FUNCTIONS[name](*values(*arguments))
        case ast.Call(ast.Attribute(ast.Name(run), name), arguments, keywords):
            if name not in FACTS:
                raise DataError(f"a run has no fact {name!r}. It has {', '.join(FACTS)}")
            named = {str(item.arg): _argument(item.value, trials) for item in keywords}
            return FACTS[name](trials(run), *(_argument(a, trials) for a in arguments), **named)
    raise DataError(f"“{ast.unparse(node)}” is not a number or a fact such as toy.wrong(3)")


def _argument(node: ast.expr, trials: Trials) -> Any:
    """Text may name a class or a setting, and takes no part in arithmetic."""
    return node.value if isinstance(node, ast.Constant) else _value(node, trials)


def _written(value: Any) -> str:
    if isinstance(value, Share):
        return percent(value)
    if isinstance(value, float):
        return "never" if math.isinf(value) else number(value)
    if isinstance(value, Fraction | bool | str):
        return str(value)
    return f"{value:,}"
