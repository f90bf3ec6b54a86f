"""Whatever the tune, reading what was written gives the same syllables on the same notes."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.scores import with_syllables
from tests.music.tunes import lengths, score, sing, slots
from underlay import formats

SUFFIXES = [".mid", ".kar", ".musicxml", ".mxl", ".json"]


@st.composite
def songs(draw, durations):
    note = st.tuples(st.sampled_from(["", "", "", "(", "r:1 "]), st.integers(48, 84), durations)
    tune = " ".join(f"{a}{b}:{c}" for a, b, c in draw(st.lists(note, min_size=1, max_size=40)))
    meter = draw(st.sampled_from(["4/4", "3/4", "6/8", "2/2", "5/4", "7/8"]))
    return sing(score(tune, meter=meter), pickup=draw(st.sampled_from([0, 0.5, 1])))


def lettered(song, alphabet):
    return with_syllables(song, (alphabet[at % len(alphabet)] for at in count()))


def sung(song):
    return [(slot.text, slot.onset, slot.duration, slot.pitch) for slot in slots(song)]


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(song=songs(st.sampled_from([0.25, 0.5, 0.75, 1, 1.5, 2, 5])))
def test_a_new_file_and_then_its_patch_keep_every_slot_and_line(tmp_path_factory, suffix, song):
    path = tmp_path_factory.mktemp("song") / f"tune{suffix}"
    for alphabet in (["Oh,", "Né", "Joe's", '"Yes"'], "春风又绿江南岸"):
        written = lettered(song, alphabet)
        written.save(path)
        song = formats.read(path)
        assert sung(song) == sung(written)
        # A single line has no break to mark, so the reader is free to find one.
        assert lengths(song) == lengths(written) or len(written.lines) == 1


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(song=songs(st.floats(0.05, 3).map(lambda length: round(length, 3))))
def test_no_syllable_is_lost_however_free_the_timing(tmp_path_factory, suffix, song):
    path = tmp_path_factory.mktemp("song") / f"tune{suffix}"
    written = lettered(song, "春风又绿江南岸")
    written.save(path)
    assert [(slot.text, slot.pitch) for slot in slots(formats.read(path))] == [
        (slot.text, slot.pitch) for slot in slots(written)
    ]
