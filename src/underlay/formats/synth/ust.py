"""UTAU's .ust: a [#section] of key=value rows for each note and each rest."""

import re
from collections.abc import Iterator

from underlay.errors import InputError
from underlay.formats.decoding import can_hold, decode, encode
from underlay.formats.limits import MAX_NOTES, check_count
from underlay.formats.synth.project import Project, SynthNote, Track, Value, splice
from underlay.formats.synth.score import changed_lyrics, to_score
from underlay.formats.synth.ustx import MARKS  # UTAU has none, and OpenUtau reads its files.
from underlay.formats.text.rows import head
from underlay.music import Choices, Meter, Score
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
_NOT_NOTES = ("VERSION", "SETTING", "TRACKEND", "DELETE")


def recognise(data: bytes) -> bool:
    return head(data).lstrip().startswith(("[#VERSION]", "[#SETTING]"))


def read(data: bytes, choices: Choices) -> Score:
    text, encoding = _decode(data, choices.encoding)
    return to_score(_parse(text), MARKS, encoding)


def patch(song: Song, data: bytes) -> bytes:
    text, encoding = _decode(data, song.source.encoding if song.source else None)
    lyrics = changed_lyrics(song, _parse(text), MARKS)
    patched = splice(text, (Value(new, old.lyric.start, old.lyric.stop) for old, new in lyrics))
    # A file that declares nothing is taken for Shift-JIS, which plain ASCII also is.
    if (patched.isascii() or not text.isascii()) and can_hold(patched, encoding):
        return encode(patched, encoding)
    return encode(_declaring_utf8(patched), "utf-8")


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
    check_count(text.count("[#") - len(_NOT_NOTES), MAX_NOTES, "notes")
    settings: Section = {}
    notes, tempos = [], {}
    onset = end = 0.0
    for name, section in _sections(text):
        if name == "SETTING":
            settings = section
        elif name not in _NOT_NOTES:
            # Version 2.0 can place a note from the one before, with no rest between them.
            is_placed = "Delta" in section and "Duration" in section
            onset = onset + _quarters(name, section, "Delta") if is_placed else end
            duration = _quarters(name, section, "Duration" if is_placed else "Length")
            end = onset + duration
            if (lyric := section.get("Lyric")) and lyric.text.strip():
                pitch = round(_number(name, section, "NoteNum"))
                notes.append(SynthNote(onset, duration, pitch, lyric))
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
