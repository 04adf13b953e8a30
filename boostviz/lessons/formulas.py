"""The formulas in a lesson file: facts about its runs, arithmetic and comparisons.

They are spelt as in Python. Each is checked, respelt for Jinja and evaluated in Jinja's sandbox,
which is handed functions only and never a run, so a lesson file cannot run code.
"""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from jinja2 import TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from boostviz.data.dataset import DataError
from boostviz.lessons.runs import FACTS, LessonRun, Share
from boostviz.text import lessons as text
from boostviz.text.formats import number, percent

Runs = Callable[[str], LessonRun]  # by the run's name

BLANK = re.compile(r"\{\{([^{}]*)\}\}")
MOST_DIGITS = 1000  # `round` raises ten to this power
OPERATORS = (
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, ast.Not),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)


def _round(value: Any, digits: int | None = None) -> Any:
    if digits and abs(digits) > MOST_DIGITS:
        raise DataError(text.TOO_LARGE())
    return round(value, digits)


FUNCTIONS = {"abs": abs, "min": min, "max": max, "round": _round, "percent": Share}


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset("*")

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if isinstance(left, str) or isinstance(right, str):  # it could fill the memory
            raise DataError(text.TEXT_MULTIPLIED())
        return super().call_binop(context, operator, left, right)


_SANDBOX = _Sandbox(optimized=False)


def fill(source: str, runs: Runs) -> str:
    """`source` with each {{ formula }} replaced by its value. The rest is never a template."""
    if "{{" in BLANK.sub("", source):
        raise DataError(text.UNCLOSED())
    return BLANK.sub(lambda blank: _written(evaluate(blank[1], runs)), source)


def evaluate(formula: str, runs: Runs) -> Any:
    def fact(run: str, name: str, /, *arguments: Any, **named: Any) -> Any:
        return FACTS[name](runs(run), *arguments, **named)

    formula = " ".join(formula.split())
    try:
        expression = _SANDBOX.compile_expression(_for_jinja(ast.parse(formula, mode="eval").body))
        value = expression(fact=fact, all=all, any=any, inf=math.inf, **FUNCTIONS)
        _written(value)  # a number can be too long to write
        return value
    except (SyntaxError, TemplateSyntaxError):
        raise DataError(text.UNREADABLE(formula=formula)) from None
    except (RecursionError, MemoryError):
        fault = text.TOO_LARGE()
    except (ValueError, TypeError, ArithmeticError) as error:
        fault = str(error)
    raise DataError(text.IN_FORMULA(formula=formula, fault=fault))


def _for_jinja(formula: ast.expr) -> str:
    return ast.unparse(_Respelling().visit(formula))


class _Respelling(ast.NodeTransformer):
    """Refuses all that the format does not list, and respells what Jinja would read otherwise."""

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Constant(int() | float() as value):
                return ast.Name("inf") if value == math.inf else node
            case ast.UnaryOp(op) | ast.BinOp(op=op) if isinstance(op, OPERATORS):
                return self.generic_visit(node)
            case ast.Compare(ops=ops) if all(isinstance(op, OPERATORS) for op in ops):
                return self.generic_visit(node)
            case _ if isinstance(node, OPERATORS):
                return node
            case ast.BoolOp(op, operands):  # true or false, and every operand is checked
                function = "all" if isinstance(op, ast.And) else "any"
                return _call(function, [ast.List([*map(self.visit, operands)])])
            case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
                return _call(name, [*map(self.visit, arguments)])
            case ast.Call(ast.Attribute(ast.Name(run), name), arguments, named):
                if name not in FACTS:
                    raise DataError(text.UNKNOWN_FACT(name=name, names=", ".join(FACTS)))
                # A run may be called `max` or `none`, so its name goes as text.
                given = [ast.Constant(run), ast.Constant(name), *map(self._argument, arguments)]
                return _call(
                    "fact", given, [ast.keyword(k.arg, self._argument(k.value)) for k in named]
                )
        raise DataError(text.NOT_ALLOWED(part=ast.unparse(node)))

    def _argument(self, node: ast.expr) -> Any:
        """Text may name a class or a setting, and takes no part in arithmetic."""
        if isinstance(node, ast.Constant) and isinstance(node.value, str | None):
            return ast.Constant(node.value)
        return self.visit(node)


def _call(function: str, arguments: list[Any], named: list[ast.keyword] | None = None) -> ast.Call:
    return ast.Call(ast.Name(function), arguments, named or [])


def _written(value: Any) -> str:
    if isinstance(value, Share):
        return percent(value)
    if isinstance(value, float):
        return text.NEVER() if math.isinf(value) else number(value)
    if isinstance(value, Fraction | bool | str):
        return str(value)
    return f"{value:,}"
