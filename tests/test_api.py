"""The real default models, end to end."""

from dataclasses import asdict
from pathlib import Path

import pytest

import underlay
from tests.unilg.tiny import writer_network
from underlay.brief import Brief
from underlay.research.evaluation.briefs import Verdict, judge

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize(
    ("tune", "brief", "lang"),
    [
        ("jasmine-flower.mid", Brief("故乡", ("月光", "小河"), "带我回家", "aaba", ("爱",)), "zh"),
        ("amazing-grace.musicxml", Brief("the sea", ("harbor",), "", "abcb", ("love",)), "en"),
    ],
)
def test_the_default_model_writes_into_the_users_file(tune, brief, lang, tmp_path):
    melody, seen = underlay.read(EXAMPLES / tune), []
    song = underlay.write(
        melody, seed=0, on_line=lambda _, line: seen.append(line), **asdict(brief)
    )
    song.save(tmp_path / tune)

    def syllables(song):
        return [(slot.onset, slot.text) for line in song.lines for slot in line.slots]

    assert song.lang == lang
    assert judge(melody, brief, song) == Verdict(True, True, True, True)
    assert tuple(seen) == song.lines
    assert syllables(underlay.read(tmp_path / tune)) == syllables(song)


def test_a_drawn_seed_is_noted_and_gives_the_song_again():
    song = underlay.write("5.5", lang="zh")
    seed = int(song.remarks[-1].removeprefix("Written with seed ").rstrip("."))
    assert underlay.write("5.5", lang="zh", seed=seed).lines == song.lines


def test_a_trained_folder_writes_mandarin_only(tmp_path):
    network = writer_network()
    network.save(tmp_path)
    (line,) = underlay.write("6", lang="zh", model=tmp_path).lines
    assert set(line.text) <= set(network.vocabulary.characters)
    with pytest.raises(underlay.ModelError, match="only Mandarin"):
        underlay.write("6", lang="en", model=tmp_path)


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(underlay.ModelError, match="Cannot load"):
        underlay.write("6", model=tmp_path)
