"""A Song to sound: a guide vocal, in tune and in time.

A voice speaks each line (`voices`), a vocoder takes the speech apart (`vocoder`), and its vowels
are stretched over the notes (`warp`). The libraries for this are an extra, so nothing imports
them until a song is sung.
"""

from underlay.errors import InputError
from underlay.formats import audio
from underlay.singing.part import part_of
from underlay.song import Song

SUFFIXES = (".wav", ".mp3", ".ogg", ".flac")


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
