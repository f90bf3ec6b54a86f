import json
from pathlib import Path

import pytest

import underlay
from tests.formats.scores import midi_file, played
from tests.music.tunes import TWINKLE, notes
from underlay.errors import InputError
from underlay.research.evaluation.reading.notation import evaluate_reading, f1

MELODIES = Path(__file__).parents[5] / "shared/data/melodies"


def figures(folder):
    return {
        figure.name: (figure.value, figure.files) for figure in evaluate_reading(folder).figures
    }


def test_each_expected_time_is_matched_once():
    assert f1([1.0, 1.01, 2.2], [1.0, 2.0]) == pytest.approx(2 * 1 / 5)
    assert (f1([], [1.0]), f1([], [])) == (0, 1)


def test_a_file_that_fails_counts_against_every_figure(tmp_path):
    midi_file(tmp_path / "tune.mid", played(TWINKLE))
    answers = {
        "melody_track": {"index": 0},
        "channel": 0,
        "onsets": [note.onset for note in notes(TWINKLE)],
        "line_lengths": [14, 14],
    }
    rows = [{"file": "tune.mid", "bare": "tune.mid", **answers}, {"file": "gone.mid", **answers}]
    (tmp_path / "expected.jsonl").write_text("\n".join(map(json.dumps, rows)))
    measured = figures(tmp_path)
    assert measured["files read"] == (pytest.approx(2 / 3), 3)
    assert measured["melody chosen"] == measured["syllable-onset F1"] == (0.5, 2)
    assert measured["line-start F1, bare files"] == (pytest.approx(2 / 3), 1)


def test_a_repeated_note_counts_once_where_it_is_written(tmp_path):
    (tmp_path / "tune.abc").write_text("X:1\nM:2/4\nL:1/4\nK:C\n|: C D :| E F |]\n")
    (tmp_path / "expected.jsonl").write_text('{"file": "tune.abc", "onsets": [0, 1, 2, 3]}')
    assert len(underlay.read(tmp_path / "tune.abc").lines[0].slots) == 6
    assert figures(tmp_path)["syllable-onset F1"] == (1, 1)


def test_a_folder_without_answers_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"expected\.jsonl"):
        evaluate_reading(tmp_path)


@pytest.mark.skipif(not MELODIES.is_dir(), reason="needs the collection of real files")
def test_real_files_are_read_as_well_as_promised():
    measured = {name: value for name, (value, _) in figures(MELODIES).items()}
    assert measured["files read"] == 1
    assert measured["melody chosen, bare files"] >= 0.9
    assert measured["syllable-onset F1"] >= 0.98
    assert measured["line-start F1, bare files"] >= 0.72
