from underlay import Slot
from underlay.writing.rules.shape import shape


def test_english_is_told_the_beats_and_the_rests():
    notes = [(0, 1), (1, 3), (1.5, 0), (2, 1), (5, 3), (6, 1)]
    slots = [Slot(onset=onset, duration=0.5, strength=strength) for onset, strength in notes]
    assert shape(slots, "en") == "da DUM da da / DUM da"


def test_mandarin_is_told_the_pitches_and_a_metre_has_neither():
    assert shape([Slot(pitch=pitch) for pitch in (64, 62, 69)], "zh") == "2 0 7"
    assert shape([Slot()] * 3, "zh") is shape([Slot()] * 3, "en") is None
