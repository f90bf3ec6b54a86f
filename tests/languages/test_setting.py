import pytest

from underlay import languages
from underlay.errors import InputError
from underlay.song import Line, Slot


def notes(count):
    return Line(section="verse", slots=tuple(Slot(pitch=60 + at) for at in range(count)))


def test_words_are_set_and_the_notes_kept():
    line = languages.set_words(notes(3), "Over fire,", languages.get("en"))
    assert (line.text, line.section) == ("Over fire,", "verse")
    assert [(slot.text, slot.word_end, slot.pitch) for slot in line.slots] == [
        ("O", False, 60),
        ("ver", True, 61),
        ("fire,", True, 62),
    ]


def test_an_underscore_leaves_a_slot_open():
    line = languages.set_words(notes(5), "明月__光", languages.get("zh"))
    assert [slot.text for slot in line.slots] == ["明", "月", None, None, "光"]


def test_words_that_cannot_fit_are_refused():
    with pytest.raises(InputError, match="2 syllables where the tune has 5"):
        languages.set_words(notes(5), "the sea", languages.get("en"))
