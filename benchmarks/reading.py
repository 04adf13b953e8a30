"""Time and memory of `load_file`, on large files and on files that it must refuse.

    python -m benchmarks.reading [path/to/adult.data]

Each file is read in a fresh process whose memory is capped, which needs Linux.
"""

from __future__ import annotations

import argparse
import io
import multiprocessing
import os
import re
import resource
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from sklearn.ensemble import AdaBoostClassifier

from boostviz import DataError, load_file
from boostviz.data import limits

MB = 2**20
ADULT = Path(__file__).resolve().parents[2] / "shared" / "data" / "adult.data"
READING_CAP, REFUSING_CAP = 1024 * MB, 512 * MB  # on top of the imports and the file's bytes
REPEATS = 3


def numbers(rows: int, features: int, classes: int = 2) -> pd.DataFrame:
    values = np.random.default_rng(0).normal(size=(rows, features)).round(4)
    labels = [f"k{row % classes}" for row in range(rows)] if classes > 2 else np.arange(rows) % 2
    return pd.DataFrame(values).add_prefix("f").assign(label=labels)


def text(rows: int, features: int, classes: int = 2) -> bytes:
    """A thousand rows at most are distinct, which is enough for a refusal."""
    table = numbers(min(rows, 1_000), features, classes).to_csv(index=False).encode()
    header, body = table.split(b"\n", 1)
    return header + b"\n" + body * -(-rows // 1_000)


def workbook(rows: int, features: int) -> bytes:
    numbers(rows, features).to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


def swollen_workbook() -> bytes:
    """A sheet whose one row is repeated until it is just past the bound."""
    source = zipfile.ZipFile(io.BytesIO(workbook(2, 2)))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            before, end, after = source.read(name).partition(b"</sheetData>")
            with archive.open(name, "w") as part:
                part.write(before)
                for _ in range(limits.MAX_UNPACKED_BYTES // MB + 1 if end else 0):
                    part.write(b"<row><c><v>123456</v></c></row>\n" * (MB // 32))
                part.write(end + after)
    return file.getvalue()


def swollen_parquet() -> bytes:
    """One long text, stored once, that would fill 4 GB as the value of every row."""
    codes = np.zeros(400_000, dtype=np.int32)
    column = pa.DictionaryArray.from_arrays(codes, ["long " * 2_000])
    pq.write_table(pa.table({"text": column, "label": codes}), file := io.BytesIO())
    return file.getvalue()


def memory(field: str) -> int:
    found = re.search(rf"{field}:\s+(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) * 1024


def measure(content: bytes, cap: int) -> tuple[list[float], int, str]:
    """Seconds for each reading, the first one's peak of extra memory, and the outcome."""
    resource.setrlimit(resource.RLIMIT_DATA, (memory("VmData") + cap,) * 2)
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    before, seconds, peaks = memory("VmRSS"), [], []
    for _ in range(REPEATS):
        start = time.perf_counter()
        try:
            outcome = "{:,} training rows × {:,} features".format(*load_file(content).X.shape)
        except DataError as refusal:
            outcome = f"Refused: {refusal}"
        seconds.append(time.perf_counter() - start)
        peaks.append(memory("VmHWM") - before)
    return seconds, peaks[0], outcome


def report(name: str, content: bytes, cap: int) -> bool:
    """Print a line, and return whether the file was read or refused as it should be."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        try:
            seconds, peak, outcome = process.submit(measure, content, cap).result()
        except (MemoryError, BrokenProcessPool):
            print(f"{name:<28} ran past the cap of {cap // MB} MB")
            return False
    print(
        f"{name:<28}{len(content) / MB:>8.1f}{seconds[0]:>9.2f}{min(seconds[1:]):>9.2f}"
        f"{peak / MB:>9.0f}  {outcome[:70]}",
        flush=True,
    )
    return outcome.startswith("Refused") == (cap == REFUSING_CAP)


def fit_seconds(content: bytes) -> float:
    data = load_file(content)
    X, start = np.nan_to_num(data.X), time.perf_counter()
    AdaBoostClassifier(n_estimators=100).fit(X, data.y)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Time and memory of load_file.")
    parser.add_argument("adult", nargs="?", type=Path, default=ADULT, help="UCI's adult.data")
    path = parser.parse_args().adult
    if not path.is_file():
        parser.error("give the path of adult.data, from the UCI Machine Learning Repository")
    adult = path.read_bytes()
    # Arrow's own allocator reserves a gigabyte at once, which the cap would count as used.
    os.environ["ARROW_DEFAULT_MEMORY_POOL"] = "system"
    read: dict[str, Callable[[], bytes]] = {
        "adult.data": lambda: adult,
        "adult.data × 10": lambda: adult * 10,
        "wide, 2,000 × 1,000": lambda: numbers(2_000, 1_000).to_csv(index=False).encode(),
        "Excel, 20,000 × 15": partial(workbook, 20_000, 15),
        "Parquet, 300,000 × 15": lambda: numbers(300_000, 15).to_parquet(),
    }
    refused: dict[str, Callable[[], bytes]] = {
        "past 50 MB": lambda: adult * 14,
        "past 500,000 rows": partial(text, 2_000_000, 2),
        "past 1,000 columns, just": partial(text, 6_000, 1_001),
        "past 1,000 columns, far": partial(text, 200, 20_000),
        "past 50 classes": partial(text, 400_000, 15, 51),
        "workbook that swells": swollen_workbook,
        "Parquet that swells": swollen_parquet,
    }
    print(f"Memory cap: {READING_CAP // MB} MB to read, {REFUSING_CAP // MB} MB to refuse.")
    print(f"{'':<28}{'file MB':>8}{'first s':>9}{'again s':>9}{'peak MB':>9}")
    passed = [
        report(name, make(), cap)
        for files, cap in ((read, READING_CAP), (refused, REFUSING_CAP))
        for name, make in files.items()
    ]
    print(f"scikit-learn fits 100 rounds to adult.data in {fit_seconds(adult):.2f} s.")
    raise SystemExit(not all(passed))


if __name__ == "__main__":
    main()
