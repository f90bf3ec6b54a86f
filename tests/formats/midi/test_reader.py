import pytest

from tests.formats.scores import meta, midi_file, played, words
from tests.music.tunes import TWINKLE, pitches, slots
from underlay import formats
from underlay.errors import InputError

SIX = played("60 62 64 65 67 69")


@pytest.fixture
def read(tmp_path):
    return lambda *tracks, **choices: formats.read(
        midi_file(tmp_path / "t.mid", *tracks), **choices
    )


def texts(song):
    return [line.text for line in song.lines]


@pytest.mark.parametrize(
    "events",
    [
        pytest.param(words("O|ver |there\r|Hold |me |now "), id="lyric events"),
        pytest.param(words("O|ver |there |Hold |me |now") + words("\r", start=2.9), id="lone CR"),
        pytest.param(words("\\O|ver| there|/Hold| me| now", "text"), id="karaoke"),
        pytest.param(words("O|ver[va] |there\\r|Hold |me |now"), id="ruby and escapes"),
        pytest.param(words("O-|ver|there\n|Hold|me|now"), id="hyphens"),
        pytest.param(words("O|ver|there\r|Hold|me|now"), id="no word marks"),
        pytest.param(words("Over there") + words("/Hold me now", start=3), id="a line an event"),
    ],
)
def test_every_convention_for_words_gives_the_same_lines(read, events):
    song = read(SIX, events)
    assert texts(song) == ["Over there", "Hold me now"]
    assert [slot.onset for slot in slots(song)] == [0, 1, 2, 3, 4, 5]


def test_headers_and_credits_are_not_sung(read):
    credits = words("@TMy Song", "text") + words("Sequenced by somebody, 1996", "text")
    song = read(SIX, credits + words("a| b| c| d| e| f", "text"))
    assert (song.title, texts(song)) == ("My Song", ["a b c d e f"])


def test_chord_names_are_not_sung(read):
    assert texts(read(SIX + words("C|Am|F|G7|C/E|Dm7", "text"))) == [None]


@pytest.mark.parametrize("hold", ["-", "+", "*", "", " "])
def test_a_hold_mark_carries_the_syllable_on(read, hold):
    assert pitches(read(played("60 62 64") + words(f"a |{hold}|b "))) == [[60, 62], [64]]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("月亮代表我心", "utf-8"),
        ("月亮代表我心", "gbk"),
        ("這裡風景真好", "big5"),
        ("さくらさくら", "shift_jis"),
    ],
)
def test_the_encoding_is_found(read, text, encoding):
    assert texts(read(SIX + words("|".join(text), encoding=encoding))) == [text]


def test_the_encoding_can_be_given(read):
    events = words("|".join("даирук"), encoding="cp1251")
    assert texts(read(SIX + events, encoding="cp1251")) == ["д а и р у к"]


def test_each_lyric_track_is_a_verse(read):
    tracks = SIX, words("a |b |c |d |e |f "), words("u |v |w |x |y |z ")
    assert texts(read(*tracks)) == ["a b c d e f"]
    assert texts(read(*tracks, verse=2)) == ["u v w x y z"]
    with pytest.raises(InputError, match="no verse 3"):
        read(*tracks, verse=3)


def test_a_chosen_track_is_read_with_its_own_words(read):
    alto = played("55 57 59 60 62 64", 1) + words("u |v |w |x |y |z ")
    assert texts(read(SIX + words("a |b |c |d |e |f "), alto, track=1)) == ["u v w x y z"]


def test_the_tune_is_one_channel_of_a_type_0_file_and_never_the_drums(read):
    song = read(played(TWINKLE, 9) + played("36:4 43:4 " * 4, 1) + played(TWINKLE, 5))
    assert (song.source.track, song.source.channel, len(slots(song))) == (0, 5, 28)


def test_the_first_track_sets_the_metre_and_the_tempo(read):
    conductor = meta("time_signature", numerator=6, denominator=8) + meta(
        "set_tempo", tempo=750_000
    )
    song = read(conductor, meta("time_signature") + SIX)
    assert (song.meter, song.tempo) == ("6/8", 80)


def test_a_note_that_is_never_released_ends_with_its_track(read):
    assert [slot.duration for slot in slots(read(SIX[:3] + meta("marker", 3)))] == [1, 2]


def test_a_file_without_notes_is_refused(read):
    with pytest.raises(InputError, match="no notes"):
        read(words("a|b|c"))
