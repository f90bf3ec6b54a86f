from dataclasses import replace

import pytest

from tests.formats.scores import with_syllables
from tests.music.tunes import notes, score, sing
from underlay.music import Voice
from underlay.singing.part import part_of


def sung(tune, words=None):
    song = sing(tune, lines=[99])
    song = replace(with_syllables(song, words) if words else song, tempo=60)
    return [syllable for phrase in part_of(song) for syllable in phrase.syllables]


@pytest.mark.parametrize(
    ("words", "phones"),
    [
        ("fi- re heav'n", ["F AY", "ER", "HH EH V N"]),
        ("银 行 行", ["yin", "hang", "xing"]),
        ("愛 ba- by", ["ai", "B EY", "B IY"]),
        ("the‿old 你好 ?", ["DH AH", "OW L D", "ni", "hao", "L AA"]),
        ("の ♪ !", ["L AA"] * 3),
    ],
)
def test_words_are_said_as_they_lie_under_the_notes(words, phones):
    assert [each.sound.phones for each in sung("60 62 64", words)] == phones


def test_a_word_with_too_few_syllables_is_held():
    (held,) = sung("60 62", "stre- ngth")
    assert (held.pitches, held.end) == (((0, 60), (1, 62)), 2)


@pytest.mark.parametrize(("written", "pitch"), [(36, 48), (45, 45), (76, 76), (96, 72)])
def test_a_tune_is_moved_by_octaves_only_if_no_one_could_sing_it(written, pitch):
    assert sung(f"{written} {written}")[0].pitches == ((0, pitch),)


def test_notes_that_have_their_own_times_keep_them():
    timed = [
        replace(note, seconds=at) for note, at in zip(notes("60 62 64"), (5, 6, 8), strict=True)
    ]
    assert [each.start for each in sung(score(Voice(notes=tuple(timed))))] == [5, 6, 8]


def test_a_breath_is_taken_between_lines_and_in_an_endless_one():
    first, second = part_of(replace(sing("60 " * 30, lines=[30]), tempo=60))
    assert first.syllables[-1].end < second.syllables[0].start - 0.05
