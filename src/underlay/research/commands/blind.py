"""`underlay evaluate blind`: write to the briefs, make a sheet, and score what its readers say."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Literal

import typer

import underlay
from underlay.cli.display import progress_bar, show_figures
from underlay.cli.request import EndpointUrl, option
from underlay.errors import InputError
from underlay.request import Request
from underlay.research.corpora.lyrics import read_records
from underlay.research.evaluation.blind import scores
from underlay.research.evaluation.blind.briefs import Job, Split, load_jobs
from underlay.research.evaluation.blind.sheet import Entry, make_sheet

commands = typer.Typer(no_args_is_help=True, help="A blind read of lyrics to particular briefs.")
evaluate = typer.Typer()
evaluate.add_typer(commands, name="blind")

Data = Annotated[Path, typer.Argument(help="The folder that holds aligned/.")]
Which = Annotated[Split, typer.Option(help="Tune on dev, and report on test.")]


@commands.command()
def write(
    data: Data,
    out: Annotated[Path, typer.Argument(help="JSON Lines. A stopped run goes on where it was.")],
    split: Which = "dev",
    lang: Literal["zh", "en"] | None = None,
    real_tunes: Annotated[bool, typer.Option("--real-tunes", help="Leave out the metres.")] = False,
    model: Annotated[str | None, option("The writer to measure.", "NAME|DIR")] = None,
    endpoint: EndpointUrl = "none",
    threads: Annotated[int, typer.Option(min=1, help="Songs to ask an endpoint for at once.")] = 1,
) -> None:
    """Write a lyric to each brief."""
    done = _lyrics(out) if out.exists() else {}
    jobs = [
        job
        for job in load_jobs(data, split)
        if job.id not in done and lang in (None, job.brief.lang) and (job.human or not real_tunes)
    ]

    def row(job: Job) -> str:
        request = Request(brief=job.brief, model=model, endpoint=endpoint, seed=job.seed)
        lines = underlay.write(job.tune, request=request).lines
        texts, statuses = [line.text for line in lines], [line.status for line in lines]
        return json.dumps({"brief": job.id, "lines": texts, "status": statuses}, ensure_ascii=False)

    with (
        ThreadPoolExecutor(threads) as pool,
        out.open("a", encoding="utf-8") as rows,
        progress_bar() as bar,
    ):
        for text in bar.track(pool.map(row, jobs), len(jobs), description="Writing"):
            print(text, file=rows, flush=True)


@commands.command()
def tunes(data: Data, folder: Path, split: Which = "dev") -> None:
    """Save each brief's tune, and print the brief, for a writer outside Underlay."""
    folder.mkdir(parents=True, exist_ok=True)
    for job in load_jobs(data, split):
        job.tune.save(folder / f"{job.id}.json")
        print(f"{job.id}: {job.description}")


@commands.command()
def sheet(
    data: Data,
    folder: Path,
    sources: Annotated[list[Path], typer.Argument(help='Rows of {"brief", "lines"}.')],
    split: Which = "dev",
) -> None:
    """Shuffle the sources into FOLDER/sheet.md, which is all that a reader is given."""
    text, key = make_sheet(load_jobs(data, split), {path.stem: _lyrics(path) for path in sources})
    if not key:
        raise InputError("blind.other_split", split=split)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.md").write_text(text, "utf-8")
    rows = (json.dumps(entry._asdict(), ensure_ascii=False) for entry in key)
    (folder / "key.jsonl").write_text("".join(f"{row}\n" for row in rows), "utf-8")


@commands.command()
def score(data: Data, folder: Path) -> None:
    """Tally each reader's FOLDER/answers*.jsonl, with 95% intervals over songs."""
    key = list(read_records([folder / "key.jsonl"], lambda row: Entry(**row)))
    readers = {
        path.name: list(read_records([path], scores.Answer.model_validate))
        for path in sorted(folder.glob("answers*.jsonl"))
    }
    if not readers:
        raise InputError("blind.no_readers", folder=str(folder))
    jobs = [*load_jobs(data, "dev"), *load_jobs(data, "test")]
    show_figures(scores.HEADINGS, list(scores.score(jobs, key, readers)))


def _lyrics(path: Path) -> dict[str, list[str]]:
    return dict(read_records([path], lambda row: (row["brief"], row["lines"])))
