"""The commands of Post-Abstention."""

import json
from contextlib import closing
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from underlay.abstention import Decision
from underlay.cli.device import Device
from underlay.cli.display import progress_bar, show_figures, show_remarks
from underlay.cli.processes import own_share, print_whole
from underlay.cli.training import Minutes, Out, Start, run_training, starting_folder
from underlay.errors import InputError, UnderlayError
from underlay.formats.files import blaming, check_writable, replace_atomically
from underlay.qa.answerer import (
    ALPHA,
    AUXILIARY,
    ENCODER,
    PARAPHRASER,
    READER,
    STAGES,
    TOP_N,
    Answerer,
    Method,
)
from underlay.qa.cache import Cache, default_path
from underlay.qa.questions import BadRow, Question, read_questions
from underlay.qa.samples import Split, shuffled
from underlay.qa.spans import Span

commands = typer.Typer()
train = typer.Typer()
evaluate = typer.Typer()

_PLOT_KINDS = (".png", ".svg", ".pdf")


def _share(value: float) -> float:
    # Typer's own range lets "nan" through.
    if not 0 <= value <= 1:
        raise typer.BadParameter(f"{value} is not from 0 to 1.")
    return value


Threshold = Annotated[float, typer.Option(callback=_share, help="The confidence to exceed.")]
Alpha = Annotated[float, typer.Option(callback=_share, help="The QA model's weight in REToP.")]
Model = Annotated[str, typer.Option(metavar="NAME|DIR", help="An extractive QA model.")]
Paraphraser = Annotated[str, typer.Option(metavar="NAME|DIR", help="A model like Flan-T5.")]
AuxiliaryFolder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="An auxiliary model of your own.")
]
CacheFile = Annotated[
    str | None, typer.Option(metavar="FILE|none", help="Where finished work is kept, to resume.")
]


@commands.command()
def answer(
    file: Annotated[Path, typer.Argument(help="JSON Lines of id, context, question; or SQuAD.")],
    method: Annotated[Method, typer.Option(help="How to try again when unsure.")] = "retop",
    threshold: Threshold = 0.5,
    offer: Annotated[
        int, typer.Option(min=0, max=TOP_N, help="Choices to list where the first attempt failed.")
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a line.")] = False,
    alpha: Alpha = ALPHA,
    model: Model = READER,
    auxiliary: AuxiliaryFolder = None,
    paraphraser: Paraphraser = PARAPHRASER,
    cache: CacheFile = None,
    _device: Device = None,
) -> None:
    """Answer questions from their contexts, trying again or abstaining when unsure."""
    rows = read_questions(file)
    with own_share(rows) as share, _open(cache) as kept, progress_bar() as bar:
        answerer = Answerer(model, auxiliary or AUXILIARY, paraphraser, alpha, kept)
        for row in bar.track(share, description="Answering"):
            if isinstance(row, BadRow):
                record = asdict(row)
            else:
                record = _record(row, answerer.answer(row, method, threshold), offer)
            print_whole(json.dumps(record, ensure_ascii=False) if as_json else _plain(record))
    if bad := [row for row in rows if isinstance(row, BadRow)]:
        raise InputError(
            f"{file}: {len(bad)} of {len(rows)} rows could not be read. "
            f"The first is line {bad[0].line}: {bad[0].error}"
        )


@train.command()
def auxiliary(
    questions: Annotated[list[Path], typer.Argument(help="Questions with answers to learn from.")],
    dev: Annotated[Path, typer.Option(metavar="FILE", help="Its tuning split picks the best.")],
    out: Out,
    minutes: Minutes = 120,
    start: Start = None,
    encoder: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="The QA model under a new run's head.")
    ] = ENCODER,
    model: Model = READER,
    cache: CacheFile = None,
) -> None:
    """Train REToP's auxiliary model on the QA model's own top answers."""
    from underlay.qa.auxiliary import Auxiliary
    from underlay.research.training.qa_auxiliary import AuxiliaryTask

    known, held_out = [each for file in questions for each in _known(file)], _known(dev)
    if start is None:
        network = Auxiliary(encoder)
    else:
        network = Auxiliary.load(starting_folder(start, out) or AUXILIARY)
    with _open(cache) as kept:
        task = AuxiliaryTask(network, Answerer(model, cache=kept), known, held_out)
        run_training(task, out, minutes)


