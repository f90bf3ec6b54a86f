import mido
import pytest

from tests.formats.scores import messages, meta, midi_file, played, texts_in, with_syllables, words
from underlay import formats
from underlay.formats.midi import smf

TUNE = meta("track_name", name="Melody") + played("60 62 64 65", start=4)
NEW = [(4, "o"), (5, "ver "), (6, "the "), (7, "sea ")]


@pytest.fixture
def patched(tmp_path):
    def patch(*tracks, syllables="o- ver the sea", suffix=".mid", **choices):
        song = formats.read(midi_file(tmp_path / "in.mid", *tracks), **choices)
        with_syllables(song, syllables).save(tmp_path / f"out{suffix}")
        return messages(tmp_path / f"out{suffix}")

    return patch


def test_only_the_words_change(patched, tmp_path):
    extras = [(4.5, mido.Message("pitchwheel", pitch=99)), (0, mido.Message("sysex", data=[1, 2]))]
    tune, _ = patched(TUNE + extras + words("a |b |c |d ", start=4), played("36:4 43:4", 1))
    assert texts_in(tune) == NEW
    before, after = (
        [event for event in track if event[1].type != "lyrics"]
        for track in (messages(tmp_path / "in.mid")[0], tune)
    )
    assert before == after
    old, new = (smf.File.parse((tmp_path / name).read_bytes()) for name in ("in.mid", "out.mid"))
    assert (old.header, old.tracks[1]) == (new.header, new.tracks[1])


def test_new_words_replace_their_own_verse_alone(patched):
    verses = words("a |b |c |d ", start=4), words("w |x |y |z ", start=4)
    tune, first, second = patched(TUNE, *verses, verse=2)
    assert (texts_in(tune), texts_in(first), texts_in(second)) == ([], texts_in(verses[0]), NEW)


def test_old_words_go_even_if_they_were_too_loosely_timed_to_read(patched):
    assert texts_in(patched(TUNE, words("a |b |c |d ", start=4.5))[1]) == []


def test_another_singer_keeps_their_words(patched):
    alto = played("55 57 59 60", 1, start=4) + words("w |x |y |z ", start=4)
    _, alto = patched(TUNE + words("a |b |c |d ", start=4), alto)
    assert [text for _, text in texts_in(alto)] == ["w ", "x ", "y ", "z "]


def test_karaoke_text_is_replaced_where_it_was_and_credits_stay(patched):
    old = words("@TTitle|by me", "text") + words("\\a| b| c| d", "text", start=4)
    _, text = patched(TUNE, old)
    assert [t for _, t in texts_in(text, "text")] == [
        "@TTitle",
        "by me",
        "\\o",
        "ver",
        " the",
        " sea",
    ]


def test_saving_as_karaoke_adds_the_text_that_players_look_for(patched):
    [tune] = patched(TUNE, suffix=".kar")
    assert [t for _, t in texts_in(tune, "text")][:3] == ["@KMIDI KARAOKE FILE", "\\o", "ver"]


def test_the_files_own_hold_mark_is_kept_for_its_synthesiser(patched):
    [tune] = patched(TUNE + words("明|+|山|水", start=4, encoding="gbk"), syllables="春 风 来")
    assert texts_in(tune) == [(4, "春"), (5, "+"), (6, "风"), (7, "来")]


def test_words_are_never_taken_for_marks(patched, tmp_path):
    patched(TUNE, syllables=["@home", "and/or", "\\x", "a\nb"], suffix=".kar")
    assert [len(line.slots) for line in formats.read(tmp_path / "out.kar").lines] == [4]
