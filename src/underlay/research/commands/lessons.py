"""`underlay train lessons`: teach a trained writer, by example, to write to a brief."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from underlay.errors import InputError
from underlay.research.commands.training import (
    BUNDLED,
    Minutes,
    Out,
    Start,
    guard_lines,
    remark,
    run_training,
    show_skipped,
    starting_folder,
)
from underlay.research.corpora.lyrics import Lyric, read_lyrics, read_records
from underlay.song import Lang
from underlay.writing.examples import Example, corpus_path

_DEV_SHARE, _MOST_DEV_SONGS = 10, 60

train = typer.Typer()


@train.command()
def lessons(
    lang: Annotated[Lang, typer.Option(help="Whose writer is taught.")],
    out: Out,
    examples: Annotated[
        list[Path] | None,
        typer.Argument(help="Songs whose titles are their briefs; by default, the bundled ones."),
    ] = None,
    start: Start = BUNDLED,
    minutes: Minutes = 60,
    passes: Annotated[
        int, typer.Option(min=1, help="End sooner, after so many passes over the examples.")
    ] = 2,
    songs: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", help="Mandarin lyrics, of which the most telling are mixed in."
        ),
    ] = None,
) -> None:
    """Teach a writer by example to write to a whole brief and its plan.

    The first tenth of the examples, 60 at most, is held out to be judged on.
    """
    saved = starting_folder(start or BUNDLED, out)
    read = read_records(examples or [corpus_path(lang)], Example.of, show_skipped, lang)
    taught, dev = _held_out([example for example in read if example.lines])
    if lang == "en":
        from underlay.research.training.english_lessons import EnglishLessonsTask

        run_training(EnglishLessonsTask.of(saved, taught, dev), out, minutes, passes * len(taught))
    else:
        from underlay.research.training.mandarin_lessons import MandarinLessonsTask

        others = read_lyrics(songs, show_skipped) if songs else ()
        task = MandarinLessonsTask.of(saved, taught, dev, others, remark)
        run_training(task, out, minutes, passes * task.batches_a_pass)
    guard_lines([Lyric("", tuple(example.lines), ()) for example in taught], out)


def _held_out(examples: Sequence[Example]) -> tuple[Sequence[Example], Sequence[Example]]:
    if len(examples) < _DEV_SHARE:
        raise InputError("train.few_lyrics")
    count = min(len(examples) // _DEV_SHARE, _MOST_DEV_SONGS)
    return examples[count:], examples[:count]
