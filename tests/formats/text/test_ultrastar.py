import pytest

from tests.formats.text.sheets import load, reworded, saved, texts
from underlay.errors import InputError

HEADER = "#TITLE:Home\n#BPM:120,0\n#GAP:1000\n"
NOTES = """\
: 0 4 0 O
: 4 4 2 ver
* 8 2 4  sea
: 10 2 5 ~s
- 14
: 16 4 7 Row
F 20 4 0  on
E
anything
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "song.txt"


def slots(song):
    return [slot for line in song.lines for slot in line.slots]


def test_notes_words_and_times(path):
    song = load(path, HEADER + NOTES)
    assert (song.title, texts(song)) == ("Home", ["Over seas", "Row on"])
    assert [(slot.onset, slot.seconds, slot.pitch, len(slot.notes)) for slot in slots(song)] == [
        (0, 1.0, 60, 1),
        (1, 1.5, 62, 1),
        (2, 2.0, 64, 2),
        (4, 3.0, 67, 1),
        (5, 3.5, None, 1),
    ]


def test_a_space_may_follow_its_word(path):
    trailing = NOTES.replace("ver", "ver ").replace("  sea", " sea")
    assert load(path, HEADER + trailing).lines == load(path, HEADER + NOTES).lines


def test_spaces_after_every_row_part_no_words(path):
    assert texts(load(path, HEADER + NOTES.replace("\n", " \n"))) == ["Over seas", "Row on"]


def test_relative_times(path):
    relative = NOTES.replace("- 14", "- 14 16").replace(": 16", ": 0").replace("F 20", "F 4")
    assert (
        load(path, "#RELATIVE:yes\n" + HEADER + relative).lines == load(path, HEADER + NOTES).lines
    )


def test_notes_before_the_gap_keep_their_seconds(path):
    song = load(path, HEADER + NOTES.replace(": 0 4", ": -4 4"))
    assert [(slot.onset, slot.seconds) for slot in slots(song)][:2] == [(0, 0.5), (2, 1.5)]
    assert ": -4 4 0 Un\n" in saved(reworded(song, "Under stars"), path)


def test_only_the_changed_lines_are_patched(path):
    song = load(path, HEADER + NOTES)
    assert saved(song, path) == HEADER + NOTES
    assert saved(reworded(song, "Go away"), path) == HEADER + NOTES.replace("0 O", "0 Go").replace(
        "ver", " a"
    ).replace(" sea", "way").replace("~s", "~")


def test_one_singer_of_a_duet_is_patched(path):
    duet = HEADER + "P1\n: 0 4 0 Row\nP2\n: 0 4 4 Sail\nE\n"
    song = load(path, duet, part="P2")
    assert saved(reworded(song, "Go"), path) == duet.replace("Sail", "Go")


def test_the_declared_encoding_is_obeyed_and_kept_true(path):
    song = load(path, "#ENCODING:CP1250\n" + HEADER + ": 0 4 0 łza\n", "cp1250")
    assert texts(song) == ["łza"]
    assert saved(reworded(song, "月"), path).startswith("#ENCODING:UTF8\n")


def test_words_cannot_pass_for_a_held_note(path):
    reworded(load(path, HEADER + NOTES), None, "~Go on").save(path)
    assert len(slots(load(path, path.read_text("utf-8")))) == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + ": 0 4 0 la\n: 4", "Line 5"),
        (HEADER + "E\n", "no notes"),
        ("#BPM:fast\n" + NOTES, "not a number"),
        ("#TITLE:Home\n" + NOTES, "no #BPM"),
    ],
)
def test_refusals(path, text, cause):
    with pytest.raises(InputError, match=cause):
        load(path, text)


def test_line_breaks_are_obeyed_even_in_mid_phrase(path):
    song = load(path, HEADER + ": 0 4 0 row\n- 4\n: 4 4 2 the\n: 8 4 4  boat\nE\n")
    assert texts(song) == ["row", "the boat"]
