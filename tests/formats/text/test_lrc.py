import pytest

from tests.formats.text.sheets import load, reworded, saved, texts
from underlay import formats
from underlay.errors import InputError
from underlay.song import Line, Slot, Song

LRC = (
    "[ti:Home]\r\n[offset:+500]\r\n"
    "[00:00.00]Home - Ann Lee\r\n[00:01.00]作词：某人\r\n[00:02.00]二胡：某人\r\n"
    "[00:10.00][00:30.00]Row on home\r\n"
    "[00:20.5]<00:20.50>O<00:21.00>ver <00:22.00>seas<00:23.00>\r\n"
    "[00:20.5]越过大海\r\n"
    "[00:25:00]\r\n"
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "song.lrc"


def test_lines_come_in_order_of_time_without_credits_or_translations(path):
    song = load(path, LRC)
    assert song.title == "Home"
    assert texts(song) == ["Row on home", "Over seas", "Row on home"]
    assert [(line.stanza, line.repeats) for line in song.lines] == [(0, None), (0, None), (1, 0)]
    assert "3 more" in song.remarks[0]


def test_times_allow_for_the_offset(path):
    times = [[slot.seconds for slot in line.slots] for line in load(path, LRC).lines]
    assert times == [[9.5, None, None], [20.0, 20.5, 21.5], [29.5, None, None]]


def test_only_the_words_and_their_credit_change(path):
    song = reworded(load(path, LRC), "Sail away", "Go again", "Sail away")
    uncredited = LRC.replace("[00:01.00]作词：某人\r\n", "")
    assert saved(song, path) == uncredited.replace("Row on home", "Sail away").replace(
        "O<00:21.00>ver <00:22.00>seas", "Go <00:21.00>a<00:22.00>gain"
    )


def test_a_shared_row_is_parted_when_its_words_differ(path):
    song = reworded(load(path, LRC), "Sail away")
    assert "\r\n[00:10.00]Sail away\r\n[00:30.00]Row on home\r\n" in saved(song, path)


@pytest.mark.parametrize(("words", "encoding"), [("明月光", "gbk"), ("明月㐂", "utf-8")])
def test_the_encoding_is_kept_if_it_can_be(path, words, encoding):
    song = load(
        path, "[00:01.00]女：長亭外\n[00:05.00]古道邊\n", "gbk" if encoding == "gbk" else "big5"
    )
    assert saved(reworded(song, words), path, encoding).startswith(f"[00:01.00]女：{words}\n")


def test_a_new_file_is_timed_by_seconds_or_else_by_the_tempo(path):
    lines = [Slot(text="one", seconds=59.999), Slot(text="two", onset=100.0)]
    song = Song(tempo=60.0, lines=tuple(Line(slots=(slot,)) for slot in lines))
    assert saved(song, path) == "[01:00.00]one\n[01:40.00]two\n"


def test_it_is_recognised_under_another_suffix(tmp_path):
    assert load(tmp_path / "song.txt", LRC).source.format == "lrc"


def test_times_are_needed(path):
    with pytest.raises(InputError, match="needs a time"):
        formats.read("CM").save(path)
    with pytest.raises(InputError, match="No line has a time"):
        load(path, "Row on home\n")
