import random
import re
import zlib
from contextlib import suppress

import pytest

from boostviz import DataError
from boostviz.lessons.lesson import CHARTS, catalogue, read_lesson
from boostviz.lessons.runs import FACTS, RunCache
from boostviz.lessons.screens import lesson_screens
from boostviz.lessons.templates import macros
from tests.lessons.example import EXAMPLE, MANUAL


def screens(source):
    return lesson_screens(RunCache(read_lesson("mine.md", source)))


def test_the_manuals_example_works():
    question, task = screens(EXAMPLE)
    assert question.ask == "What do 50 stumps get wrong?"
    assert question.choices[question.right] == "Under 15%"
    assert "✓ Right" in macros("screen.html").verdict(question, 0)
    assert "The run says: Under 15%" in macros("screen.html").verdict(question, 1)
    assert task.explore.link() == {"dataset": "circles", "noise": "0.3"}


def test_the_manual_names_every_fact_and_chart():
    assert all(f"`{name}(" in MANUAL for name in FACTS)
    assert all(f"`{name}`" in MANUAL for name in CHARTS)


def test_every_chart_can_be_drawn():
    question = screens(EXAMPLE.replace('["stump", "boundary", "error"]', str(list(CHARTS))))[0]
    assert all(f'"key":"{name}"'.encode() in zlib.decompress(question.show) for name in CHARTS)


def test_the_answer_follows_the_run():
    question = screens(EXAMPLE.replace("rounds = 50", "rounds = 2"))[0]
    assert question.choices[question.right] == "15% or more"


def test_the_picture_before_a_prediction_holds_nothing_of_the_rounds():
    short, long = (screens(EXAMPLE.replace("rounds = 50", f"rounds = {n}"))[0] for n in (40, 50))
    assert short.show != long.show
    assert short.before == long.before
    assert b'"rounds":null' in zlib.decompress(long.before)


def test_markup_stays_text():
    source = EXAMPLE.replace("One stump", "<script>a</script>").replace("Under 15%", "<b>")
    question = screens(source)[0]
    assert "&lt;script&gt;" in question.text
    assert "&lt;b&gt;" in macros("screen.html").verdict(question, 0)


def test_a_comment_in_code_starts_no_part():
    assert len(screens(EXAMPLE + "\n```\n## not a heading\n```\n")) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("+++\ntitle", "title", "must start with its title"),
        ('title = "Rings"', "", "needs a title"),
        ('title = "Rings"', "title = 3", "title must be text"),
        ('title = "Rings"', "title = Rings", "line 2,"),
        ('explore = "noisy"', "explore = noisy", "line 34,"),
        ("about =", "abuot =", "'abuot' is not one of title"),
        ("rounds = 50", "round = 50", "run rings: 'round' is not one of"),
        ("rounds = 50", "rounds = 0", "rounds must be from 1 to 2000"),
        ("rounds = 50", "angle = 10", "angle has no effect"),
        ('"circles"\nrounds', '"upload"\nrounds', "needs a built-in dataset"),
        ('"circles"\nrounds', '"cirles"\nrounds', "dataset must be one of"),
        ("## Predict", "", "must start with a heading"),
        ("## Try it", "", "one pair of +++"),
        ('"15% or more" = "rings.test_error() >= 0.15"', "", "at least two"),
        ('"rings.test_error() >= 0.15"', "true", "needs a formula in quotes"),
        (">= 0.15", ">= 0", "exactly one choice must be true of the run, but 2 are"),
        (" < 0.15", "", "each choice needs a comparison"),
        ('["rings"]', '["ring"]', "no run 'ring'. This lesson has rings, noisy"),
        ('["rings"]', '"rings"', "show must look like"),
        ('["rings"]', '["rings", "noisy"]', "several runs are boundary, error, auc, not 'stump'"),
        ("test_error(1)", "test_error(51)", "this run has 50 rounds, so no round 51"),
        ("test_error(1)", "eror(1)", "under “Predict”: in “rings.eror(1)”: a run has no fact"),
        ("test_error(1) }}", "test_error(1) }", "has no }} to close it"),
        ("rounds = 50", "test_share = 0", "no test rows"),
        ('explore = "noisy"', 'worksheet = "noisy"', "at most 20 training rows"),
    ],
)
def test_a_fault_is_named(old, new, message):
    assert old in EXAMPLE
    with pytest.raises(DataError, match=f"^mine.md: .*{re.escape(message)}"):
        screens(EXAMPLE.replace(old, new))


