"""How soon the studio's page answers, in headless Chromium, against servers started on loopback.

    python benchmarks/studio_speed.py [--runs 5] [--typing-seconds 30]

It times the first Mandarin line after Write is pressed, at once in a new server and after the time
that a brief takes to type; and the count after a key, in a song of 4 lines and one of 200.
"""

import argparse
import random
import shutil
from statistics import median, quantiles

from playwright.sync_api import sync_playwright
from studio_load import studio

WORDS = {
    "en": "the river runs so slow and we sing all night under a silver moon you know my heart",
    "zh": "月光 故乡 我 轻轻 走过 小河 风 吹 远方 你 的 心里 梦",
}
KEYS = {"en": " la", "zh": "啦"}
UNTIL_CHANGED = """([selector, cause]) => {
    const read = () => [...document.querySelectorAll(selector)].map((e) => e.textContent).join();
    const before = read();
    window.taken = new Promise((resolve) => addEventListener(cause, ({ timeStamp }) => {
        const look = () =>
            read() !== before ? resolve(performance.now() - timeStamp) : setTimeout(look, 4);
        look();
    }, { once: true, capture: true }));
}"""


def first_line(page):
    page.evaluate(UNTIL_CHANGED, [".syllables", "click"])
    page.locator("#write").click()
    milliseconds = page.evaluate("taken")
    page.locator("#job").wait_for(state="hidden", timeout=600_000)
    return milliseconds / 1000


def open_jasmine(page, address, seconds):
    page.goto(address)
    page.get_by_role("button", name="茉莉花", exact=True).click()
    page.get_by_label("Theme").fill("故乡")
    page.wait_for_timeout(1000 * seconds)


def keys(page, address, lang, lines):
    draw, words = random.Random(0), WORDS[lang].split()
    lyric = [(" " * (lang == "en")).join(draw.choices(words, k=6)) for _ in range(lines)]
    page.goto(address)
    page.get_by_label("Paste a lyric").fill("\n".join(lyric))
    with page.expect_request("**/warm?*"):
        page.route("**/warm?*", lambda route: route.abort())  # Each is timed apart from the other.
        page.get_by_role("button", name="Open the lyric").click()
    page.get_by_role("textbox", name="Line 2", exact=True).press("End")
    for _ in range(20):
        page.evaluate(UNTIL_CHANGED, [".line:nth-of-type(2) .count", "input"])
        page.keyboard.insert_text(KEYS[lang])
        yield page.evaluate("taken")
        page.wait_for_timeout(100)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--typing-seconds", type=int, default=30)
    options = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(locale="en-GB")
        if options.runs:
            with studio() as (address, _):
                open_jasmine(page, address, 0)
                cold = first_line(page)
            with studio() as (address, _):
                warm = []
                for run in range(options.runs):
                    open_jasmine(page, address, 0 if run else options.typing_seconds)
                    warm.append(first_line(page))
            print(f"first line  cold {cold:.1f} s; warm {' '.join(f'{s:.1f}' for s in warm)} s")
            print(f"            the first warm one takes {warm[0] / cold:.2f} of the cold time")
        with studio() as (address, _):
            for lang in WORDS:
                short, long = (list(keys(page, address, lang, lines)) for lines in (4, 200))
                print(
                    f"key, {lang}     median {median(short):.0f} ms in 4 lines, {median(long):.0f} "
                    f"in 200 ({median(long) / median(short):.1f} times; 90th percentile "
                    f"{quantiles(long, n=10)[-1]:.0f})"
                )


if __name__ == "__main__":
    main()
