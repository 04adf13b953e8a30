import numpy as np
import pytest

from boostviz import load_file
from boostviz.experiment import measure, run_experiment
from boostviz.explain.explore import summary
from boostviz.export.script import reproducing_script
from boostviz.settings import Settings


def assert_reproduces(script, run, capsys):
    names = {}
    exec(script, names)
    alphas = names["model"].history_.alphas
    for fitted, history in zip(np.atleast_2d(alphas.T), run.ensemble.histories, strict=True):
        assert np.trim_zeros(fitted, "b").tolist() == history.alphas.tolist()
    printed, results = capsys.readouterr().out.splitlines(), measure(run)
    frame, expected = run.best_round - 1, []
    for name, metrics in results.metrics.items():
        expected += [
            f"{name} rows wrong: {metrics.wrong[frame]} of {metrics.rows}",
            f"{name} AUC: {metrics.auc[frame]:.4f}",
        ]
        assert f"{metrics.wrong[frame]} of {metrics.rows} {name}" in summary(run, results)
    assert printed[-len(expected) :] == expected
    assert (f"chosen round: {frame + 1}" in printed) == run.settings.early_stopping


@pytest.mark.parametrize(
    "settings",
    [
        Settings.of("moons", rounds=20, rate=0.3, flip=0.1, seed=4, depth=2, early_stopping=True),
        Settings.of("moons", early_stopping=True),
        Settings.of("wine", early_stopping=True, multiclass="ovr", balanced=True, validation=0.4),
        Settings.of("cancer", early_stopping=True, algorithm="huber", test_share=0.0, patience=3),
        Settings.of("iris", species="all", features=(), algorithm="real", reduce="pca2"),
        Settings.of("wine", rounds=10, x=3, y=1, shown_only=True, thresholds="grid"),
    ],
)
def test_the_script_reproduces_a_built_in_run(settings, capsys):
    script = reproducing_script(settings, kept=[3, 1] if settings.shown_only else None)
    assert_reproduces(script, run_experiment(settings), capsys)


def test_names_in_an_upload_stay_text(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    label, name = "y'); raise SystemExit #", "it's {a} file.csv"
    lines = [f"{i * 7 % 11},{i * 3 % 5},{i % 4},{'ab'[i * 7 % 11 + i % 4 > 6]}" for i in range(40)]
    (tmp_path / name).write_text("\n".join([f"p,q,r,{label}", *lines]))
    arguments = {"source": name, "label": label, "test_share": 0.3, "seed": 2}
    settings = Settings.of("upload", rounds=8, reduce="top", top_k=2)
    run = run_experiment(settings, load_file(**arguments))
    assert_reproduces(reproducing_script(settings, arguments), run, capsys)
