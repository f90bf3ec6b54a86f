import pytest

from tests.formats.synth.projects import slots, ust
from tests.formats.text.sheets import load, reworded, saved, texts
from underlay.errors import InputError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "song.ust"


def test_the_last_note_needs_no_end_mark(path):
    song = load(path, ust(["さ", None, "く"]).removesuffix("\n[#TRACKEND]\n"), "cp932")
    assert [(slot.text, slot.onset) for slot in slots(song)] == [("さ", 0), ("く", 2)]


def test_version_2_places_notes_and_has_a_metre(path):
    note = "[#{}]\nDelta={}\nDuration=240\nLength=960\nLyric=ra\nNoteNum=60\n"
    song = load(
        path, "[#SETTING]\nTimeSignatures=(3/4/0),\n" + note.format(0, 480) + note.format(1, 960)
    )
    assert song.meter == "3/4"
    assert [(slot.onset, slot.duration) for slot in slots(song)] == [(1, 0.5), (3, 0.5)]


def test_the_declared_charset_is_obeyed(path):
    assert texts(load(path, ust(["愛"]).replace("1.2", "1.2\nCharset=Big5"), "big5")) == ["愛"]


def test_shift_jis_is_kept_while_it_holds_the_words(path):
    song = load(path, ust(["さ", "く"]), "cp932")
    assert saved(reworded(song, "明月"), path, "cp932") == ust(["明", "月"])


@pytest.mark.parametrize("old", ["さ", "sa"])
def test_a_change_to_utf8_is_declared(path, old):
    song = reworded(load(path, ust([old]), "cp932"), "风")
    assert saved(song, path) == ust(["风"]).replace("1.2", "1.2\nCharset=UTF-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ust(["la"]).replace("Length=480", "Length=long"), r"\[#0000\] has no number for Length"),
        (ust([None]), "no notes"),
        ("[#0]\n" * 200_010, "limit of 200,000"),
    ],
    ids=range(3),
)
def test_refusals(path, text, cause):
    with pytest.raises(InputError, match=cause):
        load(path, text)
