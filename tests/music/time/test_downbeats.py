import pytest

from tests.music.tunes import TWINKLE, WALTZ, score, sing, slots, voice
from underlay.errors import InputError
from underlay.song import Barline

HARMONY = "36+55+64:4 41+57+65:2 36+55+64:2 41+57+65:2 36+55+64:2 43+59+62:2 36+55+64:2 " * 2


def midi(*voices, **fields):
    return score(*voices, barred=False, **fields)


@pytest.mark.parametrize("start", [4.0, 2.33, 5.5, 4.12])
def test_one_four_time_off_the_grid_is_read_as_four_four_on_the_notes(start):
    song = sing(midi(voice(TWINKLE, start, name="Melody"), voice(HARMONY, start), meter="1/4"))
    assert song.meter == "4/4"
    assert slots(song)[0].onset == start
    assert [(slot.beat, slot.strength) for slot in slots(song)[:3]] == [(0, 3), (1, 1), (2, 2)]
    assert any("says 1/4" in remark for remark in song.remarks)


def test_a_pickup_at_time_zero_is_found():
    song = sing(midi(WALTZ, meter="3/4"))
    assert [(slot.bar, slot.beat) for slot in slots(song)[:2]] == [(0, 2), (1, 0)]


def test_a_waltz_without_a_signature_is_heard_in_three():
    assert sing(midi(WALTZ, meter=None)).meter == "3/4"


def test_right_bar_lines_are_left_alone():
    song = sing(midi(TWINKLE))
    assert (song.barlines, song.remarks) == ((Barline(0, "4/4"),), ())


def test_written_bar_lines_are_never_second_guessed():
    assert sing(score(WALTZ, meter="3/4")).barlines == (Barline(0, "3/4"),)


def test_a_short_first_bar_is_a_pickup():
    song = sing(midi(WALTZ, barlines=(Barline(0, "1/4"), Barline(1, "3/4"))))
    assert (song.meter, slots(song)[0].beat) == ("3/4", 2)


def test_the_user_sets_the_metre_and_the_pickup():
    song = sing(midi(TWINKLE), meter="3/4", pickup=2)
    assert [slot.beat for slot in slots(song)[:3]] == [1, 2, 0]
    with pytest.raises(InputError, match="negative"):
        sing(midi(TWINKLE), pickup=-1)
