"""What the Compare page says of models, pins, cross-validation and flipped labels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from boostviz.analysis.label_noise import Sweep
from boostviz.analysis.tuning import Tuning
from boostviz.comparison import (
    PINNED,
    Bagged,
    ComparedModel,
    RegressionFit,
    RegressionStanding,
    Standing,
    Standings,
)
from boostviz.settings import OPTIONS, ModelSettings, Settings
from boostviz.text import compare as text
from boostviz.text.formats import ROUNDS, duration, number, percent, points, rough_amount, sentences

QUOTED_SHARE = 0.2  # of flipped labels


def error_caption(model: ComparedModel, frame: int) -> str:
    message = text.TEST_STANDING if model.results.test else text.TRAINING_STANDING
    training, judged = (m.wrong[frame] / m.rows for m in (model.results.train, model.judged))
    return message(training=percent(training), test=percent(judged))


def captions(model: ComparedModel, *remarks: str) -> list[str]:
    """For each frame: its error and AUC, then the remarks and the fit time."""
    remarks = (*remarks, _fit_time(model.seconds))
    areas, told = model.judged.auc, []
    for t in range(len(model.judged.wrong)):
        area = "" if areas is None else text.AUC_STANDING(auc=number(areas[t]))
        told.append(" · ".join(filter(None, [error_caption(model, t), area, *remarks])))
    return told


def captions_among(model: ComparedModel, frames: int) -> list[str]:
    """On a timeline of that many frames, which may outlast it."""
    return captions(model, *_endings(model.rounds, model.best_round, frames))


def regression_captions(fit: RegressionFit, frames: int) -> list[str]:
    """For each of its rounds: its typical errors, how it ends, and the fit time."""
    training, test = fit.errors["training"], fit.errors.get("test")
    message = text.TEST_RMS if test else text.TRAINING_RMS
    sizes = zip(training.rms.tolist(), (test or training).rms.tolist(), strict=True)
    told = (
        message(training=rough_amount(seen), test=rough_amount(unseen)) for seen, unseen in sizes
    )
    endings = _endings(fit.ensemble.n_rounds, fit.ensemble.best_round, frames)
    return [" · ".join(filter(None, [own, *endings, _fit_time(fit.seconds)])) for own in told]


def _endings(rounds: int, best_round: int, frames: int) -> list[str]:
    return [
        text.ENDS_AFTER(rounds) if rounds < frames else "",
        text.STOPPED_AT(t=best_round) if best_round < rounds else "",
    ]


def _fit_time(seconds: float | None) -> str:
    told = "" if seconds is None else text.FIT_TIME(time=duration(seconds))
    return told.replace(" ", "\N{NO-BREAK SPACE}")


def pin_titles(lineup: Sequence[tuple[str, ModelSettings]]) -> list[str]:
    """Each is named by how it differs from the first, and the first by a lone other."""
    first = lineup[0][1]
    others = [lineup[1][1] if len(lineup) == 2 else first, *[first] * (len(lineup) - 1)]
    told = (
        (name, differences(own, other)) for (name, own), other in zip(lineup, others, strict=True)
    )
    return [text.WITH_DIFFERENCES(name=name, differences=d) if d else name for name, d in told]


def differences(settings: ModelSettings, other: ModelSettings) -> str:
    """Its values of the settings in which the two differ."""
    applies, told = Settings(**vars(settings)).applies, []
    for name in PINNED:
        if (value := getattr(settings, name)) == getattr(other, name) or not applies(name):
            continue
        if name in text.PINNED_NUMBERS:
            told.append(text.PINNED_NUMBERS[name](value=value))
        elif name == "loss":
            told.append(text.PINNED_LOSSES[value]())
        elif name in text.PINNED_SWITCHES:
            told.append(text.PINNED_SWITCHES[name][value]())
        else:
            told.append(OPTIONS[name].choice_labels[value])
    return ", ".join(told)


def _names(ids: Iterable[str]) -> str:
    return ", ".join(text.MODELS[name]() for name in ids)


def standings_table(standings: Standings) -> pd.DataFrame:
    """Display strings: a line for each model, the best first, and no column that is all blank."""
    lines = [_line(standing) for standing in standings.ranked]
    error = "rms" if isinstance(standings.ours, RegressionStanding) else "error"
    lines += [{"model": _names([name]), error: text.NOT_RUN_CELL()} for name in standings.not_run]
    table = pd.DataFrame(lines, columns=list(text.COLUMNS)).dropna(axis=1, how="all")
    return table.fillna("").rename(columns=lambda column: text.COLUMNS[column]())


def ranking_note(standings: Standings) -> str:
    regression = isinstance(standings.ours, RegressionStanding)
    return text.REGRESSION_RANKING_NOTE() if regression else text.RANKING_NOTE()


def _signed_amount(difference: float) -> str:
    return ("+" if difference > 0 else "") + rough_amount(difference)


def _line(standing: Standing) -> dict[str, str]:
    line = {"model": _names([standing.name])}
    column, written = "difference", points
    if isinstance(standing, RegressionStanding):
        column, written = "rms-difference", _signed_amount
        line |= {
            "rms": rough_amount(standing.rms),
            "absolute": rough_amount(standing.mean_absolute),
        }
        line |= {} if standing.r2 is None else {"r2": number(standing.r2)}
    elif rows := len(standing.missed):
        line["error"] = percent(standing.wrong / rows)
    if gap := standing.difference:
        low, high = map(written, gap.interval)
        line[column] = text.INTERVAL(estimate=written(gap.estimate), low=low, high=high)
        line["finding"] = text.FINDINGS[_finding(standing)]()
    for column, value in (("auc", standing.auc), ("log-loss", standing.log_loss)):
        if value is not None:
            line[column] = number(value)
    return line | ({} if standing.seconds is None else {"time": duration(standing.seconds)})


def _finding(rival: Standing) -> str:
    if not rival.clear or not rival.difference:
        return "unclear"
    return "better" if rival.difference.estimate < 0 else "worse"


def verdict(standings: Standings) -> str:
    """How the run stands against the rivals that ran, and then why any did not."""
    not_run: dict[str, list[str]] = {}
    for name, reason in standings.not_run.items():
        not_run.setdefault(reason, []).append(name)
    return sentences(
        _judgement(standings),
        *(text.NOT_RUN(names=_names(names), reason=reason) for reason, names in not_run.items()),
    )


def _judgement(standings: Standings) -> str:
    if not standings.test_rows:
        return text.NO_TEST_ROWS()
    rivals = [standing for standing in standings.ranked if standing.difference]
    if not rivals:
        return text.NO_RIVAL_RAN()
    better = [rival for rival in rivals if _finding(rival) == "better"]
    unclear = [rival for rival in rivals if not rival.clear]
    first, *others = better or unclear or rivals
    if better:
        lead = text.CLEARLY_BETTER
    elif unclear:
        lead = text.UNCLEAR_AMONG_THOSE_RUN if standings.not_run else text.UNCLEAR
    else:
        lead = text.BEATS_THOSE_RUN if standings.not_run else text.BEATS_ALL
    ours, blanks = standings.ours, {"name": _names([first.name]), "rows": standings.test_rows}
    if isinstance(first, RegressionStanding) and isinstance(ours, RegressionStanding):
        told = text.IN_REGRESSION[lead](
            rms=rough_amount(first.rms), ours=rough_amount(ours.rms), **blanks
        )
    else:
        told = lead(wrong=first.wrong, ours=ours.wrong, **blanks)
    guesses = {"commonest": text.NO_BETTER_THAN_GUESSING, "mean": text.NO_BETTER_THAN_MEAN}
    return sentences(
        told,
        text.ALSO_BETTER(names=_names(rival.name for rival in others)) if better and others else "",
        *(guesses[rival.name]() for rival in unclear if rival.name in guesses),
        text.BALANCED_RAISES_ERROR() if standings.balanced else "",
    )


def explain_bagging(ours: ComparedModel, bagged: Bagged) -> list[str]:
    """One text for each of bagging's rounds. Boosting may have fewer."""
    rows, boosted = ours.results.train.rows, len(ours.run.history)
    stumps = ours.run.settings.depth == 1
    misses = text.STUMP_MISSES if stumps else text.TREE_MISSES
    follows = text.NEXT_STUMP if stumps else text.NEXT_TREE
    if ours.run.settings.algorithm == "huber":
        follows = text.BOOSTING_CAPS_THEM
    told = []
    for t, left_out in enumerate(bagged.draws.left_out.tolist(), 1):
        boosting = text.BOOSTING_ENDED()
        if t <= boosted:
            missed = misses(wrong=ours.results.weights.missed_count[t - 1], rows=rows)
            boosting = sentences(missed, follows() if t < boosted else text.BOOSTING_LAST())
        bagging = text.BAGGING_DRAWS(rows=rows, left_out=left_out, share=percent(left_out / rows))
        told.append(text.IN_ROUND(t=t, boosting=boosting, bagging=bagging))
    return told


