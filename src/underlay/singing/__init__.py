"""A Song to sound: a guide vocal, in tune and in time.

A voice speaks each line (`voices`), a vocoder takes the speech apart (`vocoder`), and its vowels
are stretched over the notes (`warp`). The libraries for this are an extra, so nothing imports
them until a song is sung.
"""

from underlay.errors import InputError
from underlay.formats import audio
from underlay.singing.part import part_of
from underlay.song import Lang, Song

SUFFIXES = (".wav", ".mp3", ".ogg", ".flac")
LEAD_IN = 0.4
"""Seconds before the first note of a line that is sung alone, for its first consonant."""


def check(song: Song) -> None:
    """Raise what `render` would, short of loading a voice."""
    audio.require_extra()
    if not part_of(song):
        raise InputError("singing.nothing")


def render(song: Song, suffix: str) -> bytes:
    """The song as an audio file, which starts where the tune's own file does."""
    check(song)
    from underlay.singing import singer

    return singer.encode(singer.sing(part_of(song)), suffix)


def render_line(song: Song, line: int) -> bytes:
    """One line as a WAV file, at the song's opening tempo throughout."""
    check(song)
    from underlay.singing import singer

    phrases = [phrase for phrase in part_of(song, steady=True) if phrase.line == line]
    by = LEAD_IN - phrases[0].syllables[0].start
    return singer.encode(singer.sing([phrase.moved(by) for phrase in phrases]), ".wav")


def lacks_voice(song: Song) -> bool:
    """Whether singing it would begin with a download."""
    check(song)
    from underlay.singing import voices

    return not all(map(voices.is_at_hand, _languages(song)))


def load_voices(song: Song) -> None:
    check(song)
    from underlay.singing import voices

    for lang in _languages(song):
        voices.voice_for(lang)


def _languages(song: Song) -> set[Lang]:
    return {phrase.lang for phrase in part_of(song)}
