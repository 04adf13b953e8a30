import csv
import io

import numpy as np
import pandas as pd
import pytest

from boostviz import load_file
from boostviz.data.save import to_csv

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\t=1", " =1", "a;=1", "a\n=1", '"=1', "＝1"]


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_starts_a_formula_whatever_separator_opens_it(formula, separator):
    frame = pd.DataFrame({formula: [formula], "kind": pd.Categorical([formula])})
    frame.index = pd.Index([formula], name=f"{formula} id")
    file = io.StringIO(to_csv(frame).decode("utf-8-sig"), newline="")
    cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert not any(cell.strip().startswith(tuple("=+-@＝")) for cell in cells)


def test_numbers_stay_numbers():
    frame = pd.DataFrame({"x": [-1.5, np.nan], "class": ["-1", "1"]})
    assert to_csv(frame) == b"\xef\xbb\xbfx,class\r\n-1.5,-1\r\n,1\r\n"


def test_a_saved_table_loads_as_it_was():
    names = ["=a", "-b", "'=c", "@d, é", "+"]
    frame = pd.DataFrame({"=x": np.random.default_rng(0).normal(size=10), "+y": names * 2})
    data = load_file(to_csv(frame), test_share=0)
    assert (data.feature_names, data.reading.label) == (("=x",), "+y")
    assert data.X[:, 0].tolist() == frame["=x"].tolist()
    assert data.y.tolist() == names * 2
