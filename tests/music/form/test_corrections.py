import pytest

from tests.music.tunes import TWINKLE, lengths, pitches, sing, slots
from underlay.errors import InputError


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ({"lines": [8, 6]}, [8, 6, 8, 6]),
        ({"lines": [12]}, [12, 12, 4]),
        ({"split": [(2, 4)]}, [7, 4, 3, 7, 7]),
        ({"join": [1]}, [14, 7, 7]),
        ({"join": [1], "split": [(2, 2), (4, 3)]}, [9, 5, 7, 3, 4]),
        ({"hold": [(1, 4)]}, [6, 7, 7, 7]),
        ({"hold": [(2, 1)]}, [7, 6, 7, 7]),
    ],
)
def test_corrections_count_in_the_uncorrected_tune(correction, expected):
    assert lengths(sing(TWINKLE, **correction)) == expected


def test_a_held_note_joins_the_syllable_before():
    assert pitches(sing("60 62 64", hold=[(1, 2)])) == [[60, 62], [64]]


def test_a_released_melisma_has_a_slot_for_each_note_but_keeps_its_ties():
    song = sing("60 (62 ~62 64", release=[(1, 1)])
    assert pitches(song) == [[60], [62, 62], [64]]
    assert [slot.beat for slot in slots(song)] == [0, 1, 3]


@pytest.mark.parametrize(
    "correction",
    [{"lines": [0]}, {"join": [4]}, {"split": [(5, 1)]}, {"release": [(1, 8)]}, {"hold": [(1, 1)]}],
)
def test_a_correction_that_fits_nowhere_is_refused(correction):
    with pytest.raises(InputError):
        sing(TWINKLE, **correction)
