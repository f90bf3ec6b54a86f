"""Lines for a blind reader to label, from which the re-examiners learn.

python -m benchmarks.labelled_lines candidates LINES.jsonl --lang zh|en
python -m benchmarks.labelled_lines sheet LINES.jsonl SHEET.md
python -m benchmarks.labelled_lines label LINES.jsonl ANSWERS.jsonl LABELLED.jsonl.xz
"""

import json
import lzma
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Annotated

import typer

from benchmarks.sheets import LINES, READING
from underlay import formats
from underlay.request import Request
from underlay.research.corpora.lyrics import Record, read_records
from underlay.revising.revision import TOP
from underlay.unilg.beat_construction import invent_tune
from underlay.writing.choosing import Choice, insist
from underlay.writing.compose import compose
from underlay.writing.examples import load_examples
from underlay.writing.plan.assignment import Assignment
from underlay.writing.team import local_team
from underlay.writing.writers.writer import Writer

METRES = (
    "8.6.8.6.8.6.8.6", "7.7.7.7.7.7.7.7", "5.5.7.5.5.5.7.5", "10.10.10.10.8.8.8.8",
    "6.6.8.6.9.7.11.5",
)  # fmt: skip

app = typer.Typer(add_completion=False)


@app.command()
def candidates(out: Path, lang: Annotated[str, typer.Option()], songs: int = 60) -> None:
    """The writer's best few for each line, to the briefs that its lessons held out.

    Each song has eight lines, on a drawn tune or a metre. A quarter have a keyword.
    """

    def choose(number: int, writer: Writer, task: Assignment) -> Choice:
        top = insist(writer, task)[:TOP]
        place = {
            "song": number,
            "theme": task.plan.brief.theme,
            "before": task.written,
            "lines": [{"text": p.text, "gap": round(top[0].score - p.score, 2)} for p in top],
        }
        print(json.dumps(place, ensure_ascii=False), file=rows, flush=True)
        return Choice(top[0].text)

    with out.open("w", encoding="utf-8") as rows:
        for number, example in enumerate(load_examples(lang)[:songs]):
            rng = Random(number)
            is_metre = rng.random() < 0.5
            tune = formats.read(rng.choice(METRES)) if is_metre else invent_tune(lang, number)
            keyword = rng.choice(example.images) if rng.random() < 0.25 else ""
            brief = replace(example.brief, keywords=(keyword,) if keyword else (), lang=lang)
            request = Request(brief=brief, seed=number)
            team = local_team(request, partial(choose, number))
            compose(replace(tune, lines=tune.lines[:LINES]), request, team)


@app.command()
def sheet(lines: Path, out: Path) -> None:
    """With no sign of how the writer ranked a place's lines."""
    parts = [(READING / "next-line.md").read_text("utf-8")]
    places = enumerate(read_records([lines], dict), 1)
    for theme, own in groupby(places, lambda numbered: numbered[1]["theme"]):
        parts.append(f"## Brief: {theme}\n")
        for number, place in own:
            before = " / ".join(place["before"]) or "(the song starts here)"
            parts += [f"### Place {number}", f"So far: {before}"]
            parts += [*(f"{letter}. {line['text']}" for letter, line in lettered(place)), ""]
    out.write_text("\n".join(parts), "utf-8")


@app.command()
def label(lines: Path, answers: Path, out: Path) -> None:
    """Give each line the reader's verdict."""
    said = {answer["place"]: answer for answer in read_records([answers], dict)}
    with lzma.open(out, "wt", encoding="utf-8") as rows:
        for number, place in enumerate(read_records([lines], dict), 1):
            for letter, line in lettered(place):
                verdicts = (name for name in ("broken", "keep") if letter in said[number][name])
                line["verdict"] = next(verdicts, "filler")
            print(json.dumps(place, ensure_ascii=False), file=rows)


def lettered(place: Record) -> list[tuple[str, Record]]:
    ordered = sorted(place["lines"], key=lambda line: line["text"])
    return list(zip(ascii_lowercase, ordered, strict=False))


if __name__ == "__main__":
    app()
