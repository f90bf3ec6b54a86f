"""The functions that the commands mirror."""

import os
import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from underlay.formats import read
from underlay.song import Lang, Line, Song
from underlay.writing.brief import Brief, one_line, split_list
from underlay.writing.compose import compose
from underlay.writing.models import load_writer


def write(
    tune: Song | str | os.PathLike[str],
    *,
    lang: Lang | None = None,
    theme: str | None = None,
    keywords: str | Iterable[str] = (),
    hook: str | None = None,
    rhyme: str | None = None,
    avoid: str | Iterable[str] = (),
    traditional: bool | None = None,
    model: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    on_line: Callable[[int, Line], None] | None = None,
) -> Song:
    """Write lyrics with one syllable for each slot of a tune. Locked lines keep their words.

    Args:
        tune: A song, or anything that `read` takes.
        lang: By default the language of the given words, or else English.
        theme: What the song is about.
        keywords: Words or phrases that must be sung. A single string is parted at commas.
        hook: A phrase that must be sung, as a whole line if one has its length.
        rhyme: A scheme such as "abab", or "free". It repeats with new sounds.
        avoid: Words or phrases that must not be sung.
        traditional: Whether Mandarin is in Traditional characters; by default, as the given words.
        model: A folder made by `underlay train`, or a Hugging Face causal language model.
        seed: The same seed gives the same song on one machine. One that is drawn for you is
            noted in the song's remarks.
        on_line: Called with each line's index and the line, as soon as it is written.

    Raises:
        InputError: The tune cannot be read.
        BriefError: No lyric can meet the brief.
        ModelError: The model cannot be loaded.
    """
    song = tune if isinstance(tune, Song) else read(tune)
    if seed is None:
        seed = secrets.randbelow(1_000_000)
        song = replace(song, remarks=(*song.remarks, f"Written with seed {seed}."))
    return compose(
        song,
        Brief(one_line(theme), split_list(keywords), one_line(hook), rhyme, split_list(avoid)),
        partial(load_writer, None if model is None else os.fspath(model)),
        seed=seed,
        lang=lang,
        traditional=traditional,
        on_line=on_line,
    )
