import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest

import underlay

RELEASE = Path(__file__).parent / "ce06586"
EXAMPLES = Path(__file__).parents[2] / "examples"


def held_of(stored, opened):
    """What was opened, without any field that has been added since."""
    if isinstance(stored, dict):
        return {key: held_of(value, opened[key]) for key, value in stored.items()}
    if isinstance(stored, list):
        return [held_of(*pair) for pair in zip(stored, opened, strict=True)]
    return opened


@pytest.mark.parametrize(
    ("lang", "tune", "words"),
    [
        ("en", "twinkle.mid", "Silver river, run to me"),
        ("zh", "jasmine-flower.mid", "月光照着我的故乡"),
    ],
)
def test_a_song_opens_with_every_value(lang, tune, words):
    stored = json.loads((RELEASE / f"song-{lang}.json").read_bytes())
    del stored["format"], stored["source"]["content"]
    song = underlay.read(RELEASE / f"song-{lang}.json")
    assert held_of(stored, asdict(song)) == stored
    assert song.source.content == (EXAMPLES / tune).read_bytes()
    first, second = song.lines
    assert (first.text, first.locked, second.alternatives) == (words, True, (words,))
    assert ("avoid", True) in [(problem.rule, problem.hard) for problem in first.problems]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_saved_again_it_still_patches_its_own_tune(lang, tmp_path):
    song = underlay.read(RELEASE / f"song-{lang}.json")
    song.save(tmp_path / "again.json")
    again = underlay.read(tmp_path / "again.json")
    assert again == song
    # The release left the file's own title in place.
    replace(again, title=None).save(tmp_path / "song.mid")
    assert (tmp_path / "song.mid").read_bytes() == (RELEASE / f"song-{lang}.mid").read_bytes()
