import re
from zipfile import ZipFile

import music21

from tests.formats.scores import lyric, mark, note, score_xml, with_syllables, xml_file
from underlay import formats

CHORD_SYMBOL = "<harmony><root><root-step>C</root-step></root><kind>major</kind></harmony>"
VOICE = [
    CHORD_SYMBOL + "<!-- softly -->" + note("C4", 24, lyric("old")),
    note("D4", 12, lyric("words")) + note("E4", 6, mark("slur", "start"), lyric("here"))
    + note("F4", 6, mark("slur", "stop")),
]  # fmt: skip
ALTO = [note("A3", 24, lyric("ah")), note("A3", 24, lyric("oh"))]


def without_lyrics(xml):
    return re.sub(r"<\?xml.*?>|<lyric.*?</lyric>", "", xml).strip()


def test_only_the_sung_parts_lyrics_change(tmp_path):
    original = xml_file(tmp_path / "in.xml", VOICE, ALTO)
    with_syllables(formats.read(original), "o- ver <me&>").save(tmp_path / "out.musicxml")
    assert without_lyrics((tmp_path / "out.musicxml").read_text()) == without_lyrics(
        original.read_text()
    )
    voice, alto = (
        [(n.offset, x.syllabic, x.text) for n in part.flatten().notes for x in n.lyrics]
        for part in music21.converter.parse(tmp_path / "out.musicxml", forceSource=True).parts
    )
    assert voice == [(0, "begin", "o"), (4, "end", "ver"), (6, "single", "<me&>")]
    assert alto == [(0, "single", "ah"), (4, "single", "oh")]


def test_a_melisma_gets_an_extender_and_lyrics_come_before_play(tmp_path):
    bar = note("C4", 12, mark("slur", "start"), "<play/>") + note("D4", 12, mark("slur", "stop"))
    path = xml_file(tmp_path / "t.xml", [bar])
    with_syllables(formats.read(path), "long").save(path)
    assert "<text>long</text><extend/></lyric><play/>" in path.read_text()


def test_an_archive_keeps_its_other_members_and_can_be_saved_plain(tmp_path):
    with ZipFile(tmp_path / "in.mxl", "w") as archive:
        archive.writestr("tune.xml", score_xml(VOICE))
        archive.writestr("cover.png", b"picture")
    song = with_syllables(formats.read(tmp_path / "in.mxl"), "a b c")
    song.save(tmp_path / "out.mxl")
    song.save(tmp_path / "out.xml")
    with ZipFile(tmp_path / "out.mxl") as archive:
        assert archive.read("cover.png") == b"picture"
        assert archive.read("tune.xml") == (tmp_path / "out.xml").read_bytes()
    assert CHORD_SYMBOL in (tmp_path / "out.xml").read_text()


def test_a_revised_verse_leaves_the_other_verses(tmp_path):
    pairs = zip(["one", "two", "three"], ["red", "green", "blue"], strict=True)
    bar = "".join(note("C4", 6, lyric(first), lyric(second, 2)) for first, second in pairs)
    path = xml_file(tmp_path / "t.xml", [bar])
    with_syllables(formats.read(path, verse=2), "red green gold").save(path)
    verses = [formats.read(path, verse=verse).lines[0].text for verse in (1, 2)]
    assert verses == ["one two three", "red green gold"]
