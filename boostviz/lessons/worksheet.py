"""A printable worksheet, and its answer key, for the first rounds of a small run."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from html import escape
from pathlib import Path

import numpy as np

from boostviz.analysis.ledger import Ledger, exact_round, round_ledger
from boostviz.analysis.plane import split_features
from boostviz.data.dataset import DataError
from boostviz.experiment import Run
from boostviz.figures import words
from boostviz.player.standalone import html_page

MOST_ROWS = 20
MOST_ROUNDS = 3
STYLES = Path(__file__).with_name("worksheet.css").read_text(encoding="utf-8")


def fits_worksheet(run: Run) -> bool:
    """Whether a run has a round to work through, and few enough rows to do it by hand."""
    return len(run.history) > 0 and int(run.trained_rows.sum()) <= MOST_ROWS


def worksheet_page(run: Run, answers: bool = False) -> str:
    """A whole HTML page. Without `answers` the blanks are empty, in its source too."""
    if not fits_worksheet(run):
        raise DataError(f"A worksheet needs at most {MOST_ROWS} training rows, and a round.")
    title = f"AdaBoost by hand: {'answer key' if answers else 'worksheet'}"
    sheet = _Sheet(run, answers)
    rounds = range(1, min(len(run.history), MOST_ROUNDS) + 1)
    header = f'<header><h1>{title}</h1><button onclick="print()">Print</button></header>'
    return html_page(title, STYLES, header + sheet.method() + "".join(map(sheet.round, rounds)))


class _Sheet:
    def __init__(self, run: Run, answers: bool) -> None:
        self.run, self.answers = run, answers
        self.kind = words.learner_kind(run)
        # Only discrete AdaBoost has an α and factors that follow from ε alone.
        self.discrete = run.settings.algorithm == "discrete"
        self.two_classes = run.history.n_classes == 2

    def method(self) -> str:
        run, kind = self.run, self.kind
        rate = "" if run.settings.rate == 1 else f"{run.settings.rate:g} × "
        odds = "ln((1 − ε) / ε)"
        if not self.two_classes:
            odds = f"({odds} + ln {run.history.n_classes - 1})"
        if self.two_classes:
            negative, positive = (escape(words.class_name(run, vote)) for vote in (0, 1))
            score = (
                f"Each row’s <b>score</b> starts at 0. Add α if the vote is {positive}, and "
                f"subtract α if it is {negative}. The <b>ensemble</b> says {positive} where the "
                f"score is above 0, otherwise {negative}."
            )
        else:
            score = (
                "Each row has a <b>score</b> for each class, starting at 0. Add α to the score of "
                "the class voted for. The <b>ensemble</b> says the class with the highest."
            )
        steps = [
            f"Find the {kind}’s vote on each row, and mark the rows that it gets wrong.",
            "Add up the weights of the wrong rows. This is the <b>weighted error ε</b>.",
            f"Work out the {kind}’s <b>vote α</b> = {rate}½ {odds}. Multiply each wrong row’s "
            "weight by e<sup>α</sup>, and each right row’s by e<sup>−α</sup>."
            if self.discrete
            else "This algorithm’s <b>vote α</b> and factors are given. Multiply each weight by "
            "its factor.",
            "Add up these products to get Z, and divide each by Z. The <b>new weights</b> add up "
            "to 1, and the next round starts from them.",
            score,
        ]
        items = "".join(f"<li>{step}</li>" for step in steps)
        return f"<ol>{items}</ol><p>Keep four decimals. The last may differ from the key’s.</p>"

    def round(self, t: int) -> str:
        run = self.run
        ledger = round_ledger(run.history, t)
        exact = exact_round(run.history, t, run.settings.rate)
        before = map(_weight, exact.before if exact else ledger.before)
        after = map(_weight, exact.after if exact else ledger.after)
        tree = run.trees[t - 1]
        stump = int((tree.left < 0).sum()) <= 2  # the rule of a larger tree is not spelt out
        columns = {
            "Row": _given(str(row) for row in run.data.row_numbers[ledger.rows]),
            "Class": _given(self._classes(ledger.y)),
            "Weight": (_given if t == 1 else self._asked)(before),
            "Vote": (self._asked if stump else _given)(self._classes(ledger.vote)),
            "Wrong?": self._asked("✗" if wrong else "" for wrong in ledger.wrong),
            **({} if self.discrete else self._given_steps(t, ledger)),
            "Product": self._asked(map(words.number, ledger.multiplied)),
            "New weight": self._asked(after),
            **self._scores(ledger),
            "Ensemble says": self._asked(self._classes(ledger.verdict)),
        }
        heads, cells = list(columns), list(columns.values())
        if stump:  # apart from the other columns, as a feature may share a name with one
            feature = split_features(tree)[0]
            heads.insert(1, run.data.feature_names[feature])
            values = run.data.X[ledger.rows, feature]
            cells.insert(1, _given(self._value(feature, value) for value in values))
        head = "".join(f"<th>{escape(name)}</th>" for name in heads)
        body = "".join(f"<tr>{''.join(row)}</tr>" for row in zip(*cells, strict=True))
        return (
            f"<section><h2>Round {t}: {escape(words.rule(run, tree))}</h2>"
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
            f"{self._totals(ledger, exact.error if exact else ledger.error)}</section>"
        )

    def _given_steps(self, t: int, ledger: Ledger) -> dict[str, list[str]]:
        each = self.run.history.rounds[t - 1].node_alphas
        alphas = np.full(len(ledger.rows), ledger.alpha) if each is None else each[ledger.leaf]
        return {
            "α": _given(map(words.number, alphas)),
            "Factor": _given(map(words.number, ledger.factor)),
        }

    def _scores(self, ledger: Ledger) -> dict[str, list[str]]:
        if self.two_classes:
            return {"Score": self._asked(map(words.number, ledger.score))}
        return {
            f"Score for {words.class_name(self.run, k)}": self._asked(map(words.number, scores))
            for k, scores in enumerate(ledger.score.T)
        }

    def _totals(self, ledger: Ledger, error: Fraction | float) -> str:
        totals = {"ε": _weight(error)}
        given = ""
        if self.discrete and not ledger.error:
            alpha = words.number(ledger.alpha)
            given = f"<span>With no mistakes α would be infinite. Use {alpha}.</span>"
        elif self.discrete:
            totals["α"] = words.number(ledger.alpha)
        totals["Z"] = words.number(ledger.normaliser)
        totals["Rows the ensemble gets wrong"] = str(ledger.ensemble_wrong.sum())
        blanks = "".join(
            f'<span>{name}: <span class="blank">{value if self.answers else ""}</span></span>'
            for name, value in totals.items()
        )
        return f'<p class="totals">{given}{blanks}</p>'

    def _value(self, feature: int, value: float) -> str:
        if np.isnan(value):
            return "missing"
        if self.run.space.axis(feature).is_category:
            return "yes" if value else "no"
        return words.feature_value(self.run, feature, value)

    def _classes(self, votes: np.ndarray) -> Iterable[str]:
        return (words.class_name(self.run, vote) for vote in votes)

    def _asked(self, texts: Iterable[str]) -> list[str]:
        return [f'<td class="asked">{escape(text) if self.answers else ""}</td>' for text in texts]


def _given(texts: Iterable[str]) -> list[str]:
    return [f"<td>{escape(text)}</td>" for text in texts]


def _weight(value: Fraction | float) -> str:
    decimal = words.number(float(value))
    return f"{value} = {decimal}" if isinstance(value, Fraction) and value else decimal
