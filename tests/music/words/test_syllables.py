import pytest

from tests.music.tunes import notes, sing
from underlay.music import find_word_ends
from underlay.music.words.syllables import spread_words


@pytest.mark.parametrize(
    "line",
    [
        "O wor-ship the King",
        "Our Shield and De-fen-der,",
        "in, to the Fa-ther",
        "he kill-eth",
        "明 山",
    ],
)
def test_bare_syllables_are_rejoined_into_words(line):
    ends = [not part.endswith("-") for part in line.replace("-", "- ").split()]
    assert find_word_ends(line.replace("-", " ").split()) == ends


def test_whole_words_are_spread_over_their_notes():
    spread = spread_words(notes("60=over 62 64=the 65=water 67"))
    assert [(note.syllable.text, note.syllable.word_end) for note in spread] == [
        ("o", False),
        ("ver", True),
        ("the", True),
        ("wa", False),
        ("ter", True),
    ]


@pytest.mark.parametrize(
    ("tune", "text", "lang"),
    [
        ("60=1.~O- 62=ver 64=me", "Over me", "en"),
        ("60=1.明 62=山， 64=水", "明山，水", "zh"),
        ("60=我 62=的 64=ba- 65=by", "我的 baby", "zh"),
    ],
)
def test_a_line_is_spaced_as_its_script_is_and_loses_its_verse_number(tune, text, lang):
    song = sing(tune)
    assert (song.lines[0].text, song.lang) == (text, lang)
