"""Training and measuring Post-Abstention on questions."""

from pathlib import Path
from typing import Annotated, get_args

import typer

from underlay.cli.answer import CacheFile, Model, Models, Threshold, open_cache
from underlay.cli.display import progress_bar, show_figures, show_remarks
from underlay.cli.options import takes_group
from underlay.errors import InputError
from underlay.formats.files import blaming, check_writable, replace_atomically
from underlay.messages import Message
from underlay.qa.answerer import (
    AUXILIARY,
    ENCODER,
    READER,
    STAGES,
    TOP_N,
    Answerer,
    Method,
)
from underlay.qa.questions import BadRow, Question, read_questions
from underlay.research.commands.training import Minutes, Out, Start, run_training, starting_folder
from underlay.research.corpora.questions import Split, shuffled
from underlay.research.extras import require

train = typer.Typer()
evaluate = typer.Typer()


_PLOT_KINDS = (".png", ".svg", ".pdf")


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
    classifier: Annotated[
        str | None,
        typer.Option(metavar="NAME|DIR", help="Tune this plain encoder instead, as in the paper."),
    ] = None,
    model: Model = READER,
    cache: CacheFile = None,
) -> None:
    """Train REToP's auxiliary model on the QA model's own top answers."""
    if start and classifier:
        raise InputError("train.classifier_and_start")
    from underlay.qa.auxiliary import Auxiliary, load_auxiliary
    from underlay.qa.classifier import Classifier
    from underlay.qa.scorer import Scorer
    from underlay.research.training.qa_auxiliary import AuxiliaryTask

    known, held_out = [each for file in questions for each in _known(file)], _known(dev)
    network: Scorer
    if start is None:
        network = Classifier(classifier) if classifier else Auxiliary(encoder)
    else:
        network = load_auxiliary(starting_folder(start, out) or AUXILIARY)
    with open_cache(cache) as kept:
        task = AuxiliaryTask(network, Answerer(model, cache=kept), known, held_out)
        run_training(task, out, minutes)


@evaluate.command()
@takes_group("models", Models)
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
    *,
    models: Models,
) -> None:
    """The Post-Abstention paper's Tables 1 to 3 and its analyses, by default for REToP."""
    from underlay.research.evaluation.abstention import Experiment
    from underlay.research.evaluation.abstention_tables import Report

    if unknown := set(method or ()) - set(STAGES):
        raise InputError("evaluate.no_method", method=min(unknown), methods=", ".join(STAGES))
    methods = [name for name in get_args(Method) if name in (method or ["retop"]) and STAGES[name]]
    stages = list(dict.fromkeys(stage for name in methods for stage in STAGES[name]))
    if plot:
        _check_plot(plot)
    samples = {file: shuffled(_known(file), split, seed)[:sample] for file in files}
    if short := [file for file, questions in samples.items() if len(questions) < 2]:
        raise InputError("evaluate.few_questions", path=str(short[0]))
    with models.answerer() as answerer, progress_bar() as bar:
        sets = []
        for file, questions in samples.items():
            name = file.name.removesuffix(".gz").removesuffix(".jsonl").removesuffix(".json")
            tracked = bar.track(questions, description=name)
            sets.append(Experiment.run(name, tracked, answerer, stages))
    report = Report(sets, methods, threshold, offer, risk)
    print(f"QA model {models.model}, alpha {answerer.alpha}, split {split}, seed {seed}")
    for table in report.tables():
        print(f"\n{table.title}")
        show_figures(table.headings, table.rows)
    if plot:
        with blaming(plot):
            replace_atomically(plot, report.plot(plot.suffix[1:]))


def _known(file: Path) -> list[Question]:
    """The questions that have answers. The rest are named and left out."""
    rows = read_questions(file)
    show_remarks(
        [
            Message("corpus.bad_question", path=str(file), line=row.line, cause=row.error)
            for row in rows
            if isinstance(row, BadRow)
        ]
    )
    known = [row for row in rows if isinstance(row, Question) and row.answers]
    if not known:
        raise InputError("corpus.no_answers", path=str(file))
    if len(known) < len(rows):
        show_remarks([Message("corpus.left_out", path=str(file), count=len(rows) - len(known))])
    return known


def _check_plot(plot: Path) -> None:
    require("matplotlib")
    with blaming(plot):
        if plot.suffix not in _PLOT_KINDS:
            raise InputError("evaluate.plot_kind", kinds=", ".join(_PLOT_KINDS))
        check_writable(plot)
