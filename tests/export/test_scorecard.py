"""The lookup here reads only the scorecard's CSV and the cells of the data's own file."""

import csv
import io
from collections import defaultdict
from datetime import date, datetime, timedelta

import numpy as np
import pytest
from sklearn.datasets import load_wine

from boostviz import load_file
from boostviz.data.save import to_csv
from boostviz.experiment import run_experiment
from boostviz.export.scorecard import has_scorecard, scorecard
from boostviz.settings import Settings


def lines_of(run):
    return list(csv.DictReader(io.StringIO(to_csv(scorecard(run)).decode("utf-8-sig"))))


def covers(line, cell):
    if cell in ("", "?") or line["kind"] == "missing":
        return cell in ("", "?") and line["kind"] == "missing"
    if line["kind"] != "range":
        return line["kind"] == "category" and line["category"] == cell
    read = datetime.fromisoformat if ":" in line["above"] else float
    return (
        read(line["above"]) < read(cell.removesuffix(line.get("unit", ""))) <= read(line["up_to"])
    )


def look_up(lines, rows):
    base, *others = lines
    assert base["kind"] == "base"
    headings, columns = [name for name in base if name.startswith("points_")], defaultdict(list)
    for line in others:
        columns[line["column"]].append(line)
    totals = np.tile([float(base[name]) for name in headings], (len(rows), 1))
    for column, own in columns.items():
        points = {}
        for cell in {row[column] for row in rows}:
            found = [line for line in own if covers(line, cell.strip())]
            (line,) = found or [line for line in own if line["kind"] == "other"]
            points[cell] = [float(line[name]) for name in headings]
        totals += [points[row[column]] for row in rows]
    return totals.squeeze()


def assert_adds_up(run, rows):
    data = run.data
    for X, numbers in (data.X, data.row_numbers), (data.X_test, data.test_row_numbers):
        found = look_up(lines_of(run), [rows[number - 1] for number in numbers])
        np.testing.assert_allclose(found, run.ensemble.scores(X), rtol=0, atol=1e-12)


def as_file(rows):
    file = io.StringIO()
    writer = csv.DictWriter(file, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue().encode()


@pytest.mark.parametrize("options", [{}, {"reduce": "top", "top_k": 9, "early_stopping": True}])
def test_telco(real_files, options):
    path = real_files / "Telco-Customer-Churn.csv"
    run = run_experiment(Settings.of("upload", **options), load_file(path))
    assert_adds_up(run, list(csv.DictReader(path.read_text().splitlines())))


def test_adult(real_files):
    path = real_files / "adult.data"
    run = run_experiment(Settings.of("upload"), load_file(path))
    names = [f"column {n}" for n in range(1, 16)]
    assert_adds_up(run, list(csv.DictReader(path.read_text().splitlines(), names)))


@pytest.mark.parametrize("options", [{}, {"multiclass": "ovr"}, {"algorithm": "real"}])
def test_wine_has_points_for_each_class(options):
    run = run_experiment(Settings.of("wine", rounds=40, **options))
    X, names = load_wine().data, run.data.feature_names
    lines = lines_of(run)
    assert list(lines[0])[-3:] == [f"points_{name}" for name in run.data.class_names]
    found = look_up(lines, [dict(zip(names, map(str, row), strict=True)) for row in X])
    np.testing.assert_allclose(found, run.ensemble.scores(X), rtol=0, atol=1e-11)


def untidy_rows():
    rng, rows = np.random.default_rng(0), []
    for _ in range(400):
        size, share, day, town, member = rng.integers([30, 40, 900, 4, 2]).tolist()
        row = {
            "size": str(size / 7 - 2),
            "share": f"{share}%",
            "joined": str(date(2019, 6, 1) + timedelta(day)),
            "town": ["Oslo", "Bergen", "Bodø", "Oslo" if rng.random() < 0.9 else "oslo"][town],
            "member": ["no", "yes"][member],
        }
        row = {name: cell if rng.random() > 0.1 else "" for name, cell in row.items()}
        lead = size / 30 + share / 40 + day / 900 + (town == 1) + member + rng.normal(0, 0.3)
        rows.append(row | {"class": "ab"[int(lead > 2.2)]})
    return rows


@pytest.mark.parametrize("thresholds", ["observed", "midpoint", "grid"])
def test_missing_cells_dates_units_and_rows_on_a_threshold(thresholds):
    rows = untidy_rows()
    run = run_experiment(Settings.of("upload", thresholds=thresholds), load_file(as_file(rows)))
    lines = lines_of(run)
    assert {line["column"] for line in lines} == {"", *rows[0]} - {"class"}
    assert_adds_up(run, rows)

    bounds = [line for line in lines if line["column"] in ("size", "joined") and line["above"]]
    new = [rows[0] | {line["column"]: line["up_to"]} for line in bounds[:-1]]
    new = [row for row in new if row["size"] != "1e+307"]
    new += [rows[0] | {"town": "Tromsø"}, rows[0] | {"member": "perhaps"}]
    scores = run.ensemble.scores(run.data.reading.encode(as_file(new))[1])
    np.testing.assert_allclose(look_up(lines, new), scores, rtol=0, atol=1e-12)


def test_the_base_is_the_mean_score_and_names_stay_text():
    rows = [{"=1+1": str(n), "class": "ab"[n % 7 > 2]} for n in range(40)]
    run = run_experiment(Settings.of("upload", rounds=9), load_file(as_file(rows)))
    base, first, *_ = lines_of(run)
    assert float(base["points_a"]) == pytest.approx(run.ensemble.scores(run.data.X).mean())
    assert first["column"] == "'=1+1"


def test_only_stumps_on_the_data_s_own_columns_have_one():
    assert has_scorecard(Settings.of("wine", reduce="top"))
    for options in {"depth": 2}, {"reduce": "pca2"}, {"reduce": "pca95"}:
        assert not has_scorecard(Settings.of("wine", **options))
