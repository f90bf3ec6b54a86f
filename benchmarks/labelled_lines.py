"""Lines for a blind reader to label, which train, calibrate and test the re-examiners.

python -m benchmarks.labelled_lines candidates LINES.jsonl --lang zh|en
python -m benchmarks.labelled_lines attempts calibration|test EXAMINER LINES.jsonl
python -m benchmarks.labelled_lines sheet LINES.jsonl SHEET.md
python -m benchmarks.labelled_lines label LINES.jsonl ANSWERS.jsonl LABELLED.jsonl.xz
python -m benchmarks.labelled_lines report LABELLED.jsonl.xz
"""

import json
import lzma
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Annotated

import typer
import yaml

from benchmarks.sheets import LINES, READING, share
from underlay import formats
from underlay.brief import Brief, split_list
from underlay.cli.display import show_figures
from underlay.models.catalogue import ENGLISH_EXAMINER
from underlay.request import Request
from underlay.research.corpora.lyrics import Record, read_records
from underlay.research.training.examiner import THRESHOLDS
from underlay.revising.examiner import Calibration, TrainedExaminer
from underlay.revising.reviser import methods_of
from underlay.revising.revision import Revision
from underlay.unilg.beat_construction import invent_tune
from underlay.writing.choosing import Choice, insist
from underlay.writing.compose import compose
from underlay.writing.plan.assignment import Assignment
from underlay.writing.team import local_team
from underlay.writing.writers.writer import Writer

BRIEFS = yaml.safe_load((READING / "briefs.yaml").read_text("utf-8"))
METRES = (
    "8.6.8.6.8.6.8.6", "7.7.7.7.7.7.7.7", "5.5.7.5.5.5.7.5", "10.10.10.10.8.8.8.8",
    "6.6.8.6.9.7.11.5",
)  # fmt: skip
CANDIDATES, LINES_SHOWN = 12, 3
BANDS = (0.0, 0.7, 0.85, 0.92, 0.96, 1.0)

app = typer.Typer(add_completion=False)


@app.command()
def candidates(out: Path, lang: Annotated[str, typer.Option()], songs: int = 50) -> None:
    """The writer's best few for each line, to train on."""

    def record(writer: Writer, task: Assignment) -> tuple[str, Record]:
        top = insist(writer, task)[:CANDIDATES]
        lines = [{"text": p.text, "score": p.score, "gap": top[0].score - p.score} for p in top]
        return top[0].text, {"lines": lines}

    write_songs(lang, "train", songs, record, out)


@app.command()
def attempts(
    split: str,
    name: str,
    out: Path,
    songs: int = 52,
    retry: Annotated[str | None, typer.Option(help="By default, as `write` does.")] = None,
    each: Annotated[bool, typer.Option(help="Try every method on a weak line.")] = False,
) -> None:
    """Each attempt at each line. For calibration, as far as the highest threshold would go."""
    examiner = TrainedExaminer.load(ENGLISH_EXAMINER.folder().with_name(name))
    if split == "calibration":
        examiner.calibration = Calibration(threshold=max(THRESHOLDS))

    def record(writer: Writer, task: Assignment) -> tuple[str, Record]:
        began = time.process_time()
        proposals = insist(writer, task)
        searched = time.process_time()
        revision = Revision(writer, task, examiner, proposals)
        made = {"first": revision.first[0]}
        seconds = {"search": searched - began, "first": time.process_time() - searched}
        for method in methods_of(retry and split_list(retry)):
            best = max(candidate.confidence for candidate in made.values())
            if (made["first"].confidence if each else best) <= examiner.threshold:
                began = time.process_time()
                made[method] = next(iter(revision.attempt(method)), made["first"])
                seconds[method] = time.process_time() - began
        lines = [{"text": c.value, "by": by, "confidence": c.confidence} for by, c in made.items()]
        place = {"lines": lines, "threshold": examiner.threshold, "seconds": seconds}
        return chosen(place)["text"], place

    write_songs("en" if name == "english" else "zh", split, songs, record, out)


def write_songs(
    lang: str,
    split: str,
    songs: int,
    record: Callable[[Writer, Assignment], tuple[str, Record]],
    out: Path,
) -> None:
    """Eight lines on a drawn tune or a metre. Half have keywords, and a quarter a hook."""
    themes, keywords, hooks = map(split_list, BRIEFS[lang][split].values())

    def choose(number: int, writer: Writer, task: Assignment) -> Choice:
        text, place = record(writer, task)
        place = {"song": number, "before": task.written[-LINES_SHOWN:], **place}
        print(json.dumps(place, ensure_ascii=False), file=rows, flush=True)
        return Choice(text)

    with out.open("w", encoding="utf-8") as rows:
        for number in range(songs):
            rng = Random(f"{split} {number}")
            seed = rng.randrange(10**6)
            is_metre = rng.random() < 0.3
            tune = formats.read(rng.choice(METRES)) if is_metre else invent_tune(lang, seed)
            words = tuple(rng.sample(keywords, rng.choice([0, 0, 0, 1, 2, 3])))
            hook = rng.choice(hooks) if rng.random() < 0.25 else ""
            brief = Brief(themes[number % len(themes)], words, hook, lang=lang)
            request = Request(brief=brief, seed=seed)
            team = local_team(request, partial(choose, number))
            compose(replace(tune, lines=tune.lines[:LINES]), request, team)


