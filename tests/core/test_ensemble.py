import numpy as np
import pytest
from sklearn.datasets import load_wine

from boostviz import AdaBoost

X, Y = load_wine(return_X_y=True)
KINDS = [{}, {"multiclass": "ovr"}, {"algorithm": "real", "max_depth": 2}]


def leaf_of(tree, row):
    node = 0
    while tree.left[node] >= 0:
        goes_left = row[tree.feature[node]] <= tree.threshold[node]
        node = tree.left[node] if goes_left else tree.right[node]
    return node


@pytest.mark.parametrize("y", [Y, Y == 1], ids=["three classes", "two"])
@pytest.mark.parametrize("parameters", KINDS)
def test_a_score_is_the_start_plus_one_leaf_of_each_tree(y, parameters):
    model = AdaBoost(8, **parameters).fit(X, y)
    ensemble = model.ensemble_
    for row, score in zip(X[::9], model.decision_function(X[::9]), strict=True):
        total = np.array(ensemble.start, ndmin=1)
        for tree, values, outputs in (term for terms in ensemble.rounds for term in terms):
            leaf = leaf_of(tree, row)
            total[0 if outputs is None else outputs[leaf]] += values[leaf]
        assert total == pytest.approx(np.ravel(score))


def test_given_validation_rows_replace_the_random_ones():
    held = np.arange(len(X)) % 3 == 0
    model = AdaBoost(20, early_stopping=True).fit(X, Y, validation_rows=held)
    plain = AdaBoost(20).fit(X[~held], Y[~held])
    errors = [(stage != Y[held]).mean() for stage in plain.staged_predict(X[held])]
    assert model.validation_errors_ == pytest.approx(errors)
    for bad in (held[1:], held * 1, held & False, held | True):
        with pytest.raises(ValueError, match="validation_rows"):
            model.fit(X, Y, validation_rows=bad)
