from tests.music.tunes import TWINKLE, sing

CHORUS = (
    "72 74 76 74 72 74 76:2 77 76 74 72 74 71 72:2 76 77 79 77 76 77 79:2 81 79 77 76 74 74 72:2 "
)
BRIDGE = (
    "57 59 60 59 57 59 60:2 62 60 59 57 59 56 57:2 53 55 57 55 53 55 57:2 59 57 55 53 55 59 55:2 "
)


def test_a_short_tune_is_one_verse_whose_lines_all_get_their_own_words():
    lines = sing(TWINKLE).lines
    assert {(line.stanza, line.section, line.repeats) for line in lines} == {(0, "verse", None)}


def test_the_chorus_comes_back_with_its_words_and_the_verse_without():
    lines = sing((TWINKLE + CHORUS) * 2 + BRIDGE + CHORUS).lines
    assert [line.stanza for line in lines] == [at // 4 for at in range(24)]
    sections = ["verse", "chorus", "verse", "chorus", "bridge", "chorus"]
    assert [line.section for line in lines[::4]] == sections
    assert [line.repeats for line in lines] == [None] * 12 + [4, 5, 6, 7] + [None] * 4 + [
        4,
        5,
        6,
        7,
    ]


def test_where_there_are_words_only_the_same_words_repeat():
    song = sing("60=/One 62=two 64=three 60=/Four 62=five 64=six 67=/One, 69=two, 71=three!")
    assert [line.repeats for line in song.lines] == [None, None, 0]
