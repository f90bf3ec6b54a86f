from underlay.music import Syllable
from underlay.music.words.text import break_hints


def test_a_row_too_short_to_fill_a_screen_was_not_broken_to_fit_one():
    rows = ["But hey", "yeah we walk the long", "road"]
    syllables = [
        Syllable(w, starts_line=not at) for row in rows for at, w in enumerate(row.split())
    ]
    hints = break_hints(syllables)
    assert hints[2] > hints[7] > 0
