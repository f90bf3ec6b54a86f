import re
from fractions import Fraction

import music21
import pytest
from lxml import etree

from tests.formats.scores import with_syllables
from tests.music.tunes import score, sing
from underlay import formats
from underlay.formats import musicxml


@pytest.fixture
def engraved(tmp_path):
    def engrave(song):
        song.save(tmp_path / "t.musicxml")
        return music21.converter.parse(tmp_path / "t.musicxml", forceSource=True).flatten()

    return engrave


def rhythm(sheet):
    return [(note.offset, note.quarterLength) for note in sheet.stripTies().notes]


def test_a_note_across_the_bar_line_is_tied_and_bears_one_syllable(engraved):
    sheet = engraved(with_syllables(sing("60:3 62:2.5 64:2.5"), "a b c"))
    assert rhythm(sheet) == [(0, 3), (3, 2.5), (5.5, 2.5)]
    assert [(note.offset, note.lyric) for note in sheet.notes if note.lyric] == [
        (0, "a"),
        (3, "b"),
        (5.5, "c"),
    ]


def test_played_timing_is_tidied_and_triplets_are_found(engraved):
    sheet = engraved(sing("r:0.03 60:0.9 r:0.05 62:0.35 64:0.33 65:0.36 67:1.9"))
    third = Fraction(1, 3)
    assert rhythm(sheet) == [(0, 1), (1, third), (4 * third, third), (5 * third, third), (2, 2)]


def test_the_key_the_metre_and_the_pickup_are_written(engraved):
    sheet = engraved(sing(score("70:0.5 63:1.5 68 67:0.5 65:3", meter="6/8"), pickup=0.5))
    assert (sheet.keySignature.sharps, sheet.timeSignature.ratioString) == (-3, "6/8")
    assert [note.nameWithOctave for note in sheet.notes][:3] == ["B-4", "E-4", "A-4"]
    assert rhythm(sheet)[:2] == [(0, 0.5), (0.5, 1.5)]


def test_an_accidental_is_printed_once_a_bar(tmp_path):
    sing("60 65 65 65 " + "66 66 67 65 " + "66 67 64 60").save(tmp_path / "t.xml")
    signs = re.findall(r"<accidental>(\w+)", (tmp_path / "t.xml").read_text())
    assert signs == ["sharp", "natural", "sharp"]


def test_a_song_without_notes_gets_a_plain_rhythm(engraved):
    sheet = engraved(with_syllables(formats.read("3.2"), "a b c d e"))
    assert rhythm(sheet) == [(0, 1), (1, 1), (2, 2), (4, 1), (5, 2)]
    assert [note.lyric for note in sheet.notes] == list("abcde")


def test_a_long_note_that_a_player_let_go_of_late_is_written_plainly():
    score = etree.fromstring(musicxml.write(sing("60:2.17 r:1.83 62:4")))
    assert score.xpath("//type/text()") == ["half", "half", "whole"]
