import pytest

from tests.formats.text.sheets import load
from tests.music.tunes import pitches, slots
from underlay import InputError


@pytest.fixture
def read(tmp_path):
    return lambda text, **choices: load(tmp_path / "tune.txt", text, **choices)


def test_key_metre_tempo_octaves_and_a_pickup(read):
    song = read("小河\n1=bE 3/4 ♩=72\n作曲：某人\n5, | 1 - #4 | i 0 2̇ | 6̣ - - | - - ‖\n")
    assert (song.title, song.meter, song.tempo) == ("小河", "3/4", 72)
    assert [(x.onset, x.duration, x.pitch) for x in slots(song)] == [
        (0, 1, 58), (1, 2, 63), (3, 1, 69), (4, 1, 75), (6, 1, 77), (7, 5, 60),
    ]  # fmt: skip
    assert slots(song)[1].strength == 3


@pytest.mark.parametrize(
    "bar",
    [
        "3 35 6.5 3",
        "3 3_ 5_ 6_. 5__ 3",
        "3 3̲5̲ 6̲·5̳ 3",
        "３ ３/ ５/ ６/. ５// ３",
        "3 q3 q5 q6. s5 3",
    ],
)
def test_ways_to_type_short_notes(read, bar):
    assert [x.onset for x in slots(read(f"1=C 4/4\n{bar} | 1 - - - |"))] == [
        0,
        1,
        1.5,
        2,
        2.75,
        3,
        4,
    ]


def test_repeats_and_endings_are_sung(read):
    song = read("1=C 2/4\n|: 1 2 |[1 3 - :|[2 5 - | 6 6 | 5 5 | 1 - ||")
    assert [pitch for (pitch,) in pitches(song)][:6] == [60, 62, 64, 60, 62, 67]


def test_words_go_under_their_notes_verse_by_verse(read):
    text = "1=D 2/4\n3 (35) | 6 5 | 5 - |\n1.小 河 流 过 来\n2.明 月 - 照 我 心\n"
    assert (read(text).lyric, read(text, verse=2).lyric) == ("小河流过来", "明月照我心")
    assert pitches(read(text))[1] == [66, 69]


def test_a_bar_that_does_not_add_up_is_fitted_and_named(read):
    song = read("1 2 3 4 | 5 5 6 6 5 5 3 3 | 1 - - - |")
    assert slots(song)[-1].onset == 8
    assert "Bar 2" in song.remarks[0]


def test_a_wrong_sign_is_named(read):
    with pytest.raises(InputError, match="Row 3 has '9'"):
        read("1=C\n1 2 3 4 |\n5 9 5 - |")


def test_a_lyric_that_counts_is_no_tune(read):
    assert read("1 2 3 4\nOpen the door\n").source.format == "text"
