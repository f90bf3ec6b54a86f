"""How soon a new process shows its first Mandarin line in a terminal, and ends.

python -m benchmarks.cold_start CHECKOUT... [--runs 3]

The checkouts take turns, in this environment. Set HF_HOME to an empty folder for a first run.
"""

import os
import pty
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import typer

from underlay.cli.display import show_figures

COMMAND = ("write", "examples/jasmine-flower.mid", "--theme", "故乡", "--seed", "1")
A_LINE = re.compile("[一-鿿]{9}")


def main(checkouts: list[Path], runs: int = 3) -> None:
    rounds = [[timed(checkout) for checkout in checkouts] for _ in range(runs)]
    rows = [
        (str(checkout), *(f"{median(seconds):.1f}" for seconds in zip(*own, strict=True)))
        for checkout, own in zip(checkouts, zip(*rounds, strict=True), strict=True)
    ]
    show_figures(["", "first line, s", "song, s"], rows)


def timed(checkout: Path) -> tuple[float, float]:
    screen, terminal = pty.openpty()
    began, shown, times = time.perf_counter(), b"", []
    with subprocess.Popen(
        [sys.executable, "-m", "underlay", *COMMAND],
        cwd=checkout,
        env={**os.environ, "PYTHONPATH": "src", "TERM": "xterm"},
        stdout=terminal,
        stderr=terminal,
    ):
        os.close(terminal)
        with suppress(OSError):  # Linux ends a terminal's output so.
            while more := os.read(screen, 4096):
                if A_LINE.search((shown := shown + more).decode(errors="ignore")):
                    times.append(time.perf_counter())
    os.close(screen)
    return times[0] - began, time.perf_counter() - began


if __name__ == "__main__":
    typer.run(main)