def test_a_damaged_file_works_or_gets_a_message():
    rng, refused = random.Random(0), 0
    for _ in range(150):
        start = rng.randrange(len(EXAMPLE))
        try:
            screens(EXAMPLE[:start] + EXAMPLE[start + rng.randint(1, 12) :])
        except DataError:
            refused += 1
    assert 0 < refused < 150


def test_a_teachers_files_follow_and_a_faulty_one_keeps_its_number(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOSTVIZ_LESSONS", str(tmp_path))
    assert "does not name a folder with .md files" in catalogue()[1][0]
    (tmp_path / "a.md").write_bytes(EXAMPLE.replace("Rings", "Ringé").encode("latin-1"))
    (tmp_path / "b.md").write_text(EXAMPLE, encoding="utf-8-sig", newline="\r\n")
    lessons, faults = catalogue()
    assert faults == ["a.md: save it as UTF-8."]
    assert list(lessons) == [*range(1, 9), 10, 11, 12, 13]
    assert lessons[11].title == "AdaBoost minimises exponential loss"
    assert lessons[10].title == "Rings"
    (tmp_path / "b.md").write_text(EXAMPLE.replace("Rings", "Hoops"), encoding="utf-8")
    assert catalogue()[0][10].title == "Hoops"


def with_runs(first, part, second='dataset = "moons"'):
    front = f'title = "T"\n[runs.a]\nrounds = 3\n{first}\n[runs.b]\nrounds = 2\n{second}'
    return screens(f"+++\n{front}\n+++\n## Part\n{part}")


def showing(runs, charts, more=""):
    return f"+++\nshow = {{ runs = {list(runs)}, charts = {list(charts)}{more} }}\n+++"


CURVE, GRADIENT = 'dataset = "curve"', 'algorithm = "gradient"'
WITHOUT_A_ROUND = {"rounds", "features", "rows", "test_rows", "best_round", "start", "flipped"}


@pytest.mark.parametrize(
    ("first", "part", "message"),
    [
        (CURVE, "{{ a.wrong() }}", "has no classes"),
        (CURVE, showing("a", ["roc"]), "has no chart 'roc'"),
        (CURVE, showing("ab", ["error"]), "cannot stand beside"),
        (CURVE + '\nloss = "log_loss"', "", "loss has no effect"),
        (CURVE + '\nalgorithm = "real"', "", "algorithm has no effect"),
        ("", "{{ a.typical_error() }}", "predicts a class"),
        ("", showing("a", ["loss"], ", round = 4"), "so no round 4"),
        ("", showing("a", ["loss"], ', round = "last"'), "show must look like"),
        ('dataset = "wine"', showing("a", ["loss"]), "two classes"),
        (GRADIENT, "{{ a.epsilon(1) }}", "only AdaBoost"),
        (GRADIENT + '\ndataset = "toy"', '+++\nworksheet = "a"\n+++', "needs AdaBoost"),
    ],
)
def test_what_does_not_apply_to_a_run_is_named(first, part, message):
    with pytest.raises(DataError, match=message):
        with_runs(first, part)


@pytest.mark.parametrize("dataset", ["moons", "ten-values", "surface", "diabetes"])
def test_gradient_boosting_draws_its_charts_and_states_or_refuses_each_fact(dataset):
    run = f'{GRADIENT}\ndataset = "{dataset}"'
    charts = CHARTS if dataset == "moons" else CHARTS[:5]
    header = zlib.decompress(with_runs(run, showing("a", charts, ", round = 2"))[0].show)
    assert all(f'"key":"{name}"'.encode() in header for name in charts)
    assert with_runs(run, showing("ab", ["boundary", "error"]), run)[0].show
    fitted = RunCache(read_lesson("a.md", f'+++\ntitle="T"\n[runs.a]\nrounds=3\n{run}\n+++\n## P'))
    stated = {}
    for name, fact in FACTS.items():
        with suppress(DataError):
            stated[name] = fact(fitted("a"), *[1] * (name not in WITHOUT_A_ROUND))
    assert all(value == value for value in stated.values())
    assert ("typical_error" in stated) != ("wrong" in stated)