@app.command()
def sheet(lines: Path, out: Path) -> None:
    """The places in a random order, with no sign of which line came from which attempt."""
    parts = [(READING / "next-line.md").read_text("utf-8")]
    for number, (place, texts) in enumerate(shuffled([*read_records([lines], dict)]), 1):
        before = " / ".join(place["before"]) or "(the song starts here)"
        parts += [f"## Place {number}", f"So far: {before}"]
        parts += [*(f"{letter}. {text}" for letter, text in texts.items()), ""]
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text("\n".join(parts), "utf-8")


@app.command()
def label(lines: Path, answers: Path, out: Path) -> None:
    """Give each line the reader's fault, or null."""
    places = [*read_records([lines], dict)]
    bad = {answer["place"]: answer["bad"] for answer in read_records([answers], dict)}
    for number, (place, texts) in enumerate(shuffled(places), 1):
        faults = {texts[letter]: fault for letter, fault in bad[number].items()}
        for line in place["lines"]:
            line["fault"] = faults.get(line["text"])
    with lzma.open(out, "wt", encoding="utf-8") as rows:
        rows.writelines(f"{json.dumps(place, ensure_ascii=False)}\n" for place in places)


def shuffled(places: list[Record]) -> Iterator[tuple[Record, dict[str, str]]]:
    rng = Random(0)
    for place in rng.sample(places, len(places)):
        texts = sorted({line["text"] for line in place["lines"]})
        yield place, dict(zip(ascii_lowercase, rng.sample(texts, len(texts)), strict=False))


@app.command()
def report(
    labelled: Path,
    retry: Annotated[str | None, typer.Option(help="By default, as `write` does.")] = None,
) -> None:
    """What re-attempting gains and costs, with 95% intervals."""
    recorded = [*read_records([labelled], dict)]
    places = [replayed(place, methods_of(retry and split_list(retry))) for place in recorded]
    final = [chosen(place) for place in places]
    sure = [line for line, p in zip(final, places, strict=True) if is_sure(line, p)]
    spent = sum(sum(place["seconds"].values()) for place in places)
    rows = [
        ("bad at the first attempt", bad_share([place["lines"][0] for place in places])),
        ("bad in the end", bad_share(final)),
        ("accepted, at once or on a retry", share(len(sure), len(places))),
        ("bad among those", bad_share(sure)),
        (
            "CPU time, against no examining",
            f"{spent / sum(p['seconds']['search'] for p in places):.2f}",
        ),
    ]
    for low, high in pairwise(BANDS):
        if band := [line for line in final if low < line["confidence"] <= high]:
            rows.append((f"bad at a confidence of {low} to {high}", bad_share(band)))
    show_figures([f"{len(places)} lines", ""], rows)
    show_figures(
        ["method", "lines", "bad before", "bad after", "made sure", "seconds"], methods(recorded)
    )


def replayed(place: Record, cascade: Sequence[str]) -> Record:
    """Only the attempts that these methods would have made, each if all before it had failed."""
    made = {line["by"]: line for line in place["lines"]}
    kept = ["first"]
    for method in cascade:
        if not any(is_sure(made[by], place) for by in kept):
            kept.append(method)
    seconds = {by: place["seconds"][by] for by in ("search", *kept)}
    return {**place, "lines": [made[by] for by in kept], "seconds": seconds}


def methods(places: list[Record]) -> list[list[str]]:
    """Each method by itself, on the lines where it was tried."""
    rows = []
    for method in dict.fromkeys(line["by"] for place in places for line in place["lines"][1:]):
        tried = [
            {**place, "lines": [line for line in place["lines"] if line["by"] in ("first", method)]}
            for place in places
            if method in place["seconds"]
        ]
        before = sum(place["lines"][0]["fault"] is not None for place in tried)
        after = sum(chosen(place)["fault"] is not None for place in tried)
        sure = sum(is_sure(chosen(place), place) for place in tried)
        seconds = sum(place["seconds"][method] for place in tried) / len(tried)
        rows.append([method, *map(str, (len(tried), before, after, sure)), f"{seconds:.2f}"])
    return rows


def chosen(place: Record) -> Record:
    """The first line to clear the threshold, or else the nearest."""
    sure = (line for line in place["lines"] if is_sure(line, place))
    return next(sure, max(place["lines"], key=lambda line: line["confidence"]))


def is_sure(line: Record, place: Record) -> bool:
    return line["confidence"] > place["threshold"]


def bad_share(lines: list[Record]) -> str:
    return share(sum(line["fault"] is not None for line in lines), len(lines))


if __name__ == "__main__":
    app()
