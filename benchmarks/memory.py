"""Peak memory of a whole process that fits and reads back a run: `python -m benchmarks.memory`."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks.fit_tables import print_heading, print_row, spheres
from boostviz import AdaBoost

SIZES = [(200_000, 20, 10), (200_000, 20, 1000)]


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def peaks(n_rows: int, n_features: int, rounds: int) -> list[str]:
    X, y, *_ = spheres(n_rows, n_features)
    before = peak_megabytes()
    model = AdaBoost(rounds).fit(X, y)
    model.predict(X)
    model.history_.weights(model.n_rounds_)
    size = f"{n_rows:,} × {n_features} × {model.n_rounds_:,}"
    return [size, f"{before:.0f}", f"{peak_megabytes():.0f}"]


if __name__ == "__main__":
    print_heading("Rows × features × rounds", "Python and the table, MB", "Peak, MB")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for size in SIZES:
            print_row(fresh.submit(peaks, *size).result())
