"""A room of visitors on loopback, beside the baseline app: `python -m benchmarks.load`."""

from __future__ import annotations

import asyncio
import random
import time
from contextlib import AsyncExitStack
from itertools import count

import numpy as np
import psutil

from benchmarks import apps
from benchmarks.apps import BASELINE, BOOSTVIZ, App
from benchmarks.visitor import Visitor, visit
from boostviz.analysis.cost import run_seconds
from boostviz.experiment import source_data
from boostviz.settings import Settings
from boostviz.ui.current import UNASKED_FIT_SECONDS
from tests.browser.driver import Server, serve

VISITORS, PAUSE_SECONDS, CHANGES = 50, 10, 6
VISITS, AT_ONCE = 1000, 4


def largest_job() -> str:
    """The link to the deepest, longest run on the most rows that starts unasked."""
    settings = Settings.of("spheres", size=20_000, test_share=0.0, depth=6, flip=0.1, rounds=2000)
    share = 0.95 * UNASKED_FIT_SECONDS / run_seconds(settings, source_data(settings))
    rounds = int(2000 * min(share, 1))
    return "&".join(f"{k}={v}" for k, v in settings.change(rounds=rounds).link().items())


async def keep_changing(
    visitor: Visitor, rates: count[float], chance: random.Random
) -> list[float]:
    start, waits = time.monotonic() + chance.uniform(0, PAUSE_SECONDS), []
    for change in range(CHANGES):
        await asyncio.sleep(start + change * PAUSE_SECONDS - time.monotonic())
        waits.append(await visitor.set_slider("Learning rate", next(rates)))
    return waits


async def hog(server: Server) -> None:
    for seed in count():
        async with visit(server, f"{largest_job()}&seed={seed}") as visitor:
            assert not visitor.errors


async def room(server: Server, app: App, beside_largest_job: bool) -> tuple[np.ndarray, int]:
    rates, chance = count(0.3001, 0.002), random.Random(0)  # no rate comes up twice
    async with AsyncExitStack() as present:
        arrive = (visit(server, app.query(500, 200)) for _ in range(VISITORS))
        visitors = [await present.enter_async_context(arrival) for arrival in arrive]
        heavy = asyncio.create_task(hog(server)) if beside_largest_job else None
        waits = await asyncio.gather(*(keep_changing(v, rates, chance) for v in visitors))
        if heavy and not heavy.cancel():
            heavy.result()  # it ended by itself, so it failed
    return np.ravel(waits) * 1000, sum(visitor.errors for visitor in visitors)


async def stream_of_visits(server: Server) -> None:
    process, seeds = psutil.Process(server.process.pid), count()

    async def come_and_go() -> int:
        async with visit(server, f"{BOOSTVIZ.query(500, 200)}&seed={next(seeds)}") as visitor:
            await visitor.set_slider("Learning rate", 0.5)
        return visitor.errors

    apps.print_header("Visits, each with two new runs", "Server's memory, MB", "Errors")
    errors = 0
    for done in range(AT_ONCE, VISITS + 1, AT_ONCE):
        errors += sum(await asyncio.gather(*(come_and_go() for _ in range(AT_ONCE))))
        if done % 200 == 0:
            apps.print_row(f"{done:,}", f"{process.memory_info().rss / 1e6:.0f}", errors)


def main() -> None:
    apps.print_header(f"{VISITORS} visitors", "Median wait, ms", "95th percentile, ms", "Errors")
    for name, app, beside_largest_job in (
        ("Baseline", BASELINE, False),
        ("boostviz", BOOSTVIZ, False),
        ("boostviz, while one more runs the largest job", BOOSTVIZ, True),
    ):
        with serve(app.command) as server:
            waits, errors = asyncio.run(room(server, app, beside_largest_job))
        apps.print_row(name, *(f"{w:,.0f}" for w in np.percentile(waits, [50, 95])), errors)
    with serve() as server:
        asyncio.run(stream_of_visits(server))


if __name__ == "__main__":
    main()
