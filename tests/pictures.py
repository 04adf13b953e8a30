"""Reading a picture of a model as its viewer would."""

import numpy as np


def assert_on_predictions(figure, run, predict):
    """Every point lies in the region or on the side that `predict` gives it, ringed if wrong."""
    data, classes = run.data, run.ensemble.n_classes
    drawn = [trace for trace in figure.data if trace.meta and "rows" in trace.meta]
    sets = [(data.row_numbers, data.X, data.codes)]
    sets += [(data.test_row_numbers, data.X_test, data.test_codes)] * bool(len(data.X_test))
    for trace, (numbers, X, codes) in zip(drawn, sets, strict=True):
        place = {number: at for at, number in enumerate(numbers.tolist())}
        rows = [place[number] for number in trace.customdata]
        predicted, codes, x = predict(X[rows]), codes[rows], np.array(trace.x)
        assert ((np.array(trace.marker.line.width) > 0) == (predicted != codes)).all()
        assert ((figure.layout.xaxis.range[0] < x) & (x < figure.layout.xaxis.range[1])).all()
        if (regions := figure.data[0]).type == "heatmap":
            cells = np.searchsorted(regions.y, trace.y) - 1, np.searchsorted(regions.x, x) - 1
            shades = (regions.zmax + 1) // classes
            np.testing.assert_array_equal(np.array(regions.z)[cells] // shades, predicted)
        else:
            on_right = predicted == (1 if classes == 2 else codes)
            np.testing.assert_array_equal(np.sign(x), np.where(on_right, 1, -1))
            assert (np.round(trace.y) == codes).all()
