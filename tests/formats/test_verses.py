"""Any verse of any song reads as it is sung, and comes back with only what was changed."""

import random

import pytest

from benchmarks.round_trip import faults, verses, with_line_changed
from tests.formats import songbook
from underlay import formats

SEEDS = range(2)
SCORES = {".musicxml": songbook.musicxml, ".abc": songbook.abc}


def syllables(song):
    return [slot.text for line in song.lines for slot in line.slots]


def assert_whole(path, sung, rng):
    assert [syllables(verse) for verse in verses(path)] == sung
    everything = formats.read(path, verse="all")
    assert syllables(everything) == [syllable for verse in sung for syllable in verse]
    assert sorted({line.verse for line in everything.lines}) == [*range(1, len(sung) + 1)]
    results = list(faults(path, path.with_stem("saved"), rng))
    assert [fault for _, fault in results] == [None] * (2 * len(sung) + 1)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("form", songbook.FORMS)
@pytest.mark.parametrize("suffix", SCORES)
def test_a_score(tmp_path, suffix, form, seed):
    rng, path = random.Random(f"{form} {seed}"), tmp_path / f"song{suffix}"
    passages, sung = songbook.song(rng, form)
    path.write_text(SCORES[suffix](passages))
    assert_whole(path, sung, rng)

    song = formats.read(path, verse="all")
    for at in rng.sample(range(len(song.lines)), k=rng.randint(1, len(song.lines))):
        song = with_line_changed(song, at)
    song.save(path)
    assert syllables(formats.read(path, verse="all")) == syllables(song)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("manner", songbook.MIDI_MANNERS)
def test_a_midi_file(tmp_path, manner, seed):
    rng, path = random.Random(f"{manner} {seed}"), tmp_path / "song.mid"
    assert_whole(path, songbook.midi(path, rng, manner), rng)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("suffix", [".ustx", ".ust", ".svp", ".lrc", ".cho", ".txt"])
def test_a_file_of_one_verse(tmp_path, suffix, seed):
    rng, path = random.Random(seed), tmp_path / f"song{suffix}"
    text, sung = songbook.one_verse(rng, suffix)
    path.write_text(text, encoding="utf-8")
    assert_whole(path, sung, rng)
