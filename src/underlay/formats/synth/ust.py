"""UTAU's .ust: a [#section] of key=value rows for each note and each rest."""

import re
from collections.abc import Iterator

from underlay.errors import InputError
from underlay.formats.decoding import can_hold, decode, decode_again, encode
from underlay.formats.limits import MAX_NOTES, check_count
from underlay.formats.synth.project import Project, SynthNote, Track, Value, splice
from underlay.formats.synth.repeating import NOT_NOTES, joined_ust
from underlay.formats.synth.score import changed_lyrics, each_verse, new_title, to_score
from underlay.formats.synth.splitting import split_ust, with_splits
from underlay.formats.synth.ustx import MARKS  # UTAU has none, and OpenUtau reads its files.
from underlay.formats.text.rows import head
from underlay.music import Choices, Grid, Meter, Score
from underlay.song import Song

Section = dict[str, Value]

_TICKS_PER_QUARTER = 480
_KEYS = "Length|Delta|Duration|Lyric|NoteNum|Tempo|ProjectName|TimeSignatures"
_ROW = re.compile(rf"(?<![^\r\n])[ \t]*+(?:\[#(\w+)\]|({_KEYS})=([^\r\n]*))")
_CHARSET = re.compile(r"Charset=([\w-]*)")
# UTAU's own encoding is Shift-JIS, which chardet does not know by kana alone.
_KANA_LYRIC = re.compile(rb"Lyric=[ -~]{0,8}(?:\x82[\x9f-\xf1]|\x83[\x40-\x96])")
_SIGNATURE = re.compile(r"\(([1-9]\d?)/([1-9]\d?)/(\d{1,5})\)")
_NUMBER = re.compile(r"-?\d{1,9}(?:[.,]\d*)?", re.ASCII)


def recognise(data: bytes) -> bool:
    return head(data).lstrip().startswith(("[#VERSION]", "[#SETTING]"))


def read(data: bytes, choices: Choices) -> Score:
    text, encoding = _decode(data, choices.encoding)
    return to_score(_parse(text), MARKS, encoding)


def patch(song: Song, data: bytes) -> bytes:
    text, encoding = decode_again(data, song.source.encoding if song.source else None)
    project = _parse(text)
    patched, *later = (_verse(verse, text) for verse in each_verse(song))
    if later:
        end, tempos = _end(text), project.tempo_changes()
        bars = Grid(project.barlines()).bars(end)
        rest = round((max(bar.onset + bar.length for bar in bars) - end) * _TICKS_PER_QUARTER)
        patched = joined_ust([patched, *later], rest, tempos[0][1] if tempos[1:] else None)
    if title := new_title(song, project):
        patched = _with_title(patched, title)
    if patched == text:
        return data
    # A file that declares nothing is taken for Shift-JIS, which plain ASCII also is.
    is_known = encoding in ("cp932", "utf-8-sig", "utf-16") or _CHARSET.search(text)
    if patched.isascii() or (is_known and not text.isascii() and can_hold(patched, encoding)):
        return encode(patched, encoding)
    return encode(_declaring_utf8(patched), "utf-8")


def _verse(song: Song, text: str) -> str:
    text, project = with_splits(song, text, _parse, split_ust)
    return splice(text, _changes(song, project))


def _changes(song: Song, project: Project) -> Iterator[Value]:
    for note, lyric in changed_lyrics(song, project, MARKS):
        yield Value(lyric, note.lyric.start, note.lyric.stop)


def _with_title(text: str, title: str) -> str:
    row = f"ProjectName={title}"
    text, found = re.subn(r"(?m)^ProjectName=[^\r\n]*", lambda _: row, text, count=1)
    return (
        text
        if found
        else re.sub(r"\[#SETTING\](\r?\n)", lambda x: x[0] + row + x[1], text, count=1)
    )


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    if declared := _CHARSET.search(head(data)):
        return decode(data, encoding, declared[1])
    return decode(data, encoding or ("cp932" if _KANA_LYRIC.search(data) else None))


def _declaring_utf8(text: str) -> str:
    if _CHARSET.search(text):
        return _CHARSET.sub("Charset=UTF-8", text, count=1)
    newline = "\r\n" if "\r\n" in text else "\n"
    if version := re.search(r"UST Version[^\r\n]*", text):
        return f"{text[: version.end()]}{newline}Charset=UTF-8{text[version.end() :]}"
    return newline.join(("[#VERSION]", "UST Version1.2", "Charset=UTF-8", text))


def _parse(text: str) -> Project:
    check_count(text.count("[#") - len(NOT_NOTES), MAX_NOTES, "notes")
    settings: Section = {}
    notes, tempos = [], {}
    for name, section, onset, duration in _timed(text):
        if name == "SETTING":
            settings = section
        elif name not in NOT_NOTES and (lyric := section.get("Lyric")) and lyric.text.strip():
            notes.append(
                SynthNote(onset, duration, round(_number(name, section, "NoteNum")), lyric)
            )
        if "Tempo" in section and section["Tempo"].text.strip():
            tempos[onset] = _number(name, section, "Tempo")
    values = {key: value.text for key, value in settings.items()}
    signatures = _SIGNATURE.findall(values.get("TimeSignatures", ""))
    return Project(
        tracks=[Track("", notes)],
        meters={int(bar): Meter(int(pulses), int(unit)) for pulses, unit, bar in signatures},
        tempos=tempos,
        title=values.get("ProjectName", ""),
    )


def _timed(text: str) -> Iterator[tuple[str, Section, float, float]]:
    """Each section after its name, with the onset and the duration of the last note or rest."""
    onset = duration = 0.0
    for name, section in _sections(text):
        if name not in NOT_NOTES:
            # Version 2.0 can place a note from the one before, with no rest between them.
            is_placed = "Delta" in section and "Duration" in section
            onset += _quarters(name, section, "Delta") if is_placed else duration
            duration = _quarters(name, section, "Duration" if is_placed else "Length")
        yield name, section, onset, duration


def _end(text: str) -> float:
    *_, (_, _, onset, duration) = _timed(text)
    return onset + duration


def _sections(text: str) -> Iterator[tuple[str, Section]]:
    name, section = "VERSION", Section()
    for row in _ROW.finditer(text):
        if row[1]:
            yield name, section
            name, section = row[1], {}
        else:
            section[row[2]] = Value(row[3], *row.span(3))
    yield name, section


def _quarters(name: str, section: Section, key: str) -> float:
    return _number(name, section, key) / _TICKS_PER_QUARTER


def _number(name: str, section: Section, key: str) -> float:
    written = section[key].text.strip() if key in section else ""
    if not _NUMBER.fullmatch(written):
        raise InputError("synth.no_number", section=name[:20], key=key)
    return float(written.replace(",", "."))
