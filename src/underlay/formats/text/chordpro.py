"""ChordPro: lyrics with [chords] before their syllables, and {directives} between the lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, starmap

from underlay.formats.limits import check_count
from underlay.formats.text import credits, labels, sheet, unsung
from underlay.formats.text.characters import clean
from underlay.formats.text.inline_marks import find_marks, place_marks
from underlay.formats.text.rows import MAX_ROW_LENGTH, TextFile, head, one_row
from underlay.messages import Message
from underlay.music import Authorship, Choices, find_word_ends
from underlay.song import Line, Mark, Song

_DIRECTIVE = re.compile(r"\{\s*(\w+)(?:-[\w!]+)?[:\s]*(.*)\}")
_MARK = re.compile(
    rf"\[[^\[\]]*\]|</?(?:[bisu]|big|small|su[bp]|tt|span|sym|strut)\b[^<>]*>|^\s+"
    rf"|{labels.VERSE_NUMBER}"
)
# Surrogates and control characters are no text, and stay as they are typed.
_ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F]|00[01])([0-9a-fA-F]{4})")
_STRETCH = re.compile(r"\s*[-–]+\s*")
_PIECE = r"(?:\[[^\[\]–-]*\]\s?)*+[A-Za-z']++"
_STRETCHED = re.compile(rf"(?<![A-Za-z'])[A-Za-z']++(?:\s*+[-–]++\s*+{_PIECE})+")
_RESERVED = "[]{}<>\\#"
_LONG_NAMES = {
    "t": "title", "c": "comment", "ci": "comment", "cb": "comment", "comment_italic": "comment",
    "comment_box": "comment", "ns": "new_song",
    "soc": "start_of_chorus", "sov": "start_of_verse", "sob": "start_of_bridge",
    "sot": "start_of_tab", "sog": "start_of_grid",
    "eoc": "end_of_chorus", "eov": "end_of_verse", "eob": "end_of_bridge",
    "eot": "end_of_tab", "eog": "end_of_grid",
}  # fmt: skip
_NOT_LYRICS = ("tab", "grid", "abc", "ly", "svg", "textblock")


@dataclass(slots=True)
class _Chart:
    """The first song of a file."""

    asides: unsung.Asides
    unsung: set[int]
    lyrics: list[sheet.Lyric] = field(default_factory=list)
    has_words: bool = False
    left_out: list[str] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    sections: sheet.Sections = field(default_factory=sheet.Sections)
    environment: str | None = None

    def obey(self, row: int, name: str, argument: str) -> None:
        if name.startswith("start_of_"):
            self.environment = name.removeprefix("start_of_")
            self.sections.open(_section(self.environment) or _section(argument))
            if self.environment == "textblock":
                self.left_out.append(f"{{{name}}}")
        elif name.startswith("end_of_"):
            self.environment = None
            self.sections.open(None)
        elif name == "comment" and _section(argument):
            self.sections.open(_section(argument), row, argument)
        elif name == "comment" and labels.is_repeat_row(argument):
            self.sections.repeat(labels.times(argument))
        elif name == "chorus":
            self.sections.open("chorus", row, argument)
            self.sections.open(None)
        elif name == "meta":
            key, _, value = argument.partition(" ")
            self.metadata.setdefault(key, value.strip())
        else:
            self.metadata.setdefault(name, argument)

    def add(self, row: int, text: str) -> None:
        words = clean(
            _unescape(unsung.without(self.asides.spans(_rejoined(text)), _rejoined(text)))
        )
        is_label = "[" not in text and re.fullmatch(r"\w+:", text.strip())
        if not text.strip() and _section(self.environment or ""):
            self.sections.next_stanza()
        elif not text.strip():
            self.sections.close()
        elif section := _section(text.strip()):
            self.sections.open(section, row, text.strip())
        elif labels.is_repeat_row(text.strip()):
            self.sections.repeat(labels.times(text.strip()))
        elif is_label or row in self.unsung:
            self.left_out.append(text)
        elif sheet.is_sung(words):
            self.sections.add(
                row, words, sheet.as_written(_unescape(_MARK.sub("", _rejoined(text))), self.asides)
            )
            self.left_out += self.asides.named(text)
            self.has_words = True


def recognise(data: bytes) -> bool:
    return bool(re.search(r"(?im)^\{(?:(?:title|t) ?:.*|soc|start_of_\w+)\} *$", head(data)))


def read(data: bytes, choices: Choices) -> Song:
    file = TextFile.load(data, choices.encoding)
    chart = _chart(file)
    title = _unescape(chart.metadata.get("title", ""))
    song = sheet.to_song(chart.lyrics, file.encoding, title, chart.left_out)
    meter = re.fullmatch(r"(?:[1-9]|1[0-2])/(?:2|4|8|16)", chart.metadata.get("time", ""))
    tempo = re.match(r"[1-9]\d{1,2}\b", chart.metadata.get("tempo", ""))
    several = [Message("chordpro.several_songs")] * ("new_song" in chart.metadata)
    return replace(
        song,
        meter=meter[0] if meter else None,
        tempo=float(tempo[0]) if tempo else None,
        remarks=(*song.remarks, *several),
    )


def write(song: Song) -> bytes:
    header = {
        "title": song.title,
        "lyricist": song.author,
        "time": song.meter,
        "tempo": song.tempo and round(song.tempo),
    }
    blocks = [
        [f"{{{name}: {one_row(str(value), _RESERVED)}}}" for name, value in header.items() if value]
    ]
    for section, lines in sheet.stanzas_of(song):
        rows = [_row(line, []) for line in lines]
        if environment := re.sub(r"\W", "_", section or "", flags=re.ASCII):
            rows = [f"{{start_of_{environment}}}", *rows, f"{{end_of_{environment}}}"]
        blocks.append(rows)
    return ("\n\n".join("\n".join(rows) for rows in blocks if rows) + "\n").encode()


def patch(song: Song, data: bytes) -> bytes:
    file = TextFile.load_again(data, song.source)
    chart = _chart(file)
    sheet.check_same_lines(song, chart.lyrics)
    joined = {rows.start: (rows, text) for rows, text in _joined_rows(file)}

    def reworded(line: Line, lyric: sheet.Lyric) -> str:
        old = _unescape(_rejoined(joined[_source(lyric, chart.lyrics)][1]))
        return _row(line, find_marks(old, chart.asides.spans(old)))

    changes: dict[int, str | None] = {}
    for row, run in groupby(zip(song.lines, chart.lyrics, strict=True), lambda x: x[1].row):
        (line, lyric), *_ = pairs = list(run)
        if lyric.recalls is None:
            if sheet.words_of(line) != lyric.text:
                changes |= dict.fromkeys(joined[row][0]) | {row: reworded(line, lyric)}
        elif any(x.text != song.lines[old.recalls or 0].text for x, old in pairs):
            # A chorus that no longer repeats the first has to be written out.
            name = (lyric.section or "").replace("-", "_")
            rows = f"{{start_of_{name}}}", *starmap(reworded, pairs), f"{{end_of_{name}}}"
            changes[row] = "\n".join(rows)
    return file.dump(
        _with_credits(song, file, changes, sheet.authorship(song, (x.text for x in chart.lyrics)))
    )


def _source(lyric: sheet.Lyric, lyrics: list[sheet.Lyric]) -> int:
    """The row that has its words."""
    return (lyric if lyric.recalls is None else lyrics[lyric.recalls]).row


def _with_credits(
    song: Song, file: TextFile, changes: dict[int, str | None], authorship: Authorship
) -> dict[int, str | None]:
    chart = _chart(file)
    title = song.title if song.title != _unescape(chart.metadata.get("title", "")) else None
    author = (
        song.author if authorship.new or song.author != chart.metadata.get("lyricist") else None
    )
    ours = {"title": title, "lyricist": author}
    rows = {
        name: f"{{{name}: {one_row(value, _RESERVED)}}}" for name, value in ours.items() if value
    }
    sung = {lyric.row for lyric in chart.lyrics}
    for at, row in enumerate(file.rows):
        name, value = _directive(row)
        name, _, value = value.partition(" ") if name == "meta" else (name, "", value)
        if name == "new_song" and at > min(sung):
            break
        if (name == "title" and title) or (name in ("lyricist", "copyright") and authorship.new):
            changes[at] = rows.pop(name, None)
        elif name in ("", "subtitle", "st", "comment") and at not in sung and at not in changes:
            old = value if name else row
            if (new := credits.amended(old, authorship)) != old:
                changes[at] = new and row.replace(old, new)
    first = filter(None, (*rows.values(), changes.get(0, file.rows[0])))
    return changes | {0: "\n".join(first)} if rows else changes


def _directive(row: str) -> tuple[str, str]:
    """Its long name and its argument, both empty if the row is none."""
    if not (match := _DIRECTIVE.fullmatch(row.strip())):
        return "", ""
    return _LONG_NAMES.get(match[1].lower(), match[1].lower()), match[2].strip()


def chorded_lines(data: bytes) -> Iterator[list[tuple[str, str]]]:
    """Each line that is sung, in pieces: a chord, or "", and the words from there to the next."""
    file = TextFile.load(data, None)
    joined = {rows.start: text for rows, text in _joined_rows(file)}
    lyrics = _chart(file).lyrics
    for lyric in lyrics:
        pieces = ["", *re.split(r"\[([^\[\]]*)\]", joined[_source(lyric, lyrics)].strip())]
        words = (_unescape(re.sub(r"</?\w[^<>]*>", "", piece)) for piece in pieces[1::2])
        yield list(zip(pieces[::2], words, strict=True))


def _row(line: Line, marks: list[Mark]) -> str:
    """The words of a line under the chords of an old row."""
    words = sheet.verbatim(one_row(sheet.words_of(line), _RESERVED))
    return place_marks(marks, words, line.slots)


def _chart(file: TextFile) -> _Chart:
    rows_read = {rows.start: text for rows, text in _joined_rows(file)}
    texts = {at: "" if x.lstrip().startswith(("#", "{")) else x for at, x in rows_read.items()}
    bare = {at: _MARK.sub("", text).strip() for at, text in texts.items()}
    # Chords are in brackets here, so a row of "A" and "Am" is words.
    written = {at for at in unsung.unsung_rows(bare) if not labels.is_chord_row(bare[at])}
    chart = _Chart(unsung.Asides(texts.values(), _MARK.pattern), written)
    for rows, text in _joined_rows(file):
        name, argument = _directive(text)
        if chart.environment in _NOT_LYRICS and name != f"end_of_{chart.environment}":
            continue
        if name == "new_song" and not chart.has_words:
            continue
        if name:
            chart.obey(rows.start, name, argument)
        elif not text.lstrip().startswith(("#", "{")):
            chart.add(rows.start, text)
        if name == "new_song":
            break
    chart.lyrics = chart.sections.lyrics()
    return chart


def _joined_rows(file: TextFile) -> Iterator[tuple[range, str]]:
    """A row that ends in a backslash goes on in the next."""
    start, text = 0, ""
    for at, row in enumerate(file.rows):
        text += row.lstrip() if at > start else row
        if text.endswith("\\") and at + 1 < len(file.rows):
            text = text[:-1]
            check_count(len(text), MAX_ROW_LENGTH, "characters")
        else:
            yield range(start, at + 1), text
            start, text = at + 1, ""


def _rejoined(row: str) -> str:
    """Without the hyphens that stretch a word to make room for its chords: "lit - [C]tle"."""

    def joined(match: re.Match[str]) -> str:
        first, *pieces = _STRETCH.split(match[0])
        syllables = [_MARK.sub("", piece) for piece in (first, *pieces)]
        gaps = zip(_STRETCH.findall(match[0]), find_word_ends(syllables), pieces, strict=False)
        return first + "".join(gap * ends + piece for gap, ends, piece in gaps)

    return _STRETCHED.sub(
        lambda match: joined(match) if re.search(r"[\[\s]", match[0]) else match[0], row
    )


def _section(label: str) -> str | None:
    """The section that a label names, as in `Verse 1`, `pre_chorus` or `label="Bridge"`."""
    name = label.removeprefix("label=").strip("\"'")
    heading = labels.heading(re.sub(r"(?<=\w)_(?=\w)", "-", name))  # A lone _ is a blank.
    return heading.section if heading and not heading.rest else None


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
