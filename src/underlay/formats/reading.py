"""Reading a tune, whatever its format."""

import os
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from underlay.errors import InputError
from underlay.formats import files, limits, registry
from underlay.formats.registry import Format
from underlay.formats.text import metre
from underlay.music import Choices, Score, Verse, to_song
from underlay.music.time.joining import apart, in_verses, joined, with_returning_chorus
from underlay.song import Song, Source


def read(
    tune: str | PathLike[str],
    *,
    track: int | None = None,
    channel: int | None = None,
    part: str | None = None,
    encoding: str | None = None,
    verse: Verse = 1,
    meter: str | None = None,
    pickup: float | None = None,
    bpm: float | None = None,
    all_notes: bool = False,
    melismas: bool = False,
    lines: Sequence[int] = (),
    split: Sequence[tuple[int, int]] = (),
    join: Sequence[int] = (),
    hold: Sequence[tuple[int, int]] = (),
    release: Sequence[tuple[int, int]] = (),
) -> Song:
    """Read a file, or a metre such as "8.6.8.6", as lines of slots.

    Args:
        tune: The path or the metre.
        track: The track that is sung, from 0.
        channel: The MIDI channel that is sung, from 0.
        part: The id or name of the part that is sung.
        encoding: The encoding of the words.
        verse: Which verse of the file's own words to follow, from 1, or "all".
        meter: A time signature, such as "3/4", in place of the file's.
        pickup: Quarter notes from the start of the file to the first downbeat.
        bpm: The tempo of a recording.
        all_notes: Keep the passages that have no words, as open slots.
        melismas: Hold some syllables over two or three notes, as English songs do.
        lines: The syllables in each line, repeating to the end of the tune.
        split: Each (line, syllable) after which a new line starts.
        join: Each line that runs on into the next.
        hold: Each (line, syllable) whose notes carry on the syllable before.
        release: Each (line, syllable) whose melisma gets a syllable a note.

    The last four count from 1, in the tune as it reads without them.

    Raises:
        InputError: The tune cannot be read, or a choice does not fit it.
    """
    choices = Choices(
        track=track,
        channel=channel,
        part=part,
        encoding=encoding,
        verse=verse,
        meter=meter,
        pickup=pickup,
        bpm=bpm,
        all_notes=all_notes,
        melismas=melismas,
        lines=lines,
        split=split,
        join=join,
        hold=hold,
        release=release,
    )
    path = Path(tune)
    if isinstance(tune, str) and metre.is_metre(tune) and not os.path.lexists(tune):
        _refuse_corrections(choices)
        return metre.parse(tune)
    with files.blaming(path):
        song = _read_file(path, choices)
        limits.check_count(len(song.lines), limits.MAX_LINES, "lines")
        notes = sum(len(slot.notes) or 1 for line in song.lines for slot in line.slots)
        limits.check_count(notes, limits.MAX_NOTES, "notes")
    return song


def for_verses(tune: Song, count: int) -> Song:
    """The tune laid out for so many verses, each with the ending that its file gives it."""
    return in_verses(with_endings(tune, count), count)


def with_endings(tune: Song, count: int) -> Song:
    """A tune that was read as one verse, with up to `count`, if they have endings of their own."""
    source, codes = tune.source, (getattr(remark, "code", "") for remark in tune.remarks)
    if count < 2 or not (source and source.content and "verse.read_with_ending" in codes):
        return tune
    format = next(format for format in registry.FORMATS if format.name == source.format)
    choices = Choices(track=source.track, part=source.part, encoding=source.encoding, verse="all")
    score = format.read(source.content, choices)
    assert isinstance(score, Score), "only a score has endings"
    later = [
        x for x in apart(to_song(score, source, choices)) if x.lines[0].verse > tune.lines[-1].verse
    ]
    remarks = tuple(x for x in tune.remarks if getattr(x, "code", "") != "verse.read_with_ending")
    return with_returning_chorus(joined([replace(tune, remarks=remarks), *later[: count - 1]]))


def _read_file(path: Path, choices: Choices) -> Song:
    for named in registry.for_suffix(path):
        if named.check_header and os.path.isfile(path):  # noqa: PTH113 - this never raises
            named.check_header(path)
    sizes = [format.max_bytes for format in registry.for_suffix(path)]
    data = files.load(path, max(sizes, default=limits.MAX_FILE_BYTES))
    format = registry.for_reading(path, data)
    limits.check_size(len(data), format.max_bytes)
    parsed = format.read(data, choices)
    source = _source(path, format, data)
    if isinstance(parsed, Score):
        _check_score(parsed)
        return to_song(parsed, source, choices)
    _refuse_corrections(choices)
    if format.name == "json":
        return parsed  # It names its own source.
    encoding = parsed.source.encoding if parsed.source else None
    return replace(parsed, source=replace(source, encoding=encoding))


def _refuse_corrections(choices: Choices) -> None:
    corrections = choices.lines, choices.split, choices.join, choices.hold, choices.release
    if choices.melismas or any(corrections):
        raise InputError("correction.own_lines")


def _source(path: Path, format: Format, data: bytes) -> Source:
    """The content is kept only where words can be patched into it."""
    name = os.fsencode(path.name).decode(errors="replace")  # Not every name is Unicode.
    return Source(name=name, format=format.name, content=data if format.patch else None)


def _check_score(score: Score) -> None:
    notes = score.notes
    limits.check_count(len(notes), limits.MAX_NOTES, "notes")
    end = max((note.end for note in notes), default=0)
    limits.check_count(end, limits.MAX_QUARTER_NOTES, "beats")
