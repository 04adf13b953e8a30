"""The label is evident, or it is asked for. It is never switched in silence."""

import pandas as pd
import pytest

from boostviz import load_file
from boostviz.data.load import Question, label_question, read_table, summary


def table(header, row, count=12):
    return "\n".join([header, *map(row, range(count))]).encode()


def asked(content, **options):
    with pytest.raises(Question) as raised:
        load_file(content, **options)
    assert raised.value.option == "label"
    return raised.value


@pytest.mark.parametrize("name", ["kind", "Class", "target", "outcome", "species", "Survived"])
def test_a_column_with_a_labels_name_is_offered_first(name):
    content = table(f"{name},seeds,spots", lambda at: f"{['pear', 'plum'][at % 2]},{at},{at % 3}")
    assert asked(content).choices[0] == name
    assert label_question(read_table(content)).choices[0] == name
    assert load_file(content, "spots").classes == (0, 1, 2)


def test_the_app_asks_where_words_elsewhere_are_as_likely_a_label():
    content = table("fruit,seeds,spots", lambda at: f"{['pear', 'plum'][at % 2]},{at},{at % 3}")
    assert label_question(read_table(content)).choices[0] == "fruit"
    assert load_file(content).reading.label == "spots"


@pytest.mark.parametrize(
    ("price", "count"),
    [
        (lambda at: 100 + at * 3.7, 30),
        (lambda at: 100 + at * 37, 8),
        (lambda at: f"{100 + at * 37} EUR", 8),
        (lambda at: at / 7, 3000),
        (lambda at: 1000 + at, 3000),
    ],
)
@pytest.mark.parametrize("label", [None, "price"])
def test_a_continuous_label_is_a_regression_target(price, count, label):
    rows = table("area,city,price", lambda at: f"{at % 7},{'PQ'[at % 2]},{price(at)}", count)
    data = load_file(rows, label, test_share=0)
    assert (data.reading.label, data.classes) == ("price", ())
    assert data.y.tolist() == [float(str(price(at)).removesuffix(" EUR")) for at in range(count)]
    assert label_question(read_table(rows)) is None


def test_fractions_that_are_mostly_zero_are_classes_in_plain_sight():
    data = load_file(table("x,rain", lambda at: f"{at % 5},{at / 10 if at < 7 else 0}", 25))
    assert len(data.classes) == 7
    assert "“rain” may be a quantity" in summary(data)


def test_a_last_measurement_is_not_regressed_beside_a_likelier_label():
    content = table("ill,size,mass", lambda at: f"{'NY'[at % 2]},{at / 3},{at / 7}", 40)
    assert asked(content).choices == ("ill", "mass")
    wine = "\n".join(f"{at % 3},{at / 3},{at / 7}" for at in range(40)).encode()
    assert label_question(read_table(wine)).choices == ("column 1", "column 3")
    assert asked(table("size,id", lambda at: f"{at / 3},{at}", 60))


def test_thousands_of_texts_beside_a_label_that_comes_first():
    content = table("ill,code,mass", lambda at: f"{'NY'[at % 2]},c{at}x,{at / 7}", 2500)
    assert asked(content).choices == ("ill", "mass")
    assert "2,500 different values" in str(asked(content, label="code"))
    assert load_file(content, "ill").feature_names == ("mass",)


@pytest.mark.parametrize("blank", ["", "NA", "N/A", "-"])
def test_a_sparse_last_column_is_not_the_label(blank):
    def row(at):
        return f"{40 + at},{['pear', 'plum'][at % 2]},{ {1: 'bruised', 4: 'soft'}.get(at, blank) }"

    data = load_file(table("mass,kind,Comments", row), test_share=0)
    assert (data.reading.label, len(data.X)) == ("kind", 12)
    assert asked(table("mass,fruit,Seen", row)).choices[0] == "fruit"


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("Telco-Customer-Churn.csv", None),
        ("Iris.csv", None),
        ("winequality-red.csv", None),
        ("Raisin_Dataset.xlsx", None),
        ("watermelon3.0_gbk.csv", None),
        ("adult.data", None),
        ("sonar.csv", None),
        ("horseColicTraining.txt", None),
        ("horseColicTraining2.txt", None),
        ("penguins.csv", "species"),
        ("wdbc_kaggle_data.csv", "diagnosis"),
    ],
)
def test_real_files_ask_only_where_the_label_is_not_last(real_files, name, first):
    question = label_question(read_table(real_files / name))
    assert (question and question.choices[0]) == first


def test_telco_with_churn_first(real_files):
    frame = pd.read_csv(real_files / "Telco-Customer-Churn.csv", dtype=str)
    moved = read_table(frame[["Churn", *frame.columns[:-1]]].to_csv(index=False).encode())
    assert label_question(moved).choices[0] == "Churn"
    assert asked(moved).choices[0] == "Churn"
    charges = load_file(moved, "TotalCharges", test_share=0)
    expected = pd.to_numeric(frame["TotalCharges"], errors="coerce").dropna()
    assert charges.y.tolist() == pytest.approx(expected.tolist())
    assert "Dropped 11 rows with no label." in charges.notes
    assert load_file(moved, "Churn", test_share=0).y.tolist() == frame["Churn"].tolist()
