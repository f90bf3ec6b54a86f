"""Words into the user's own MusicXML. Only <lyric> elements change."""

from collections import Counter
from collections.abc import Sequence

from underlay.errors import InputError
from underlay.formats.musicxml import archive, document, lyrics
from underlay.formats.musicxml.document import Element
from underlay.formats.musicxml.reader import lead_voice
from underlay.formats.musicxml.timeline import Chord, lay_out, pitch_of, read_parts
from underlay.music import to_score
from underlay.song import Song


def patch(song: Song, original: bytes) -> bytes:
    root = document.parse(original)
    parts = read_parts(root)
    measures = parts.get(song.source.part or "", []) if song.source else []
    lead = lead_voice(measures)
    placed = [
        (bar.onset + chord.offset, chord)
        for measure, bar in zip(measures, lay_out(parts), strict=False)
        for chord in measure.chords
    ]
    # Where voices meet in unison, the later entry wins: the one with words, and then the lead.
    placed.sort(key=lambda entry: (bool(entry[1].lyrics), entry[1].voice == lead))
    chords = {(_moment(onset), pitch_of(chord.top)): chord for onset, chord in placed}
    notes = to_score(song).voices[0].notes
    sung = []
    for at, lyric in lyrics.to_elements(notes):
        moment = _moment(notes[at].onset)
        chord = chords.get((moment, notes[at].pitch)) or chords.get((moment, None))
        if chord is None:
            raise InputError("musicxml.no_note", beat=notes[at].onset)
        sung.append((chord, lyric))
    verse = _revised_verse(sung)
    _remove_words([chord for _, chord in placed], lead, verse)
    for chord, lyric in sung:
        _clear(chord, verse)
        lyric.set("number", verse or "1")
        _insert(lyric, chord.elements[0])
    return document.serialise(root)


def patch_compressed(song: Song, original: bytes) -> bytes:
    return archive.pack(patch(song, original), original)


def _moment(onset: float) -> int:
    """Every common note value is a whole number of these, so rounding cannot part equal times."""
    return round(onset * 6720)


def _revised_verse(sung: Sequence[tuple[Chord, Element]]) -> str | None:
    """The verse that has over half of the new syllables already, if there is one."""
    kept = Counter(
        lyrics.verse_of(old)
        for chord, new in sung
        for old in chord.lyrics
        if lyrics.text_of(old).strip("-_ ") == lyrics.text_of(new)
    )
    return next((verse for verse, count in kept.most_common(1) if 2 * count > len(sung)), None)


def _remove_words(chords: Sequence[Chord], lead: str | None, verse: str | None) -> None:
    """A second voice with a full text of its own is another singer's."""
    worded = Counter(chord.voice for chord in chords if chord.lyrics)
    for chord in chords:
        if chord.voice == lead or worded[chord.voice] < worded[lead or ""] / 2:
            _clear(chord, verse)


def _clear(chord: Chord, verse: str | None) -> None:
    """Take one verse off a chord, or with None every verse."""
    for lyric in [old for old in chord.lyrics if verse in (None, lyrics.verse_of(old))]:
        chord.lyrics.remove(lyric)
        # The white space after the lyric takes the place of the white space before it.
        if (previous := lyric.getprevious()) is not None:
            previous.tail = lyric.tail
        lyric.getparent().remove(lyric)


def _insert(lyric: Element, note: Element) -> None:
    """The schema puts lyrics after everything in a note but <play> and <listen>."""
    previous = [child for child in note if child.tag not in ("play", "listen")][-1]
    lyric.tail, previous.tail = previous.tail, note.text
    previous.addnext(lyric)
