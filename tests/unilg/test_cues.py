from underlay.music.time.meter import Meter
from underlay.unilg.cues import LARGEST, Cues, cues_of


def test_words_tones_and_metre_are_told_around_an_open_slot():
    cues = cues_of("月光_我", Meter(2, 4))
    assert [(cue.place_in_word, cue.tone) for cue in cues] == [(2, 4), (4, 1), (0, 0), (1, 3)]
    assert cues[2] == Cues(0, 0, 0, 2)
    assert cues[0].word_class == cues[1].word_class != cues[3].word_class


def test_every_character_has_cues_that_fit_their_tables():
    line = "a 1𠀀說不出的一心一意。"
    cues = cues_of(line, Meter(7, 8))
    assert len(cues) == len(line)
    assert all(0 <= n <= most for cue in cues for n, most in zip(cue, LARGEST, strict=True))
