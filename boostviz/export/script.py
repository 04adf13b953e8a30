"""A short Python script that reproduces a run. Users' text enters it only through `repr`."""

from __future__ import annotations

from typing import Any

from boostviz.settings import NUMBER_LOSSES, RECIPE_FIELDS, DataSettings, Settings, names_in

FIT_CODES = "model.fit(data.X, data.codes)  # a row's code is its class's position in data.classes"
FIT_TARGETS = "model.fit(data.X, data.y)"
ROUNDS = """\
print("rounds:", model.n_rounds_)
if model.early_stopping:
    print("chosen round:", model.best_round_)
print("{sizes}:", model.history_.alphas.tolist())
held = model.validation_rows_  # the rows that early stopping set aside
"""
CLASS_RESULTS = """\
for name, X, codes in [
    ("training", data.X[~held], data.codes[~held]),
    ("validation", data.X[held], data.codes[held]),
    ("test", data.X_test, data.test_codes),
]:
    if not len(X):
        continue
    print(name, "rows wrong:", (model.predict(X) != codes).sum(), "of", len(X))
    if len(model.classes_) == 2:
        scores = {model.classes_[1]: model.decision_function(X)}
    else:  # each class against the rest
        scores = dict(zip(model.classes_, model.predict_proba(X).T))
    areas = [roc_auc_score(codes == k, scores[k]) for k in scores if 0 < (codes == k).mean() < 1]
    if areas:
        print(name, f"AUC: {sum(areas) / len(areas):.4f}")
"""
REGRESSION_RESULTS = """\
for name, X, y in [
    ("training", data.X[~held], data.y[~held]),
    ("validation", data.X[held], data.y[held]),
    ("test", data.X_test, data.y_test),
]:
    if len(X):
        print(name, f"typical error: {root_mean_squared_error(y, model.predict(X)):.4g}")
"""


def reproducing_script(
    settings: Settings, file_arguments: dict[str, Any] | None = None, kept: list[int] | None = None
) -> str:
    """`file_arguments` are `load_file`'s, for a visitor's own rows; `kept` are the features on
    show, where the run trains on those alone. `settings` are suited to the data."""
    model = settings.estimator()
    kind, regression = type(model).__name__, settings.loss in NUMBER_LOSSES
    names = set(names_in(DataSettings)) - set(RECIPE_FIELDS if file_arguments else ())
    chosen = {name: value for name, value in settings.chosen().items() if name in names}
    if file_arguments:
        imports = [f"from boostviz import {kind}, load_file"]
        steps = [f"data = {_call('load_file', file_arguments)}"]
        if chosen:
            imports += [
                "from boostviz.experiment import prepare",
                "from boostviz.settings import Settings",
            ]
            steps.append(f"data = prepare({_call('Settings', chosen)}, data)")
    else:
        imports = [f"from boostviz import {kind}, load_dataset"]
        steps = [f"data = {_call('load_dataset', {'name': settings.dataset, **chosen})}"]
    if kept:
        imports.insert(1, "from boostviz.data.reduce import keep_features")
        steps.append(f"data = keep_features(data, {kept!r})")
    usual = type(model)().get_params()
    parameters = {k: v for k, v in model.get_params().items() if v != usual[k]}
    steps += [f"model = {_call(kind, parameters)}", FIT_TARGETS if regression else FIT_CODES]
    metric = "root_mean_squared_error" if regression else "roc_auc_score"
    report = ROUNDS.format(sizes="mean steps" if settings.gradient else "alphas")
    report += REGRESSION_RESULTS if regression else CLASS_RESULTS
    parts = f"from sklearn.metrics import {metric}", "\n".join(imports), "\n".join(steps), report
    return "\n\n".join(parts)


def _call(function: str, arguments: dict[str, Any]) -> str:
    lines = "".join(f"\n    {name}={value!r}," for name, value in arguments.items())
    return f"{function}({lines}\n)" if lines else f"{function}()"
