import pytest

from underlay.errors import InputError
from underlay.formats.text import beat_sequence


def placed(text):
    lines = beat_sequence.parse(text).lines
    return [[(slot.bar, slot.beat, slot.strength) for slot in line.slots] for line in lines]


def test_bars_and_strengths_follow_from_the_beats():
    assert placed("1 3 0 / 0 2 2") == [
        [(0, 1, 1), (0, 3, 1), (1, 0, 3)],
        [(2, 0, 3), (2, 2, 2), (2, 2, 0)],
    ]


@pytest.mark.parametrize(
    "text", ["130/01", "1,3|0\r\n0,1\n", "１　３　０／０　１", "/1 3 0 // 0 1"]
)
def test_it_may_be_typed_in_many_ways(text):
    assert placed(text) == placed("1 3 0 / 0 1")


@pytest.mark.parametrize("text", ["", " / ", "1 2 3 4", "one two", "-1 0"])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="from 0 to 3"):
        beat_sequence.parse(text)
