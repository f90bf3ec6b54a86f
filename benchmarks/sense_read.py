"""Whether `polish` keeps the sense of meaning lines, and of lines that it shortens or lengthens.

python -m benchmarks.sense_read write OUT.jsonl [--endpoint URL --model NAME]
python -m benchmarks.sense_read sheet FOLDER OUT.jsonl...
python -m benchmarks.sense_read score FOLDER

Each reader is given FOLDER/sheet.md alone, and answers in FOLDER/answers-N.jsonl.
"""

from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import typer
import yaml

import underlay
from benchmarks.sheets import READING, save
from underlay import Line, Slot, Song
from underlay.cli.display import show_figures
from underlay.research.corpora.lyrics import Record, read_records

ITEMS = yaml.safe_load((READING / "senses.yaml").read_text("utf-8"))
VERDICTS = ("kept", "changed", "reversed", "left")
LINES_A_DRAFT = 5

app = typer.Typer(add_completion=False)


@app.command()
def write(out: Path, endpoint: str = "none", model: str | None = None, threads: int = 1) -> None:
    """The items go in as drafts of a few lines, with no rhyme."""

    def polished(kind: str, lang: str, items: list[tuple[str, int]]) -> list[Record]:
        lines = (
            Line(say=text, slots=(Slot(),) * count)
            if kind == "meaning"
            else Line(text=text, slots=(Slot(),) * count)
            for text, count in items
        )
        song = underlay.polish(
            Song(lines=tuple(lines)),
            lang=lang,
            rhyme="free",
            seed=0,
            endpoint=endpoint,
            model=model,
        )
        return [
            {"kind": kind, "given": text, "sung": line.text if fits(line) else None}
            for (text, _), line in zip(items, song.lines, strict=True)
        ]

    drafts = [
        (kind, lang, items[at : at + LINES_A_DRAFT])
        for kind, by_lang in ITEMS.items()
        for lang, items in by_lang.items()
        for at in range(0, len(items), LINES_A_DRAFT)
    ]
    with ThreadPoolExecutor(threads) as pool:
        save(out, (row for rows in pool.map(polished, *zip(*drafts, strict=True)) for row in rows))


@app.command()
def sheet(folder: Path, sources: list[Path]) -> None:
    rows = [{**row, "source": path.stem} for path in sources for row in read_records([path], dict)]
    Random(0).shuffle(rows)
    pairs = (f"{n}. {r['given']}  →  {r['sung']}" for n, r in enumerate(rows, 1) if r["sung"])
    folder.mkdir(parents=True, exist_ok=True)
    rubric = (READING / "senses.md").read_text("utf-8")
    (folder / "sheet.md").write_text("\n".join([rubric, *pairs, ""]), "utf-8")
    save(folder / "key.jsonl", rows)


@app.command()
def score(folder: Path) -> None:
    """Each line has the harshest of its readers' verdicts."""
    verdicts = defaultdict(list)
    for answer in read_records(sorted(folder.glob("answers*.jsonl")), dict):
        verdicts[answer["pair"]].append(answer["sense"])
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number, row in enumerate(read_records([folder / "key.jsonl"], dict), 1):
        verdict = max(verdicts[number], key=VERDICTS.index) if row["sung"] else "left"
        counts[f"{row['source']}, {row['kind']}"][verdict] += 1
    rows = [(name, *(str(own[v]) for v in VERDICTS)) for name, own in sorted(counts.items())]
    show_figures(["", *VERDICTS], rows)


def fits(line: Line) -> bool:
    return bool(line.text) and not any(problem.hard for problem in line.problems)


if __name__ == "__main__":
    app()
