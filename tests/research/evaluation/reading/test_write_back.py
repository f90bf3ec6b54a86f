from dataclasses import replace
from pathlib import Path

from underlay import Song, saving
from underlay.research.evaluation.reading.write_back import evaluate_write_back

TUNES = sorted((Path(__file__).parents[4] / "examples").iterdir())


def shares():
    figures, _ = evaluate_write_back(TUNES)
    return {figure.name.split()[-1]: figure.value for figure in figures}


def test_every_reader_confirms_the_examples():
    assert shares() == {"Underlay": 1, "mido": 1, "music21": 1}


def test_every_reader_notices_a_missing_line(monkeypatch):
    def lossy_save(song, path):
        saving.save(replace(song, lines=song.lines[1:]), path)

    monkeypatch.setattr(Song, "save", lossy_save)
    assert shares() == {"Underlay": 0, "mido": 0, "music21": 0}