def explain_tuning(tuning: Tuning, rate: float, rounds: int) -> str:
    """The best settings beside the visitor's, unless the map stops short of the visitor's."""
    reach = tuning.errors.shape[2]
    if not tuning.reaches(rounds):
        return text.TUNING_TOO_SHORT(reach=reach, rounds=rounds)

    def error(rate: float, rounds: int) -> dict[str, str]:
        cell = tuning.rates.index(rate), rounds - 1
        written = rough_amount if tuning.regression else percent
        return {"mean": written(tuning.mean[cell]), "spread": written(tuning.spread[cell])}

    best_rate, best_rounds = tuning.best_settings
    best = (
        text.BEST_RMS if tuning.regression else text.BEST_BALANCED if tuning.balanced else text.BEST
    )
    return sentences(
        best(rate=best_rate, rounds=ROUNDS(best_rounds), **error(best_rate, best_rounds)),
        text.YOURS_GIVE(**error(rate, rounds)) if rate in tuning.rates else "",
        text.TUNING_REACH(reach=reach),
        text.TUNING_AT_EDGE() if best_rounds == reach else "",
    )


def explain_noise(sweep: Sweep) -> str:
    quoted = int(np.abs(np.array(sweep.shares) - QUOTED_SHARE).argmin())
    changes = (
        text.NOISE_CHANGE(
            name=text.MODELS[name](),
            clean=percent(errors[0].mean()),
            flipped=percent(errors[quoted].mean()),
        )
        for name, errors in sweep.errors.items()
    )
    reason = text.BEYOND_FLOAT32 if sweep.beyond_float32 else text.PAST_LIMIT
    return sentences(
        text.NOISE_RESULT(share=sweep.shares[quoted], changes="; ".join(changes)),
        "" if "forest" in sweep.errors else text.NOT_RUN(names=_names(["forest"]), reason=reason()),
    )
