"""Words into the user's own ABC. Only the credits, the sung words and bent notes change."""

from collections.abc import Iterator, Mapping

from underlay.errors import InputError
from underlay.formats.abc import fields, lyrics
from underlay.formats.abc.adding import Changes, next_step
from underlay.formats.abc.reader import choose_tune, staff_of
from underlay.formats.abc.tunebook import Tune, read_tunes
from underlay.formats.abc.voices import Part, Passage, Voices
from underlay.formats.text import credits
from underlay.formats.text.rows import TextFile, one_row
from underlay.music import Authorship, Word, additions, reword
from underlay.song import Song

_RESERVED = "%&\\"


def patch(song: Song, data: bytes) -> bytes:
    file, tune, voices, name = _read(song, data)
    for note in additions(song.lines, staff_of(voices.parts[name])):
        while changes := next_step(note, voices.parts[name], file):
            file, tune, voices, name = _read(song, data := file.dump(changes))
    part = voices.parts[name]
    words, authorship = reword(song, staff_of(part))
    changes = _credits(song, authorship, tune, file) | _lyrics(words, part, name, file)
    if song.title and song.title != voices.title:
        changes |= _title(song.title, tune, file, changes)
    if not file.can_hold(changes):
        changes |= _declare_utf8(file)
    return file.dump(changes) if changes else data


def _read(song: Song, data: bytes) -> tuple[TextFile, Tune, Voices, str]:
    """The last is the id of the sung voice."""
    assert song.source, "a song that is patched knows its source"
    file = TextFile.load_again(data, song.source)
    tunes = read_tunes(file)
    name, tune = song.source.part or "", tunes[choose_tune(tunes, song.source.track)]
    if name not in (voices := Voices(tune)).parts:
        raise InputError("abc.other_notes")
    return file, tune, voices, name


def _lyrics(
    words: Mapping[tuple[int, int], Word | None], part: Part, name: str, file: TextFile
) -> Changes:
    changes: Changes = {}
    done, last_changed = 0, max((at for at, _ in words), default=-1)
    rows = {row for _, row in words}
    for passage in part.passages:
        places = range(done, done := done + len(passage.chords))
        lines = {
            row: _line(
                passage,
                row,
                {n: words[at, row] for n, at in enumerate(places) if (at, row) in words},
            )
            for row in rows
            if any((at, row) in words for at in places)
        }
        # Even a row without words needs its line, or the next line would start on its notes.
        is_needed = not passage.verses and places.start <= last_changed
        added = [
            lines.get(row) or _line(passage, row, {})
            for row in range(
                len(passage.verses), max([int(is_needed), *(row + 1 for row in lines)])
            )
        ]
        for row, old in enumerate(passage.verses):
            if row in lines:
                changes |= dict.fromkeys(each.index for each in old) | {old[-1].index: lines[row]}
        if added:
            if passage.next_voice and not passage.verses:
                added = [f"V:{name}", *added, f"V:{passage.next_voice}"]
            last = passage.verses[-1][-1].index if passage.verses else passage.row
            changes[last] = "\n".join([changes.get(last) or file.rows[last], *added])
    return changes


def _line(passage: Passage, row: int, new: Mapping[int, Word | None]) -> str:
    """Words that had no note stay at the end, where they were."""
    old, surplus = passage.sung(row)
    is_kept = len(old) - 1 not in new
    text = lyrics.write([new.get(at, word) for at, word in enumerate(old)])
    return f"w: {text} {surplus * is_kept}".rstrip()


def _header(tune: Tune) -> Iterator[tuple[int, str | None, str]]:
    for row in tune.rows:
        yield row.index, row.field, row.text
        if row.field == "K":
            return


def _credits(song: Song, authorship: Authorship, tune: Tune, file: TextFile) -> Changes:
    """A: names the author of the words, though older files have a region in it."""
    changes: Changes = {}
    header = list(_header(tune))
    for index, field, text in header:
        if field in ("A", "C", "N", "Z"):
            amend = credits.kept if field == "A" and authorship.had_words else credits.amended
            if (new := amend(text, authorship)) != text:
                changes[index] = new and f"{field}:{new}"
    name = credits.ours(song.author, authorship)
    if name and credits.byline(name) not in (fields.text(text) for *_, text in header):
        key = header[-1][0]
        changes[key] = f"C:{one_row(credits.byline(name), _RESERVED)}\n{file.rows[key]}"
    return changes


def _title(title: str, tune: Tune, file: TextFile, changes: Changes) -> Changes:
    row, header = f"T:{one_row(title, _RESERVED)}", list(_header(tune))
    if old := [index for index, field, _ in header if field == "T"]:
        return {old[0]: row}
    index, field, _ = header[0]
    first = changes.get(index, file.rows[index])
    return {index: "\n".join(filter(None, (first, row) if field == "X" else (row, first)))}


def _declare_utf8(file: TextFile) -> Changes:
    marks = ("%%abc-charset", "I:abc-charset")
    declared = (
        (at, mark) for at, row in enumerate(file.rows) for mark in marks if mark in row[:13]
    )
    return {at: f"{mark} utf-8" for at, mark in declared}
