"""A song as typed lyrics, with what its sheet only wrote back in its place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from underlay.errors import InputError
from underlay.formats.text import credits, labels, plain, sheet
from underlay.formats.text.characters import clean
from underlay.formats.text.inline_marks import place_marks
from underlay.formats.text.rows import one_row
from underlay.music.words.repeats import written_out
from underlay.song import Line, Song, Written

_NO_BRACKETS = str.maketrans("[]【】［］", "()()()")


def write(song: Song, *, markdown: bool = False) -> bytes:
    """Rows are read in company, so new words can change what an old mark means.

    If the sheet would then be sung otherwise, its marks are kept as comments.
    """
    song = replace(song, lines=tuple(_credited(song)))
    rows = _headed(song, list(_in_place(song)))
    if not _sings(rows, song, markdown=markdown):
        rows = _headed(song, list(_with_comments(song)))
    return ("\n".join(rows).strip("\n") + "\n").encode(errors="replace")


def _credited(song: Song) -> Iterator[Line]:
    """The old lyricist's name does not stand over new words."""
    authorship = sheet.authorship(song, (x.written.words if x.written else "" for x in song.lines))

    def amended(rows: Sequence[str]) -> tuple[str, ...]:
        kept = (credits.amended(row, authorship) for row in rows)
        return tuple(row for row in kept if row is not None)

    for line in song.lines:
        if written := line.written:
            written = replace(written, above=amended(written.above), below=amended(written.below))
        yield replace(line, written=written)


def _headed(song: Song, rows: list[str]) -> list[str]:
    title, author = one_row(song.title or ""), one_row(song.author or "")
    old, at = plain.title_row(rows)
    credit = [f"Words: {author}"] * bool(
        author and not any(author in row for row in rows if labels.is_credit(row))
    )
    if at is None:
        header = [f"Title: {title}"] * bool(title) + credit
        return [*header, "", *rows] if header else rows
    own = rows[at] if old == clean(title) or not title else f"Title: {title}"
    return [*rows[:at], own, *credit, *rows[at + 1 :]]


def _in_place(song: Song) -> Iterator[str]:
    is_first = True
    for section, lines in sheet.stanzas_of(song):
        implied = [
            is_kept for _, run in groupby(lines, _is_implied) for is_kept in _kept(run, song)
        ]
        for at, (line, is_implied) in enumerate(zip(lines, implied, strict=True)):
            written = line.written or Written()
            if at == 0 and not (written.opens_stanza and written.section == section):
                yield from [""] * (not is_first and "" not in written.above)
                yield from (*written.above, *_heading(section))
            elif at and written.opens_stanza:
                yield from (x for x in written.above if x.strip() and not labels.heading(clean(x)))
            else:
                yield from written.above
            if not is_implied:
                is_lone = (
                    is_first
                    and not (section or song.title or written.row)
                    and len(lines) < len(song.lines)
                )
                yield _row(
                    line, literal=is_lone and plain.could_be_title([*map(sheet.words_of, lines)])
                )
            yield from written.below
            is_first = False


def _is_implied(line: Line) -> bool:
    return line.written is not None and line.written.row is None


def _kept(run: Iterator[Line], song: Song) -> list[bool]:
    """Lines that a mark stood for are left to it, so long as they all sing the same words again."""
    lines = list(run)
    is_kept = all(
        _is_implied(line)
        and line.repeats is not None
        and _words(line) == _words(song.lines[line.repeats])
        for line in lines
    )
    return [is_kept] * len(lines)


def _with_comments(song: Song) -> Iterator[str]:
    for number, (section, lines) in enumerate(sheet.stanzas_of(song)):
        yield from ("",) * bool(number)
        yield from _heading(section)
        for line in lines:
            written = line.written or Written()
            yield from _comments([*written.above, *(mark.text for mark in written.marks)])
            yield _words(line) if _is_unwritten(line) else plain.LITERAL + _words(line)
            yield from _comments(written.below)


def _comments(texts: Sequence[str]) -> Iterator[str]:
    return (f"// {row.removeprefix('// ')}" for text in texts if (row := one_row(text)))


def _heading(section: str | None) -> list[str]:
    return [f"[{clean(one_row(section)).translate(_NO_BRACKETS).capitalize()}]"] if section else []


def _row(line: Line, *, literal: bool) -> str:
    words, written = _words(line), line.written or Written()
    if written.row is not None and words == written.words:
        return written.row
    if not _is_unwritten(line) and (literal or not plain.is_plain(words)):
        return plain.LITERAL + place_marks(written.marks, words, line.slots)
    return place_marks(written.marks, words, line.slots)


def _is_unwritten(line: Line) -> bool:
    return bool(line.say) and not any(slot.text for slot in line.slots)


def _words(line: Line) -> str:
    return (
        f"[say: {one_row(line.say or '')}]"
        if _is_unwritten(line)
        else one_row(sheet.words_of(line))
    )


def _sings(rows: Sequence[str], song: Song, *, markdown: bool) -> bool:
    def letters(of: Song) -> list[str]:
        return ["".join(filter(str.isalnum, clean(_words(line)))) for line in of.lines]

    try:
        again = plain.read_rows("\n".join(rows).split("\n"), markdown=markdown)
    except InputError:
        return not any(line.written for line in song.lines)
    return letters(song) == letters(again) or letters(song) == letters(written_out(again))
