"""Words into the user's own MusicXML. Only lyrics, headings, credits and bent notes change."""

from collections.abc import Sequence

from underlay.errors import InputError
from underlay.formats.musicxml import archive, credits, document, lyrics
from underlay.formats.musicxml.adding import add_note
from underlay.formats.musicxml.document import Element
from underlay.formats.musicxml.reader import chords_of, directions, score_of
from underlay.formats.musicxml.timeline import Chord, Measure, lay_out, read_parts
from underlay.formats.text.labels import section_headings
from underlay.music import Score, Staff, Word, additions, new_headings, reword
from underlay.song import Song


def patch(song: Song, original: bytes) -> bytes:
    root = document.parse(original)
    part = (song.source.part if song.source else None) or ""
    parts, score, staff = _read(root, part)
    if new := additions(song.lines, staff):
        for note in new:
            add_note(root, part, note)
        parts, score, staff = _read(root, part)
    chords = [chord for _, chord in chords_of(parts[part])]
    changes, authorship = reword(song, staff)
    numbers = _numbers(chords)
    rows = {at: lyrics.by_row(chords[at].lyrics) for at, _ in changes}
    for (at, row), word in changes.items():
        _set(chords[at], row, rows[at].get(row), word, numbers.get(row, str(row + 1)))
    added, replaced = new_headings(song, score, is_rewritten=bool(authorship.new))
    for onset, mark in directions(parts, lay_out(parts)) if replaced else ():
        if set(section_headings([(onset, mark.text or "")])) & set(replaced):
            _remove_direction(mark)
    for heading in added:
        later = (at for at, x in enumerate(staff.notes) if x.note.onset >= heading.onset - 1e-3)
        chord = chords[next(later, -1)]
        first = (*chord.graces, *chord.elements)[0]
        first.addprevious(document.heading(heading.section))
    credits.set_title(root, song.title)
    credits.set_author(root, song.author, authorship)
    return document.serialise(root)


def patch_compressed(song: Song, original: bytes) -> bytes:
    return archive.pack(patch(song, original), original)


def _read(root: Element, part: str) -> tuple[dict[str, list[Measure]], Score, Staff]:
    parts = read_parts(root)
    score = score_of(root, parts)
    staff = next((voice.staff for voice in score.voices if voice.part == part), None)
    if staff is None:
        raise InputError("musicxml.no_part")
    return parts, score, staff


def _numbers(chords: Sequence[Chord]) -> dict[int, str]:
    """What the file calls each row."""
    named = ((lyrics.row_of(x), x.get("number")) for chord in chords for x in chord.lyrics)
    return {row: number for row, number in named if number}


def _set(chord: Chord, row: int, old: Element | None, word: Word | None, number: str) -> None:
    if old is not None and word and word.text:
        lyrics.rewrite(old, word)
        return
    extenders = (x for x in chord.lyrics if lyrics.row_of(x) == row and not lyrics.text_of(x))
    if old is not None or word is None or word.text:
        for lyric in (*extenders, *([] if old is None else [old])):
            chord.lyrics.remove(lyric)
            document.remove(lyric)
    if word and word.text:
        _insert(lyrics.to_element(word, number), row, chord.elements[0])


def _insert(lyric: Element, row: int, note: Element) -> None:
    """The schema puts lyrics after everything in a note but <play> and <listen>."""
    earlier = (child for child in note if child.tag not in ("play", "listen"))
    previous = [x for x in earlier if x.tag != "lyric" or lyrics.row_of(x) <= row][-1]
    lyric.tail, previous.tail = previous.tail, note.text
    previous.addnext(lyric)


def _remove_direction(mark: Element) -> None:
    """A <direction> may hold other things, such as a tempo, and must hold at least one."""
    direction = next(mark.iterancestors("direction"))
    if len(direction.findall("direction-type/*")) == 1 and direction.find("sound") is None:
        document.remove(direction)
    else:
        mark.text = ""
