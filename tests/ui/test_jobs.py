"""The job queue, with a thread for each visitor."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from boostviz.progress import no_progress
from boostviz.ui import jobs

PATIENCE = 60  # seconds; only a job that hangs gets near it


@pytest.fixture
def visitors(monkeypatch):
    for name in ("QUICK_SECONDS", "TURN_SECONDS", "POLL_SECONDS"):
        monkeypatch.setattr(jobs, name, 0.01)
    monkeypatch.setattr(jobs, "ABANDON_SECONDS", 0.05)
    with ThreadPoolExecutor(30) as pool:
        yield pool


def work_until(done):
    def compute(progress):
        deadline = time.monotonic() + PATIENCE
        while not done() and time.monotonic() < deadline:
            progress(1, 2)
            time.sleep(0.001)
        return done()

    return compute


def test_identical_work_is_done_once(visitors):
    waiting, started = set(), []

    def compute(progress):
        started.append(True)
        return work_until(lambda: len(waiting) == 30)(progress)

    results = visitors.map(
        lambda i: jobs.run("same", compute, lambda *_: waiting.add(i)), range(30)
    )
    assert all(results)
    assert len(started) == 1


def test_a_long_job_lets_another_visitors_finish(visitors):
    is_long, finished, steps = threading.Event(), threading.Event(), iter(range(10**6))
    long = visitors.submit(jobs.run, "long", work_until(finished.is_set), lambda *_: is_long.set())
    assert is_long.wait(PATIENCE)
    assert jobs.run("other", work_until(lambda: next(steps) > 100), no_progress)
    assert not long.done()
    finished.set()
    assert long.result()


def test_a_job_stuck_in_one_step_does_not_hold_the_turn(visitors):
    stuck, released, steps = threading.Event(), threading.Event(), iter(range(10**6))

    def stick(progress):
        time.sleep(0.02)
        progress(1, 2)
        stuck.set()
        return released.wait(PATIENCE)

    first = visitors.submit(jobs.run, "stuck", stick, no_progress)
    assert stuck.wait(PATIENCE)
    assert jobs.run("other", work_until(lambda: next(steps) > 100), no_progress)
    released.set()
    assert first.result()


def test_a_job_ends_when_nobody_waits_for_it(visitors):
    cancelled = threading.Event()

    def compute(progress):
        try:
            work_until(lambda: False)(progress)
        except BaseException:
            cancelled.set()
            raise

    def leave(*_):
        raise ConnectionError

    with pytest.raises(ConnectionError):
        jobs.run("left", compute, leave)
    assert cancelled.wait(PATIENCE)


def test_a_failure_reaches_its_visitor_and_is_not_kept(visitors):
    with pytest.raises(ZeroDivisionError):
        jobs.run("fails", lambda _: 1 / 0, no_progress)
    assert jobs.run("fails", lambda _: "fine", no_progress) == "fine"
