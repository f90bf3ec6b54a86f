"""UniLG's four marks for Mandarin songs with no tune, under each of the paper's strategies.

python -m benchmarks.strategies_read sheet FOLDER
python -m benchmarks.strategies_read score FOLDER

The reader is given FOLDER/sheet.md alone, and answers in FOLDER/answers.jsonl.
"""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import typer
import yaml
from scipy.stats import sem

import underlay
from benchmarks.sheets import LINES, READING, save
from underlay.cli.display import show_figures
from underlay.research.corpora.lyrics import Record, read_records
from underlay.unilg.beat_construction import invent_tune

THEMES = yaml.safe_load((READING / "themes.yaml").read_text("utf-8"))
ASPECTS = ("coherence", "fluency", "correlation", "fascination")
# Line lengths, then beats. The first pair is the default, and is in both of the paper's tables.
STRATEGIES = (("2-gram", "sample"), ("random", "sample"), ("2-gram", "rule"), ("2-gram", "random"))

app = typer.Typer(add_completion=False)


@app.command()
def sheet(folder: Path, lang: str = "zh", count: int = 20) -> None:
    """Write a verse and a chorus on the same themes under each strategy, and shuffle them."""
    songs = []
    for seed, theme in enumerate(THEMES[lang][:count]):
        for lengths, beats in STRATEGIES:
            tune = invent_tune(lang, seed, lengths=lengths, beats=beats)
            song = underlay.write(replace(tune, lines=tune.lines[:LINES]), theme=theme, seed=seed)
            lines = [line.text for line in song.lines]
            songs.append({"source": f"{lengths} lengths, {beats} beats", "lines": lines})
    Random(0).shuffle(songs)
    parts = [(READING / "aspects.md").read_text("utf-8")]
    for number, song in enumerate(songs, 1):
        parts += [f"## Song {number}\n", *(f"{n}. {t}" for n, t in enumerate(song["lines"], 1)), ""]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.md").write_text("\n".join(parts), "utf-8")
    save(folder / "key.jsonl", songs)


@app.command()
def score(folder: Path) -> None:
    """The mean marks of each strategy, with their standard errors."""
    by_song = {answer["song"]: answer for answer in read_records([folder / "answers.jsonl"], dict)}
    sources: defaultdict[str, list[Record]] = defaultdict(list)
    for number, song in enumerate(read_records([folder / "key.jsonl"], dict), 1):
        sources[song["source"]].append(by_song[number])
    rows = [(name, *marks(answers)) for name, answers in sorted(sources.items())]
    show_figures(["source", *ASPECTS], rows)


def marks(answers: list[Record]) -> list[str]:
    columns = ([answer[aspect] for answer in answers] for aspect in ASPECTS)
    return [f"{mean(column):.2f} ± {sem(column):.2f}" for column in columns]


if __name__ == "__main__":
    app()
