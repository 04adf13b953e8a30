"""Records the README's pictures from the real app: `python -m scripts.record_demo`."""

from __future__ import annotations

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import driver

TARGET = driver.ROOT / "docs" / "explore.gif"
ROUNDS = [*range(1, 13), 14, 16, 18, 20, 25, 30, 40]
FIRST_MS, USUAL_MS, LAST_MS = 1200, 550, 2200


def main() -> None:
    frames = []
    with driver.serve() as server, sync_playwright() as playwright:
        page = driver.launch(playwright).new_page(viewport=driver.LAPTOP, reduced_motion="reduce")
        page.goto(f"{server}/?rounds={ROUNDS[-1]}")
        driver.wait_for_picture(page)
        slider = page.get_by_role("slider", name="Round", exact=True)
        for shown in ROUNDS:
            slider.fill(str(shown))
            slider.blur()
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        page.goto(f"{server}/?dataset=cancer&round=12")
        driver.wait_for_picture(page)
        page.screenshot(path=TARGET.with_name("wide-data.png"))
    first, *rest = (f.quantize(128, Image.Quantize.FASTOCTREE) for f in frames)
    durations = [FIRST_MS, *[USUAL_MS] * (len(frames) - 2), LAST_MS]
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
