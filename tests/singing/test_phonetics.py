import pytest

from underlay.singing.part import Sound
from underlay.singing.phonetics import for_kokoro, for_piper


@pytest.mark.parametrize(
    ("sound", "american", "british", "kokoro"),
    [
        (Sound("CH OW Z", 1), "tʃ ˈoʊ z", "tʃ ˈəʊ z", "ʧ ˈO z"),
        (Sound("N AA T", 1), "n ˈɑː t", "n ˈɒ t", "n ˈɑ t"),
        (Sound("DH AH", 0), "ð ə ", "ð ə ", "ð ə "),
        (Sound("S T R IY M Z", 1), "stɹ ˈiː mz", "stɹ ˈiː mz", "stɹ ˈi mz"),
    ],
)
def test_english_is_spelled_as_each_voice_learned_it(sound, american, british, kokoro):
    assert " ".join(for_piper(sound, american=True)) == american
    assert " ".join(for_piper(sound, american=False)) == british
    assert " ".join(for_kokoro(sound)) == kokoro


@pytest.mark.parametrize(
    ("pinyin", "spelling"),
    [("xiang", "ɕj a→ ŋ"), ("shi", "ʂ ɨ→ "), ("yuan", "ɥ ɛ→ n"), ("lv", "l y→ "), ("n", "n ə→ n")],
)
def test_a_glide_goes_before_the_beat_and_a_nasal_after_the_hold(pinyin, spelling):
    assert " ".join(for_kokoro(Sound(pinyin, 3))) == spelling
