"""Syllables as MIDI events, in the two conventions that `lyrics` reads."""

from collections.abc import Iterator, Sequence

from underlay.formats.midi import smf
from underlay.music import ScoreNote, Syllable, is_unspaced

# A player would take these for line marks or headers, and MIDI has no way to escape them.
_LOOK_ALIKES = str.maketrans("/\\<>^@%{[]", "∕∖‹›ˆ﹫﹪﹛()")


def lyric_events(
    notes: Sequence[ScoreNote], resolution: float, hold_mark: bytes | None = None
) -> Iterator[smf.Event]:
    last_tick = None
    for note in notes:
        tick, syllable = round(note.onset * resolution), note.syllable
        if syllable:
            if syllable.starts_line and last_tick is not None:
                # A tick early, so that no importer takes the mark for the note's word.
                for mark in (b"\r", b"\n")[: 1 + syllable.starts_stanza]:
                    yield smf.Event.of_meta(max(tick - 1, last_tick), smf.LYRIC, mark)
            space = b" " * (syllable.word_end and not is_unspaced(syllable.text))
            yield smf.Event.of_meta(tick, smf.LYRIC, _encode(syllable) + space)
            last_tick = tick
        elif note.held and hold_mark:
            yield smf.Event.of_meta(tick, smf.LYRIC, hold_mark)


def karaoke_events(notes: Sequence[ScoreNote], resolution: float) -> Iterator[smf.Event]:
    mark = b""
    for note in notes:
        if syllable := note.syllable:
            if syllable.starts_line:
                mark = b"\\" if syllable.starts_stanza else b"/"
            text = mark + _encode(syllable)
            yield smf.Event.of_meta(round(note.onset * resolution), smf.TEXT, text)
            mark = b" " * (syllable.word_end and not is_unspaced(syllable.text))


def karaoke_header(title: str | None) -> list[smf.Event]:
    headers = ["@KMIDI KARAOKE FILE", *([f"@T{title}"] if title else [])]
    return [smf.Event.of_meta(0, smf.TEXT, text.encode(errors="replace")) for text in headers]


def _encode(syllable: Syllable) -> bytes:
    return " ".join(syllable.text.translate(_LOOK_ALIKES).split()).encode(errors="replace")
