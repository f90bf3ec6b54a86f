"""UltraStar: a karaoke song as #HEADERS, then a row for each note with its syllable."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from underlay.errors import InputError
from underlay.formats.limits import MAX_NOTES, check_count
from underlay.formats.text.rows import TextFile, head, one_row
from underlay.languages import OPEN_SYLLABLE
from underlay.music import Choices, Score, ScoreNote, Syllable, Voice, verses_of
from underlay.music.words.text import is_unspaced
from underlay.song import Line, Song

_HEADER = re.compile(r"\s*#([^:]*):(.*)")
_NOTE = re.compile(
    r"(\s*([^\s\d#-])\s*(-?\d{1,7})\s+(\d{1,7})\s+(-?\d{1,3}))(?:[ \t](.*))?", re.ASCII
)
_PHRASE_END = re.compile(r"-(?:\s*(-?\d{1,7}))?(?:\s+(-?\d{1,7}))?", re.ASCII)
_VOICE_CHANGE = re.compile(r"P ?([1-9])")
_ENCODING = re.compile(r"(?im)^\s*#ENCODING\s*:\s*([\w-]+)")
_TITLE = re.compile(r"(?i)\s*#\s*TITLE\s*:")
_HELD = "~"
_UNPITCHED = "FRG"  # freestyle, rap and golden rap
_BEATS_PER_QUARTER = 4
_MIDDLE_C = 60
_FEWEST_NOTES = 4
_BAR = 4


@dataclass(frozen=True, slots=True)
class _Note:
    row: int
    numbers: str
    """The row up to its text."""
    onset: float
    duration: float
    pitch: int | None
    text: str
    starts_phrase: bool

    @property
    def letters(self) -> str:
        return self.text.replace(_HELD, "").strip().strip("-")

    @property
    def held(self) -> bool:
        return self.text.lstrip().startswith(_HELD) or not self.letters


def recognise(data: bytes) -> bool:
    start = head(data)
    has_tempo = re.search(r"(?im)^ *# *BPM *:", start)
    return bool(re.match(r"\s*#", start) and (has_tempo or re.search(r"(?m)^: \d+ \d+ ", start)))


def read(data: bytes, choices: Choices) -> Score:
    file = TextFile.load(data, choices.encoding, _ENCODING)
    headers = _headers(file)
    tempo = _number(headers, "BPM")
    if tempo <= 0:
        raise InputError("ultrastar.no_tempo")
    if re.match(r"[2-9]", headers.get("VERSION", "")):
        tempo /= _BEATS_PER_QUARTER  # Since version 2, #BPM counts the beats of the notes' rows.
    gap = _number(headers, "GAP") / 1000
    voices = _voices(file)
    # A Song has no time before 0, so notes ahead of the #GAP push all the others later.
    shift = _shift(voices)
    return Score(
        voices=tuple(
            Voice(
                notes=tuple(
                    replace(note, onset=note.onset + shift, seconds=_seconds(note, gap, tempo))
                    for note in _score_notes(notes)
                ),
                name=headers.get(f"P{voice}") or headers.get(f"DUETSINGERP{voice}", ""),
                track=voice - 1,
                part=f"P{voice}",
            )
            for voice, notes in voices.items()
        ),
        barred=False,
        lined=True,
        title=headers.get("TITLE") or None,
        tempo=tempo,
        encoding=file.encoding,
    )


def patch(song: Song, data: bytes) -> bytes:
    assert song.source, "a song that is patched knows its source"
    if len(verses_of(song)) > 1:
        raise InputError("ultrastar.verses")
    file = TextFile.load_again(data, song.source)
    voices = _voices(file)
    notes, shift = voices.get((song.source.track or 0) + 1, []), _shift(voices)
    at_onset = {note.onset + shift: note for note in reversed(notes)}
    before = {note.onset + shift: note.syllable for note in _score_notes(notes) if note.syllable}
    changes: dict[int, str | None] = {}
    for line in song.lines:
        if not _is_unchanged(line, before):
            changes |= {note.row: f"{note.numbers} {text}" for note, text in _texts(line, at_onset)}
    if (title := one_row(song.title or "")) and title != one_row(_headers(file).get("TITLE", "")):
        at = next((at for at, row in enumerate(file.rows) if _TITLE.match(row)), None)
        changes |= {0: f"{file.rows[0]}\n#TITLE:{title}"} if at is None else {at: f"#TITLE:{title}"}
    if not file.can_hold(changes):
        declared = (at for at, row in enumerate(file.rows) if row.upper().startswith("#ENCODING"))
        changes |= dict.fromkeys(declared, "#ENCODING:UTF8")
    return file.dump(changes)


def _is_unchanged(line: Line, before: dict[float, Syllable]) -> bool:
    for slot in line.slots:
        old = [before[note.onset] for note in slot.notes if note.onset in before]
        if [(each.text, each.word_end) for each in old] != [(slot.text, slot.word_end)]:
            return False
    return True


def _texts(line: Line, at_onset: dict[float, _Note]) -> Iterator[tuple[_Note, str]]:
    """The new text of each note of a line. A space before it starts a word."""
    previous, word_ended = "", True
    for slot in line.slots:
        onsets = [note.onset for note in slot.notes] or [slot.onset or 0.0]
        notes = [at_onset[onset] for onset in onsets if onset in at_onset]
        if not notes:
            raise InputError("ultrastar.no_note", syllable=slot.text or OPEN_SYLLABLE)
        text = one_row(slot.text or "", _HELD) or OPEN_SYLLABLE
        touches = notes[0].starts_phrase or (is_unspaced(previous) and is_unspaced(text))
        yield notes[0], f" {text}" if word_ended and not touches else text
        yield from ((note, _HELD) for note in notes[1:])
        previous, word_ended = text, slot.word_end


def _headers(file: TextFile) -> dict[str, str]:
    matches = filter(None, map(_HEADER.fullmatch, file.rows))
    return {match[1].strip().upper(): match[2].strip() for match in matches}


def _number(headers: dict[str, str], key: str) -> float:
    value = headers.get(key) or "0"
    if not re.fullmatch(r"-?\d{1,9}(?:[.,]\d{0,20})?", value):
        raise InputError("ultrastar.not_a_number", key=key, value=value[:20])
    return float(value.replace(",", "."))


def _voices(file: TextFile) -> dict[int, list[_Note]]:
    """The notes of each singer, in order of time."""
    relative = _headers(file).get("RELATIVE", "").lower() == "yes"
    notes: dict[int, list[_Note]] = defaultdict(list)
    origins: dict[int, int] = defaultdict(int)
    voice, starts_phrase = 1, True
    for at, row in enumerate(file.rows):
        bare = row.strip(" \t\0\x1a")
        if bare == "E":
            break
        if phrase_end := _PHRASE_END.fullmatch(bare):
            origins[voice] += int(phrase_end[2] or phrase_end[1] or 0) if relative else 0
            starts_phrase = True
        elif change := _VOICE_CHANGE.fullmatch(bare):
            voice, starts_phrase = int(change[1]), True
        elif note := _NOTE.fullmatch(row):
            notes[voice].append(_note(at, note, origins[voice], starts_phrase))
            check_count(len(notes[voice]), MAX_NOTES, "notes")
            starts_phrase = False
        elif bare and not bare.startswith(("#", "B ")):  # B is an obsolete change of tempo.
            raise InputError("ultrastar.not_a_note", line=at + 1)
    singers = _as_duet(notes, has_third="P3" in _headers(file))
    return {voice: _tidy(singers[voice]) for voice in sorted(singers)}


def _as_duet(notes: dict[int, list[_Note]], *, has_third: bool) -> dict[int, list[_Note]]:
    """In older duets P3 means both singers, or the second just starts again from the top."""
    if set(notes) == {1}:
        own = notes[1]
        for at in range(_FEWEST_NOTES, len(own) - _FEWEST_NOTES + 1):
            if max(x.onset for x in own[at : at + _FEWEST_NOTES]) < own[at - 1].onset - _BAR:
                return {1: own[:at], 2: [replace(own[at], starts_phrase=True), *own[at + 1 :]]}
    if 3 in notes and max(notes) == 3 and not has_third:
        return {voice: notes.get(voice, []) + notes[3] for voice in (1, 2)}
    return notes


def _tidy(notes: list[_Note]) -> list[_Note]:
    """Spaces after every row are an editor's litter, if spaces before texts part the words."""
    is_padded = all(note.text[-1:].isspace() for note in notes)
    if is_padded and any(note.text[0].isspace() for note in notes):
        notes = [replace(note, text=note.text.rstrip()) for note in notes]
    return sorted(notes, key=lambda note: note.onset)


