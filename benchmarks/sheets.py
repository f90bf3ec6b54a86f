"""What the benchmarks that ask a reader have in common."""

import json
from collections.abc import Iterable
from pathlib import Path

from scipy.stats import binomtest

from underlay.research.corpora.lyrics import Record

READING = Path(__file__).parent / "reading"
LINES = 8


def share(count: int, of: int) -> str:
    low, high = binomtest(count, of).proportion_ci(method="wilson")
    return f"{count} of {of}, {count / of:.1%} [{low:.0%}, {high:.0%}]"


def save(path: Path, records: Iterable[Record]) -> None:
    path.write_text("".join(f"{json.dumps(r, ensure_ascii=False)}\n" for r in records), "utf-8")
