"""The functions that the commands mirror."""

import os
import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from threading import Event

from underlay import languages
from underlay.errors import BriefError
from underlay.formats import read
from underlay.revising.models import load_examiner
from underlay.revising.reviser import Reviser, methods_of
from underlay.song import Lang, Line, Song
from underlay.unilg.beat_construction import (
    BeatStrategy,
    LengthStrategy,
    construct_beats,
    invent_tune,
)
from underlay.writing import checking, polishing
from underlay.writing.brief import Brief, one_line, split_list
from underlay.writing.compose import compose
from underlay.writing.models import load_writer


def write(
    tune: Song | str | os.PathLike[str] | None = None,
    *,
    lang: Lang | None = None,
    theme: str | None = None,
    keywords: str | Iterable[str] = (),
    hook: str | None = None,
    rhyme: str | None = None,
    avoid: str | Iterable[str] = (),
    explicit: bool = False,
    traditional: bool | None = None,
    model: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    retry: str | Iterable[str] | None = None,
    line_lengths: LengthStrategy = "2-gram",
    rhythm: BeatStrategy = "sample",
    on_line: Callable[[int, Line], None] | None = None,
    stop: Event | None = None,
) -> Song:
    """Write lyrics with one syllable for each slot of a tune. Locked lines keep their words.

    Args:
        tune: A song, or anything that `read` takes. With none, a form and a rhythm are drawn.
        lang: By default the language of the given words, or else English.
        theme: What the song is about.
        keywords: Words or phrases that must be sung. A single string is parted at commas.
        hook: A phrase that must be sung, as a whole line if one has its length.
        rhyme: A scheme such as "abab", or "free". It repeats with new sounds.
        avoid: Words or phrases that must not be sung.
        explicit: Whether the writer may choose profanity.
        traditional: Whether Mandarin is in Traditional characters; by default, as the given words.
        model: A folder made by `underlay train`, or a Hugging Face causal language model.
        seed: The same seed gives the same song on one machine. One that is drawn for you is
            noted in the song's remarks.
        retry: How a weak line is tried again, in turn: some of "retop", "rewrite", "ensemble",
            "cbart" and "weave". With "none", lines are not examined and have no confidence.
        line_lengths: With no tune, "2-gram" for lengths as in real songs, or "random".
        rhythm: With no tune, "sample" for the beats of real lines, or "rule" or "random".
        on_line: Called with each line's index and the line, as soon as it is written.
        stop: Set this from another thread to end the work early.

    Raises:
        InputError: The tune cannot be read.
        BriefError: No lyric can meet the brief.
        ModelError: The model cannot be loaded.
        StoppedError: `stop` was set.
    """
    brief = _brief(theme, keywords, hook, rhyme, avoid, explicit)
    song = Song(lines=()) if tune is None else _song(tune)
    name = None if model is None else os.fspath(model)
    seed, remarks = _seed(seed)
    reviser = Reviser(methods_of(retry), load_examiner)
    if tune is None:
        code = languages.get(lang or brief.language(song)).code
        song = invent_tune(code, seed, lengths=line_lengths, beats=rhythm)
    song = compose(
        construct_beats(song, seed),
        brief,
        partial(load_writer, name),
        model=name,
        choose=reviser,
        seed=seed,
        lang=lang,
        traditional=traditional,
        on_line=on_line,
        stop=stop,
    )
    return _remarked(song, *reviser.remarks, *remarks)


def polish(
    draft: Song | str | os.PathLike[str],
    *,
    tune: Song | str | os.PathLike[str] | None = None,
    lang: Lang | None = None,
    theme: str | None = None,
    keywords: str | Iterable[str] = (),
    hook: str | None = None,
    rhyme: str | None = None,
    avoid: str | Iterable[str] = (),
    explicit: bool = False,
    traditional: bool | None = None,
    model: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    retry: str | Iterable[str] | None = None,
    on_line: Callable[[int, Line], None] | None = None,
    stop: Event | None = None,
) -> Song:
    """Fill the open slots of a draft, and mend the unlocked lines that do not fit their notes.

    Mending changes as few words as it can, and the line as it was is kept in the song's remarks.
    The other arguments, and the errors, are those of `write`.

    Args:
        draft: A song, or anything that `read` takes. In a text, `_` is an open syllable.
        tune: The notes to fit. By default, each line keeps its own slots.
    """
    brief = _brief(theme, keywords, hook, rhyme, avoid, explicit)
    name = None if model is None else os.fspath(model)
    seed, remarks = _seed(seed)
    reviser = Reviser(methods_of(retry), load_examiner)
    song = polishing.polish(
        _song(draft),
        None if tune is None else _song(tune),
        brief,
        partial(load_writer, name),
        model=name,
        choose=reviser,
        seed=seed,
        lang=lang,
        traditional=traditional,
        on_line=on_line,
        stop=stop,
    )
    return _remarked(song, *reviser.remarks, *remarks)


def check(
    lyrics: Song | str | os.PathLike[str],
    *,
    tune: Song | str | os.PathLike[str] | None = None,
    lang: Lang | None = None,
    rhyme: str | None = None,
    avoid: str | Iterable[str] = (),
) -> Song:
    """The lyrics with the `problems` and the `rhyme` of each line. No model is loaded.

    Args:
        lyrics: A song, or anything that `read` takes.
        tune: The notes to fit. By default, each line is held to its own slots.
        lang: By default the language of the lyrics.
        rhyme: A scheme such as "abab". By default, the lines' own labels, or else their sounds.
        avoid: Words or phrases that must not be sung.

    Raises:
        InputError: The lyrics or the tune cannot be read.
        BriefError: The rhyme scheme is not one.
    """
    notes = None if tune is None else _song(tune)
    return checking.check(_song(lyrics), notes, lang=lang, rhyme=rhyme, avoid=split_list(avoid))


def _song(given: Song | str | os.PathLike[str]) -> Song:
    return given if isinstance(given, Song) else read(given)


def _remarked(song: Song, *remarks: str) -> Song:
    """A song that is written to again may have some of the remarks already."""
    return replace(song, remarks=tuple(dict.fromkeys((*song.remarks, *remarks))))


def _brief(
    theme: str | None,
    keywords: str | Iterable[str],
    hook: str | None,
    rhyme: str | None,
    avoid: str | Iterable[str],
    explicit: bool,
) -> Brief:
    return Brief(
        one_line(theme), split_list(keywords), one_line(hook), rhyme, split_list(avoid), explicit
    )


def _seed(given: int | None) -> tuple[int, tuple[str, ...]]:
    """The seed, and a remark that names it if it had to be drawn."""
    if given is None:
        drawn = secrets.randbelow(1_000_000)
        return drawn, (f"Written with seed {drawn}.",)
    if given < 0:
        raise BriefError(f"The seed {given} is negative; give a whole number from 0 up.")
    return given, ()