@evaluate.command()
def abstention(
    files: Annotated[list[Path], typer.Argument(help="Questions with answers; in domain first.")],
    method: Annotated[
        list[str] | None, typer.Option(metavar="|".join(STAGES), help="Repeat it to compare.")
    ] = None,
    sample: Annotated[int, typer.Option(min=2, help="The most questions from a file.")] = 600,
    split: Annotated[Split, typer.Option(help="A fifth of the contexts are for tuning.")] = "test",
    seed: int = 0,
    threshold: Threshold = 0.5,
    offer: Annotated[int, typer.Option(min=1, max=TOP_N, help="Choices shown to a person.")] = 2,
    risk: Annotated[float, typer.Option(min=0.01, max=0.99, help="The risk to guarantee.")] = 0.2,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Risk by coverage.")] = None,
    alpha: Alpha = ALPHA,
    model: Model = READER,
    auxiliary: AuxiliaryFolder = None,
    paraphraser: Paraphraser = PARAPHRASER,
    cache: CacheFile = None,
    _device: Device = None,
) -> None:
    """The Post-Abstention paper's Tables 1 to 3 and its analyses, by default for REToP."""
    from underlay.research.evaluation.abstention import Experiment
    from underlay.research.evaluation.abstention_tables import Report

    if unknown := set(method or ()) - set(STAGES):
        raise InputError(f"There is no method {min(unknown)}; choose from {', '.join(STAGES)}.")
    methods = [name for name in get_args(Method) if name in (method or ["retop"]) and STAGES[name]]
    stages = list(dict.fromkeys(stage for name in methods for stage in STAGES[name]))
    if plot:
        _check_plot(plot)
    samples = {file: shuffled(_known(file), split, seed)[:sample] for file in files}
    if short := [file for file, questions in samples.items() if len(questions) < 2]:
        raise InputError(f"{short[0]} has under two questions to use; add more, or --split all.")
    with _open(cache) as kept, progress_bar() as bar:
        answerer = Answerer(model, auxiliary or AUXILIARY, paraphraser, alpha, kept)
        sets = []
        for file, questions in samples.items():
            name = file.name.removesuffix(".gz").removesuffix(".jsonl").removesuffix(".json")
            tracked = bar.track(questions, description=name)
            sets.append(Experiment.run(name, tracked, answerer, stages))
    report = Report(sets, methods, threshold, offer, risk)
    print(f"QA model {model}, alpha {alpha}, split {split}, seed {seed}")
    for table in report.tables():
        print(f"\n{table.title}")
        show_figures(table.headings, table.rows)
    if plot:
        with blaming(plot):
            replace_atomically(plot, report.plot(plot.suffix[1:]))


def _open(cache: str | None) -> "closing[Cache]":
    return closing(Cache(None if cache == "none" else Path(cache or default_path())))


def _known(file: Path) -> list[Question]:
    """The questions that have answers. The rest are named and left out."""
    rows = read_questions(file)
    show_remarks([f"{file}, line {r.line}: {r.error}" for r in rows if isinstance(r, BadRow)])
    known = [row for row in rows if isinstance(row, Question) and row.answers]
    if not known:
        raise InputError(f'No question in {file} has "answers"; list the right ones in each row.')
    if len(known) < len(rows):
        show_remarks([f"{file}: left out {len(rows) - len(known)} rows, bad or with no answers."])
    return known


def _check_plot(plot: Path) -> None:
    if not find_spec("matplotlib"):
        raise UnderlayError("A plot needs Matplotlib; install Underlay with its evaluate extra.")
    with blaming(plot):
        if plot.suffix not in _PLOT_KINDS:
            raise InputError(f"A plot cannot be saved so. Use {', '.join(_PLOT_KINDS)}.")
        check_writable(plot)


def _record(question: Question, decision: Decision[Span], offer: int) -> dict[str, Any]:
    first, second = (
        {"text": attempt[0].value.text, "confidence": attempt[0].confidence} if attempt else None
        for attempt in (decision.first, decision.second)
    )
    return {
        "id": question.id,
        "answer": decision.answer.value.text if decision.answer else None,
        "status": decision.status,
        "first": first,
        "second": second,
        "choices": [choice.value.text for choice in decision.choices(offer)],
    }


def _plain(record: dict[str, Any]) -> str:
    if "error" in record:
        return f"line {record['line']}\terror\t{record['error']}"
    last = record["second"] or record["first"] or {"confidence": 0}
    cells = [str(record["id"]), record["status"], f"{last['confidence']:.2f}"]
    cells += [record["answer"] or "-", *record["choices"]]
    return "\t".join(" ".join(cell.split()) for cell in cells)
