"""What holds for all three synthesizers."""

import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from tests.formats.rewording import random_words, syllables, with_syllables
from tests.formats.synth.projects import slots, svp, ust, ustx
from tests.formats.text.sheets import load, reworded, saved, texts
from underlay import formats


def _ustx_lyrics(text):
    return [note["lyric"] for note in yaml.safe_load(text)["voice_parts"][0]["notes"]]


def _ust_lyrics(text):
    return [lyric for lyric in re.findall(r"(?m)^Lyric=(.*)", text) if lyric != "R"]


def _svp_lyrics(text):
    return [note["lyrics"] for note in json.loads(text[:-1])["tracks"][0]["mainGroup"]["notes"]]


@dataclass
class Synth:
    path: Path
    make: Callable
    lyrics_of: Callable
    hold: str

    def read(self, lyrics, **choices):
        return load(self.path, self.make(lyrics), **choices)

    def write(self, song):
        """The lyrics, as a plain reader of the file's syntax finds them."""
        return self.lyrics_of(saved(song, self.path))


@pytest.fixture(params=["ustx", "ust", "svp"])
def synth(request, tmp_path):
    kinds = {
        "ustx": (ustx, _ustx_lyrics, "+~"),
        "ust": (ust, _ust_lyrics, "+~"),
        "svp": (svp, _svp_lyrics, "-"),
    }
    return Synth(tmp_path / f"song.{request.param}", *kinds[request.param])


def shape(song):
    return [(slot.text, len(slot.notes)) for slot in slots(song)]


def test_a_word_is_spread_over_its_plus_notes(synth):
    song = synth.read(["silver", synth.hold, "+", "+", "sea", "+", None, "br"])
    assert shape(song) == [("sil", 2), ("ver", 2), ("sea", 2)]
    assert (texts(song), song.tempo, slots(song)[1].seconds) == (["silver sea"], 90, 1.333)


@pytest.mark.parametrize("word", ["月", "xiao", "ら"])
def test_a_plus_after_one_syllable_holds_it(synth, word):
    assert shape(synth.read([word, "+", "liao", "+"])) == [(word, 2), ("liao", 2)]


def test_default_lyrics_are_no_words(synth):
    song = synth.read(["la", "la", "+", "la"])
    assert shape(song) == [(None, 1), (None, 2), (None, 1)]
    assert synth.write(song) == ["la", "la", "+", "la"]


def test_aliases_and_hints_are_not_part_of_the_word(synth):
    song = synth.read(["- さ_B3", "a く↑", "live[l ih v]"])
    assert [slot.text for slot in slots(song)] == ["さ", "く", "live"]


def test_a_word_is_written_whole_without_its_punctuation(synth):
    song = synth.read(["明", "+", "月", "几", "+", "时"])
    lyrics = synth.write(reworded(song, "Remember, no!"))
    assert lyrics == ["Remember", synth.hold, "+", "+", synth.hold, "no"]


def test_a_rest_divides_a_word(synth):
    song = synth.read(["明", None, "月"], lines=[2])
    assert synth.write(reworded(song, "silver")) == ["sil", "ver"]


def test_unchanged_words_stay_as_typed(synth):
    song = synth.read(["live[l ih v]", "+", "inside", "+"])
    assert synth.write(reworded(song, "live out side")) == ["live[l ih v]", "+", "out", "side"]


def test_only_the_lyrics_change(synth):
    song = reworded(synth.read(["row", "the", "boat"]), "sail my ship")
    assert saved(song, synth.path) == synth.make(["sail", "my", "ship"])


@pytest.mark.parametrize("text", ['"}], x: [', "a\n[#0009]\nLength=1", "+", "-", "R", "br", "null"])
def test_words_stay_text(synth, text):
    assert len(synth.write(with_syllables(synth.read(["a", "b", "c"]), ["go", text, "on"]))) == 3
    assert [len(slot.notes) for slot in slots(formats.read(synth.path))] == [1, 1, 1]


@pytest.mark.parametrize("seed", range(10))
def test_read_write_read(synth, seed):
    rng = random.Random(seed)
    figures = [["ら"], ["月", "+"], ["sea", synth.hold], ["ocean", "+"], ["go", None]]
    lyrics = [lyric for figure in rng.choices(figures, k=20) for lyric in figure]
    song = random_words(synth.read(lyrics), rng)
    song.save(synth.path)
    again = formats.read(synth.path)
    assert syllables(again) == syllables(song)
    assert [slot.notes for slot in slots(again)] == [slot.notes for slot in slots(song)]
