"""What holds for every format of lyrics without notes."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from underlay import formats
from underlay.formats.text.sheet import line_of
from underlay.song import Song

WORDS = ["row", "over", "Chorus", "Title:", "Am", "月光", "副歌", "_", "7", "I'm"]
SYNTAX = ["[G]", "[00:01.00]", "<b>", "{eoc}", "#", "1.", "\\", "(x2)", "\n", "作词：", "男："]

lines = st.builds(
    lambda before, word, after: line_of(" ".join([*before, word, *after])),
    st.lists(st.sampled_from(WORDS + SYNTAX), max_size=2),
    st.sampled_from(WORDS[:-2]),
    st.lists(st.sampled_from(WORDS + SYNTAX), max_size=2),
)
stanzas = st.tuples(
    st.sampled_from([None, "verse", "chorus", "pre-chorus"]),
    st.lists(lines, min_size=1, max_size=3),
)


@st.composite
def songs(draw):
    built = []
    for stanza, (section, members) in enumerate(draw(st.lists(stanzas, min_size=1, max_size=4))):
        for line in members:
            slots = tuple(replace(slot, seconds=float(len(built))) for slot in line.slots)
            built.append(replace(line, section=section, stanza=stanza, slots=slots))
    return Song(title=draw(st.sampled_from([None, "Home", "a}\n[b]"])), lines=tuple(built))


def syllables(song):
    return [["".join(filter(str.isalpha, s.text or "")) for s in line.slots] for line in song.lines]


@pytest.mark.parametrize("suffix", [".txt", ".lrc", ".cho"])
@settings(derandomize=True, deadline=None, max_examples=100)
@given(song=songs())
def test_words_stay_words_and_saving_again_changes_nothing(tmp_path_factory, suffix, song):
    path = tmp_path_factory.getbasetemp() / f"sheet{suffix}"
    song.save(path)
    again = formats.read(path)
    assert syllables(again) == syllables(song)
    if suffix != ".lrc":
        assert [line.section for line in again.lines] == [line.section for line in song.lines]
    again.save(path)
    assert [line.slots for line in formats.read(path).lines] == [line.slots for line in again.lines]


@pytest.mark.parametrize("suffix", [".txt", ".lrc", ".cho"])
def test_neither_a_dash_nor_an_odd_section_changes_what_is_sung(tmp_path, suffix):
    texts = ["Hold on - the night is long", "I'm sailing home"]
    lines = [replace(line_of(text), section="verse [slow]") for text in texts]
    timed = (
        replace(o, slots=tuple(replace(s, seconds=9.0 * n) for s in o.slots))
        for n, o in enumerate(lines)
    )
    Song(lines=tuple(timed)).save(tmp_path / f"song{suffix}")
    assert [line.text for line in formats.read(tmp_path / f"song{suffix}").lines] == texts
