"""Words into the user's own ABC. Only the w: lines of the sung voice change."""

from collections.abc import Sequence

from underlay.errors import InputError
from underlay.formats.abc import lyrics
from underlay.formats.abc.lyrics import BLANK, HELD, Sung
from underlay.formats.abc.reader import choose_tune
from underlay.formats.abc.tunebook import read_tunes
from underlay.formats.abc.voices import Part, Passage, Voices
from underlay.formats.text.rows import TextFile
from underlay.music import ScoreNote, Syllable, is_unspaced
from underlay.music.words.text import without_verse_numbers
from underlay.song import Song

Words = dict[float, Sung]
"""By the onset of the note."""


def patch(song: Song, data: bytes) -> bytes:
    """Words that revise a verse replace that verse. New words replace every verse."""
    assert song.source, "a song that is patched knows its source"
    file = TextFile.load(data, song.source.encoding)
    tunes = read_tunes(file)
    name = song.source.part or ""
    part = Voices(tunes[choose_tune(tunes, song.source.track)]).parts.get(name)
    words = _words(song)
    if not words:
        return data
    if part is None or not words.keys() <= {round(c.onset, 6) for c in part.staff.chords}:
        raise InputError("abc.other_notes")
    verse = _revised_verse(part, words)
    changed = [verse is None or _differs(passage, verse, words) for passage in part.passages]
    if not any(changed):
        return data
    changes: dict[int, str | None] = {}
    for passage, is_changed in zip(part.passages, changed, strict=True):
        line = "w: " + lyrics.write(_new(passage, words))
        if not passage.verses:
            # Even a row without words needs its line, or the next line would start on its notes.
            if passage.next_voice:
                line = f"V:{name}\n{line}\nV:{passage.next_voice}"
            changes[passage.row] = f"{file.rows[passage.row]}\n{line}"
        elif is_changed:
            replaced = passage.verses if verse is None else [passage.rows(verse)]
            rows = [row.index for rows in replaced for row in rows]
            changes |= dict.fromkeys(rows) | {rows[0]: line}
    if not file.can_hold(changes):
        changes |= _declare_utf8(file)
    return file.dump(changes)


def _words(song: Song) -> Words:
    words: Words = {}
    for slot in (slot for line in song.lines for slot in line.slots):
        if slot.text:
            first, *held = [round(note.onset, 6) for note in slot.notes] or [-1.0]
            word_end = slot.word_end or is_unspaced(slot.text)
            words |= {first: Sung(Syllable(slot.text, word_end))} | dict.fromkeys(held, HELD)
    return words


def _new(passage: Passage, words: Words) -> list[Sung]:
    return [words.get(round(chord.onset, 6), BLANK) for chord in passage.chords]


def _revised_verse(part: Part, words: Words) -> int | None:
    """The verse that shares most syllables with the words, if it shares over half of them."""
    new = _spellings([entry for passage in part.passages for entry in _new(passage, words)])
    shared = [
        sum(
            bool(old) and old == now
            for old, now in zip(_spellings(part.sung(verse)), new, strict=True)
        )
        for verse in range(part.verses)
    ]
    most = max(shared, default=0)
    return shared.index(most) if 2 * most > sum(map(bool, new)) else None


def _differs(passage: Passage, verse: int, words: Words) -> bool:
    return _spellings(passage.sung(verse)) != _spellings(_new(passage, words))


def _spellings(sung: Sequence[Sung]) -> list[Syllable | None]:
    """The syllables as a Song holds them, without a verse's number."""
    notes = without_verse_numbers(ScoreNote(0, 0, syllable=entry.syllable) for entry in sung)
    return [note.syllable for note in notes]


def _declare_utf8(file: TextFile) -> dict[int, str | None]:
    marks = ("%%abc-charset", "I:abc-charset")
    declared = (
        (at, mark) for at, row in enumerate(file.rows) for mark in marks if mark in row[:13]
    )
    return {at: f"{mark} utf-8" for at, mark in declared}
