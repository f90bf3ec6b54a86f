import random

import pytest
import verovio
from lxml import etree

from tests.formats.abc.tunes import HEADER, notes, read, slots, sung
from tests.formats.rewording import random_words, syllables, with_syllables
from tests.formats.text.sheets import load, reworded, saved
from underlay import formats
from underlay.errors import InputError

CHOIR = """\
V:S
C D E F|G4|
w: 1.~Row the boat a-shore % old
w: 2.~Sail the ship a-way
V:A
C4|E4|
w: ah ah
V:S
A4|G4|]
w: Row on
w: Sail on
"""


def without_words(text):
    return [row for row in text.splitlines() if not row.startswith("w:")]


def test_an_unchanged_song_gives_the_same_file(path):
    for verse in (1, 2):
        assert saved(read(path, CHOIR, verse=verse), path) == HEADER + CHOIR


def test_a_revision_changes_only_its_own_verse(path):
    song = reworded(read(path, CHOIR, verse=2, lines=[5, 2]), None, "Come home")
    assert saved(song, path) == HEADER + CHOIR.replace("Sail on", "Come home")


def test_new_words_replace_their_own_verse_of_the_sung_voice_alone(path):
    song = reworded(read(path, CHOIR, lines=[5, 2]), "Under silver skies", "月光")
    new = CHOIR.replace("Row the boat a-shore % old", "Un-der sil-ver skies")
    assert saved(song, path) == HEADER + new.replace("Row on", "月 光")


def test_verovio_finds_the_words_on_their_notes(path):
    song = read(path, 'C D-D z|"G"{A}G (AB) c|\nd2 [ce]2|\n', lines=[7])
    toolkit = verovio.toolkit()
    toolkit.setInputFrom("abc")
    assert toolkit.loadData(saved(reworded(song, "The sea is wide tonight, love"), path))
    engraved = etree.fromstring(toolkit.getMEI().encode()).iter("{*}syl")
    found = [(syl.text, next(syl.xpath("ancestor::*[2]")[0].iter("{*}note"))) for syl in engraved]
    assert [(text, note.get("pname")) for text, note in found] == list(
        zip(["The", "sea", "is", "wide", "to", "night,", "love"], "cdgacdc", strict=True)
    )


def test_voices_that_share_a_row(path):
    song = read(path, "[V:1] c2 d2| [V:2] C4|\nD4|\n", part="1")
    reworded(song, "Row on").save(path)
    assert sung(formats.read(path)) == [("Row", 0), ("on", 2)]
    assert len(notes(formats.read(path, part="2"))) == 2


def test_line_ends_are_kept_and_the_encoding_is_kept_true(path):
    tune = "%%abc-charset iso-8859-1\n" + HEADER.replace("Home", "Café") + "C4|"
    song = load(path, tune.replace("\n", "\r\n"), "latin-1")
    expected = tune.replace("iso-8859-1", "utf-8") + "\nw: 月"
    assert saved(reworded(song, "月"), path) == expected.replace("\n", "\r\n")


@pytest.mark.parametrize(
    "text", ["a\nK:G", "50%", "a_b*c|d", "x-ray", "a\\", "&lt;", "~", "-", " "]
)
def test_words_stay_text(path, text):
    song = read(path, "C D E z|\n")
    patched = saved(with_syllables(song, ["go", text, "on"]), path)
    assert without_words(patched) == without_words(HEADER + "C D E z|\n")
    assert sung(formats.read(path))[-1] == ("on", 2)


def test_a_song_with_other_notes_is_refused(path):
    song = reworded(read(path, "C D|"), "Row on")
    with pytest.raises(InputError, match="Read it again"):
        formats.abc.patch(song, (HEADER + "C2|").encode())


@pytest.mark.parametrize("seed", range(25))
def test_read_write_read(path, seed):
    rng = random.Random(seed)
    figures = ["C", "d2", "E/F/", "G>A", "(3cde", "(EF)", "A-A", "z", "{g}B", "[CE]", '"G"^F', "|"]
    rows = (" ".join(["G", *rng.choices(figures, k=8)]) for _ in range(rng.randint(1, 5)))
    body = "".join(row + rng.choice(["\n", " \\\n", " % aside\n"]) for row in rows)
    song = random_words(read(path, body), rng)
    assert without_words(saved(song, path)) == without_words(HEADER + body)
    again = formats.read(path)
    assert syllables(again) == syllables(song)
    assert [slot.notes for slot in slots(again)] == [slot.notes for slot in slots(song)]
