"""A Song to a page: a lead sheet, or a lyric sheet if it has no tune.

Verovio engraves the song's MusicXML (`staves`), and Typst sets the page and embeds its fonts
(`page`). Typst and the Chinese font are an extra, so nothing imports them until then.
"""

from importlib.util import find_spec
from pathlib import Path

from underlay import formats
from underlay.engraving import lyric_sheet
from underlay.errors import InputError
from underlay.song import Song

SUFFIXES = (".pdf", ".svg")

_LIBRARIES = ("typst", "pylopdf_fonts_zh_cn")


def check(song: Song) -> None:
    """Raise what `render` would, short of engraving anything."""
    if not all(map(find_spec, _LIBRARIES)):
        raise InputError("engraving.no_extra")
    if _has_tune(song):
        _score(song)


def render(song: Song, suffix: str) -> bytes:
    """A PDF has pages of A4, and an SVG is one page as long as it needs to be."""
    check(song)
    from underlay.engraving import page, staves

    if not _has_tune(song):
        return page.typeset(song, suffix, stanzas=lyric_sheet.stanzas(song))
    engraved = staves.engrave(_score(song))
    return page.typeset(song, suffix, systems=engraved.systems, credits=engraved.credits)


def _has_tune(song: Song) -> bool:
    return any(slot.pitch is not None for line in song.lines for slot in line.slots)


def _score(song: Song) -> bytes:
    return formats.render(song, Path("sheet.musicxml"))
