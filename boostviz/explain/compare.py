"""What the Compare page says of models, pins, cross-validation and flipped labels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from boostviz.analysis.baselines import BASELINES
from boostviz.analysis.label_noise import Sweep
from boostviz.analysis.tuning import Tuning
from boostviz.comparison import OURS, PINNED, Bagged, BaselineComparison, ComparedModel
from boostviz.settings import OPTIONS, ModelSettings, Settings
from boostviz.text import compare as text
from boostviz.text.formats import ROUNDS, duration, number, percent, sentences

QUOTED_SHARE = 0.2  # of flipped labels


def standings(model: ComparedModel, *remarks: str) -> list[str]:
    """For each frame: its error and AUC, then the remarks and the fit time."""
    if model.seconds is not None:
        timing = text.FIT_TIME(time=duration(model.seconds))
        remarks = (*remarks, timing.replace(" ", "\N{NO-BREAK SPACE}"))
    message = text.TEST_STANDING if model.results.test else text.TRAINING_STANDING
    errors, areas = (
        zip(model.results.train.error, model.judged.error, strict=True),
        model.judged.auc,
    )
    told = []
    for t, (training, test) in enumerate(errors):
        error = message(training=percent(training), test=percent(test))
        area = "" if areas is None else text.AUC_STANDING(auc=number(areas[t]))
        told.append(" · ".join(filter(None, [error, area, *remarks])))
    return told


def standings_among(model: ComparedModel, frames: int) -> list[str]:
    """On a timeline of that many frames, which may outlast it."""
    return standings(
        model,
        text.ENDS_AFTER(model.rounds) if model.rounds < frames else "",
        text.STOPPED_AT(t=model.best_round) if model.best_round < model.rounds else "",
    )


def final_standing(name: str, model: ComparedModel) -> str:
    single = name in BASELINES and BASELINES[name].single
    return standings(model, "" if single else ROUNDS(model.best_round))[model.last]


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
        elif name in text.PINNED_SWITCHES:
            told.append(text.PINNED_SWITCHES[name][value]())
        else:
            told.append(OPTIONS[name].choice_labels[value])
    return ", ".join(told)


def _names(ids: Iterable[str]) -> str:
    return ", ".join(text.MODELS[name]() for name in ids)


def explain_baselines(comparison: BaselineComparison) -> str:
    """The verdict, which is about the baselines that ran and no others, then those that did not."""
    wrong = {name: int(m.judged.wrong[m.last]) for name, m in comparison.models.items()}
    ours, least, ran = comparison.models[OURS], min(wrong.values()), len(wrong) - 1
    not_run: dict[str, list[str]] = {}  # by reason
    for name in BASELINES:
        if name not in wrong:
            not_run.setdefault(comparison.refused.get(name, text.PAST_LIMIT()), []).append(name)
    if not ran:
        verdict = text.NO_RIVAL_RAN()
    elif wrong[OURS] == least:
        verdict = text.NO_RIVAL_THAT_RAN_BETTER(ran) if not_run else text.NO_RIVAL_BETTER()
    else:
        fewest = text.FEWEST_WRONG_OF_THOSE_RUN if not_run else text.FEWEST_WRONG
        verdict = fewest(wrong=least, names=_names(name for name in wrong if wrong[name] == least))
    return sentences(
        text.OURS_WRONG[ours.judged_on](wrong=wrong[OURS], rows=ours.judged.rows),
        verdict,
        *(text.NOT_RUN(names=_names(names), reason=reason) for reason, names in not_run.items()),
        text.MISSING_FILLED(names=_names(comparison.filled)) if comparison.filled else "",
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
        return {"mean": percent(tuning.mean[cell]), "spread": percent(tuning.spread[cell])}

    best_rate, best_rounds = tuning.best_settings
    best = text.BEST_BALANCED if tuning.balanced else text.BEST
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
