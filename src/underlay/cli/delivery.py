"""Handing a song over, so that no failure of a file or a terminal loses it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from underlay import formats
from underlay.cli.display import show_remarks, show_song
from underlay.errors import Interrupted, UnderlayError
from underlay.messages import Message
from underlay.song import Song


def deliver(song: Song, output: Path | None, json: bool, *, counted: bool = False) -> None:
    """The song is saved first, and printed even if that fails."""
    saved = []
    try:
        if output:
            song.save(output)
            saved.append(Message("cli.saved", path=str(output)))
    finally:
        show_remarks(song.remarks)
        if json:
            print(formats.to_json(song), flush=True)
        else:
            show_song(song, counted=counted)
        show_remarks(saved)


@contextmanager
def keeping_unfinished(output: Path | None, json: bool) -> Iterator[None]:
    """After Ctrl-C or an error, the lines so far are delivered, but replace no file."""
    try:
        yield
    except (UnderlayError, Interrupted) as ending:
        if ending.unfinished:
            deliver(ending.unfinished, output and _unused(output), json)
        raise


def _unused(path: Path) -> Path:
    if not os.path.lexists(path):
        return path
    names = (path.with_stem(f"{path.stem}.unfinished-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