def _note(row: int, match: re.Match[str], origin: int, starts_phrase: bool) -> _Note:
    numbers, kind, beat, length, pitch, text = match.groups("")
    return _Note(
        row=row,
        numbers=numbers,
        onset=(origin + int(beat)) / _BEATS_PER_QUARTER,
        duration=max(int(length), 1) / _BEATS_PER_QUARTER,
        pitch=None if kind in _UNPITCHED else int(pitch),
        text=text,
        starts_phrase=starts_phrase,
    )


def _shift(voices: dict[int, list[_Note]]) -> float:
    return -min([0.0, *(notes[0].onset for notes in voices.values())])


def _seconds(note: ScoreNote, gap: float, tempo: float) -> float:
    return round(max(gap + note.onset * 60 / tempo, 0), 3)


def _score_notes(notes: Sequence[_Note]) -> Iterator[ScoreNote]:
    # Games ignore the octave, so some editors write MIDI numbers, not steps from middle C.
    pitches = [note.pitch for note in notes if note.pitch is not None] or [0]
    origin = 0 if median(pitches) > 40 else _MIDDLE_C
    starts = [at for at, note in enumerate(notes) if at == 0 or not note.held]
    for start, stop in zip(starts, [*starts[1:], len(notes)], strict=False):
        syllable = _syllable(notes[start:stop], notes[stop] if stop < len(notes) else None)
        for at, note in enumerate(notes[start:stop]):
            pitch = None if note.pitch is None else min(max(origin + note.pitch, 0), 127)
            yield ScoreNote(note.onset, note.duration, pitch, None if at else syllable, held=at > 0)


def _syllable(notes: Sequence[_Note], following: _Note | None) -> Syllable | None:
    """The syllable of a note and those that hold it, which may bring its last letters: "~n"."""
    text = "".join(note.letters for note in notes)
    word_end = (
        following is None
        or following.starts_phrase
        or following.text[0].isspace()
        or notes[-1].text[-1:].isspace()
        or notes[0].text[-1:].isspace()
        or is_unspaced(text)
    )
    return Syllable(text, word_end, starts_line=notes[0].starts_phrase) if text else None
