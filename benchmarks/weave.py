"""Greedy CBART against grid beam search, on the same items in one run.

python -m benchmarks.weave TEST_FILE... [--items N] [--pairs FILE]
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.grid_beam_search import GridBeamSearch
from underlay.cbart.ranking import RANKER
from underlay.cli.display import show_figures
from underlay.research.evaluation.weaving import (
    Item,
    mean,
    read_items,
    score,
    table,
    timed,
    weave_all,
)
from underlay.weaving import Options, Weave


def main(
    files: list[Path],
    items: Annotated[int, typer.Option(min=2, help="How many of each file to use.")] = 200,
    width: Annotated[int, typer.Option(min=1, help="The size of each beam of the grid.")] = 10,
    model: Annotated[str | None, typer.Option(help="A CBART that you trained.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="Save the sentences, to be read.")] = None,
) -> None:
    search, options = GridBeamSearch(RANKER, width), Options("news", model=model, chains=1)

    def cbart(item: Item) -> Weave:
        return weave_all([item], options)[0]

    def baseline(item: Item) -> Weave:
        return Weave(item.keywords, search.write(item.keywords), ())

    cbart(Item(("load",), ""))
    ours, theirs, rows = [], [], []
    for path in files:
        sample = read_items(path)[:items]
        (woven, our_time), (searched, their_time) = timed(sample, cbart), timed(sample, baseline)
        ours.append({**score(sample, woven), **our_time})
        theirs.append({**score(sample, searched), **their_time, "rounds": None})
        ranked = weave_all(sample, replace(options, chains=None)) if pairs else woven
        rows += [
            {"keywords": w.keywords, "one chain": w.text, "ranked": r.text, "baseline": s.text}
            for w, r, s in zip(woven, ranked, searched, strict=True)
        ]
    columns = [mean(ours), mean(theirs)]
    show_figures([f"{len(rows)} items", "CBART", "grid beam search"], table(columns))
    for clock in ("seconds", "CPU seconds"):
        fast, slow = (column[clock] / column["length"] for column in columns)
        print(f"In {clock} a word, CBART is {slow / fast:.1f} times as fast.")
    if pairs:
        pairs.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
