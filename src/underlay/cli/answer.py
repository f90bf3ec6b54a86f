"""`underlay answer`."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from underlay.abstention.decision import Decision
from underlay.cli.device import Device
from underlay.cli.display import progress_bar
from underlay.cli.options import takes_group
from underlay.cli.processes import own_share, print_whole
from underlay.errors import InputError
from underlay.messages import Message
from underlay.qa.answerer import (
    ALPHA,
    AUXILIARY,
    ENCODER,
    PARAPHRASER,
    READER,
    TOP_N,
    Answerer,
    Method,
)
from underlay.qa.cache import Cache, default_path
from underlay.qa.questions import BadRow, Question, read_questions
from underlay.qa.spans import Span

commands = typer.Typer()


def _share(value: float | None) -> float | None:
    # Typer's own range lets "nan" through.
    if value is not None and not 0 <= value <= 1:
        raise typer.BadParameter(Message("cli.not_a_share", value=value))
    return value


Threshold = Annotated[float, typer.Option(callback=_share, help="The confidence to exceed.")]
Alpha = Annotated[
    float | None, typer.Option(callback=_share, help="The QA model's weight in REToP.")
]
Model = Annotated[str, typer.Option(metavar="NAME|DIR", help="An extractive QA model.")]
SecondReader = Annotated[str, typer.Option(metavar="NAME|DIR", help="Another, to try again with.")]
Paraphraser = Annotated[str, typer.Option(metavar="NAME|DIR", help="A model like Flan-T5.")]
AuxiliaryFolder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="An auxiliary model of your own.")
]
CacheFile = Annotated[
    str | None, typer.Option(metavar="FILE|none", help="Where finished work is kept, to resume.")
]


@dataclass(frozen=True)
class Models:
    """The options that say which models answer."""

    alpha: Alpha = None
    model: Model = READER
    auxiliary: AuxiliaryFolder = None
    second_reader: SecondReader = ENCODER
    paraphraser: Paraphraser = PARAPHRASER
    cache: CacheFile = None
    _device: Device = None

    @property
    def method(self) -> Method:
        """The best on the tuning split, unless an option of REToP's asks for that."""
        return "retop" if self.auxiliary or self.alpha is not None else "second-reader"

    @contextmanager
    def answerer(self) -> Iterator[Answerer]:
        with open_cache(self.cache) as kept:
            auxiliary = self.auxiliary or AUXILIARY
            alpha = ALPHA if self.alpha is None else self.alpha
            yield Answerer(self.model, auxiliary, self.paraphraser, alpha, kept, self.second_reader)


@commands.command()
@takes_group("models", Models)
def answer(
    file: Annotated[Path, typer.Argument(help="JSON Lines of id, context, question; or SQuAD.")],
    method: Annotated[Method | None, typer.Option(help="How to try again when unsure.")] = None,
    threshold: Threshold = 0.5,
    offer: Annotated[
        int, typer.Option(min=0, max=TOP_N, help="Choices to list where the first attempt failed.")
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a line.")] = False,
    *,
    models: Models,
) -> None:
    """Answer questions from their contexts, trying again or abstaining when unsure."""
    rows = read_questions(file)
    with own_share(rows) as share, models.answerer() as answerer, progress_bar() as bar:
        for row in bar.track(share, description="Answering"):
            if isinstance(row, BadRow):
                record = asdict(row)
            else:
                record = _record(
                    row, answerer.answer(row, method or models.method, threshold), offer
                )
            print_whole(json.dumps(record, ensure_ascii=False) if as_json else _plain(record))
    if bad := [row for row in rows if isinstance(row, BadRow)]:
        raise InputError(
            "questions.bad_rows",
            path=str(file),
            bad=len(bad),
            count=len(rows),
            line=bad[0].line,
            cause=bad[0].error,
        )


def open_cache(cache: str | None) -> "closing[Cache]":
    return closing(Cache(None if cache == "none" else Path(cache or default_path())))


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
