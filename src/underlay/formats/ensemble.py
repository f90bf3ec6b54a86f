"""All that a song's own file holds, for a new file of another format to carry over."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from underlay.errors import InputError
from underlay.formats import registry
from underlay.formats.tonality import tonality_of
from underlay.music import Choices, Ensemble, Score, ScoreNote, Voice, melody, to_song
from underlay.song import Song, Source

_CHOIR_PART = re.compile(r"(?i)sopran|\balt[ou]?\b|tenor|bariton|\bbass[eo]?\b|[男女][高中低]音")


class Original:
    """The file, with the song's words patched into it."""

    def __init__(self, song: Song) -> None:
        self._song, self._source = song, song.source or Source(name="")
        self._format = next(
            (f for f in registry.FORMATS if f.patch and f.name == self._source.format), None
        )
        self._data = self._patched()
        self._choices = Choices(
            track=self._source.track, channel=self._source.channel, part=self._source.part
        )
        self._score = self._read(replace(self._choices, verse="all"))

    def with_every_verse(self) -> Song:
        song, score = self._song, self._score
        if not (score and (len(score.verses) > 1 or any(voice.staff for voice in score.voices))):
            return song
        whole = to_song(score, self._source, replace(self._choices, verse="all"))
        if _worded_verses(whole) <= max(_worded_verses(song), 1):
            return song
        return replace(song, lines=whole.lines, barlines=whole.barlines)

    def ensemble(self) -> Ensemble:
        tonality = tonality_of(self._source)
        keys = tuple(key for key in tonality.keys if tonality.key_at(key[0]) is not None)
        ensemble = Ensemble(keys=keys, chords=tonality.chords)
        voices = self._score.voices if self._score else ()
        place = self._source.track, self._source.channel, self._source.part
        for at, lead in enumerate(voices):
            if (lead.track, lead.channel, lead.part) == place:
                above = self._singers(voices[:at], lead)
                below = *_lower_voice(lead), *self._singers(voices[at + 1 :], lead)
                return replace(ensemble, name=lead.name, above=tuple(above), below=below)
        return ensemble

    def _singers(self, voices: tuple[Voice, ...], lead: Voice) -> Iterator[Voice]:
        """Those with words of their own, and the parts of a choir. In ABC, every voice."""
        for voice in voices:
            singer = voice if voice.staff else self._with_own_words(voice, lead)
            is_in_choir = _CHOIR_PART.search(lead.name) and _CHOIR_PART.search(voice.name)
            has_words = any(note.syllable for note in singer.notes)
            if singer.notes and (has_words or is_in_choir or self._source.format == "abc"):
                yield singer
                yield from _lower_voice(voice)

    def _with_own_words(self, voice: Voice, lead: Voice) -> Voice:
        score = self._score
        if score and score.cues and voice.track != lead.track:
            score = self._read(Choices(track=voice.track, channel=voice.channel))
        if not score:
            return voice
        is_own = score.cue_track == voice.track != lead.track
        notes, _ = melody(voice, score if is_own else replace(score, cues=()))
        return replace(voice, notes=tuple(notes))

    def _patched(self) -> bytes | None:
        """None if the song no longer has the file's notes."""
        if not (self._format and self._format.patch and self._source.content):
            return None
        try:
            return self._format.patch(self._song, self._source.content)
        except InputError:
            return None

    def _read(self, choices: Choices) -> Score | None:
        read = self._format.read(self._data, choices) if self._format and self._data else None
        return read if isinstance(read, Score) else None


def _lower_voice(voice: Voice) -> Iterator[Voice]:
    """A hymn has two of its voices on each staff, or in each track."""
    if not _CHOIR_PART.search(voice.name):
        return
    if voice.staff:
        notes = [replace(each, voice="") for each in voice.staff.notes if each.voice]
        if len(notes) > len(voice.staff.notes) / 4:
            yield Voice.of_staff(replace(voice.staff, notes=notes))
    elif len({note.onset for note in voice.notes}) < 0.75 * len(voice.notes):
        top, _ = melody(Voice(notes=_inverted(voice.notes)), Score(voices=()))
        yield Voice(notes=_inverted(top))


def _inverted(notes: Sequence[ScoreNote]) -> tuple[ScoreNote, ...]:
    return tuple(replace(note, pitch=127 - (note.pitch or 0)) for note in notes)


def _worded_verses(song: Song) -> int:
    """A repeat that sings the same words again is no other verse."""
    verses = groupby(song.lines, lambda line: line.verse)
    return len({"".join(line.text or "" for line in lines) for _, lines in verses} - {""})
