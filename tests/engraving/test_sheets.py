import re
import shutil
import subprocess
from dataclasses import replace
from itertools import pairwise

import pytest
from lxml import etree

from tests.formats.scores import with_syllables
from tests.music.tunes import sing
from underlay import engraving, formats
from underlay.errors import InputError
from underlay.formats.musicxml import harmony

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


@pytest.fixture
def printed(tmp_path):
    """Each word of the PDF, with its left, top, right and bottom."""

    def save(song):
        song.save(tmp_path / "sheet.pdf")
        page = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "sheet.pdf", "-"])
        return [
            (word.text, *(float(word.get(edge)) for edge in ("xMin", "yMin", "xMax", "yMax")))
            for word in etree.fromstring(page).iter("{*}word")
        ]

    return save


def text_of(words):
    return " ".join(word[0] for word in words)


def test_a_lead_sheet_has_the_title_the_chords_and_the_words(printed):
    tune = formats.read("examples/amazing-grace.musicxml")
    text = text_of(printed(with_syllables(tune, ["o-", "ver"] * 14)))
    assert {"Amazing", "Grace", "G7", "Em", "domain"} <= set(text.split())
    assert text.count("ver") == 14


def test_chinese_on_quick_notes_is_text_and_does_not_collide(printed):
    lyric = "好一朵美麗的茉莉花芬芳美丽满枝桠"
    words = printed(with_syllables(sing("57:0.25 " * 16), list(lyric)))
    sung = sorted((word for word in words if word[0] in lyric), key=lambda word: word[1])
    assert "".join(word[0] for word in sung) == lyric
    assert all(left[3] <= right[1] for left, right in pairwise(sung))


def test_what_a_user_typed_is_never_taken_for_markup(printed):
    title = '#panic("x") *bold* <a> $'
    song = replace(with_syllables(sing("60 62"), ["<b>", "$&"]), title=title)
    assert text_of(printed(song)).startswith(title)
    assert {"<b>", "$&"} <= {word[0] for word in printed(song)}


def test_without_a_tune_the_words_stand_under_their_chords(printed, tmp_path):
    (tmp_path / "song.cho").write_text("{t: Rain}\n{soc}\nThe [Am]river is [F]rising\n{eoc}\n")
    places = {word[0]: word[1:] for word in printed(formats.read(tmp_path / "song.cho"))}
    assert {"Rain", "Chorus"} <= set(places)
    for chord, word in (("Am", "river"), ("F", "rising")):
        assert places[chord][0] == pytest.approx(places[word][0], abs=1)
        assert places[chord][1] < places[word][1]


def test_a_long_song_is_one_svg_that_needs_no_font_and_tells_its_words(tmp_path):
    song = with_syllables(sing("60:4 " * 300), ["花"] * 300)
    lines = tuple(replace(line, text="茉莉花") for line in song.lines)
    replace(song, lines=lines).save(tmp_path / "sheet.svg")
    svg = etree.parse(tmp_path / "sheet.svg", etree.XMLParser(huge_tree=True))
    assert svg.findtext("{*}desc").startswith("茉莉花")
    assert not svg.findall(".//{*}text") + svg.findall(".//{*}image")


def test_without_the_extra_the_error_names_it(monkeypatch, tmp_path):
    monkeypatch.setattr(engraving, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[print\]"):
        sing("60").save(tmp_path / "sheet.pdf")


def test_the_verses_of_a_hymn_are_numbered_and_stand_under_one_another(printed, tmp_path):
    rows = "w: sun is high now\nw: moon is low now\nw: stars are out now\n"
    (tmp_path / "hymn.abc").write_text(f"X:1\nL:1/4\nK:F\nF G A F|]\n{rows}")
    words = printed(formats.read(tmp_path / "hymn.abc"))
    assert {"1.", "2.", "3.", "sun", "moon", "stars"} <= set(text_of(words).split())
    first, second, third = (word for word in words if word[0] == "now")
    assert first[1] == pytest.approx(third[1], abs=0.5)
    assert first[2] + 8 < second[2] < third[2] - 8


def test_a_character_after_a_verse_number_stays_whole(printed, tmp_path):
    (tmp_path / "a.abc").write_text("X:1\nL:1/4\nK:C\nC D E|]\nw: 1.~你 好 吗\nw: 2.~加 and’ 油\n")
    text = text_of(printed(formats.read(tmp_path / "a.abc")))
    assert {"你", "加", "and’"} <= set(re.findall(r"[^\s\d.]+", text))


def test_chord_symbols_on_one_note_stand_apart(printed, tmp_path):
    score = etree.parse("examples/amazing-grace.musicxml")
    score.find(".//harmony").addnext(harmony.to_element("F#m7b5"))
    score.write(tmp_path / "a.musicxml")
    words = printed(formats.read(tmp_path / "a.musicxml"))
    first, second = (min(w for w in words if w[0].startswith(x) and w[2] > 100) for x in "GF")
    assert first[3] < second[1]
