"""ABC files and synthesizer projects from the shared data, where a checkout has it."""

import random
from pathlib import Path

import pytest

from tests.formats.rewording import random_words, syllables
from underlay import formats

MELODIES = Path(__file__).parents[3] / "shared" / "data" / "melodies"
FILES = sorted([*MELODIES.glob("abc/*"), *MELODIES.glob("synth/*")])


@pytest.mark.parametrize("file", FILES, ids=[file.name for file in FILES])
def test_read_and_written_back(file, tmp_path):
    song, copy = formats.read(file), tmp_path / file.name
    song.save(copy)
    assert copy.read_bytes() == file.read_bytes()
    song = random_words(song, random.Random(0))
    song.save(copy)
    assert syllables(formats.read(copy, track=song.source.track)) == syllables(song)
