import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.writing.fakes import without_models

EXAMPLES = Path(__file__).parents[2] / "examples"
GRACE, TWINKLE = EXAMPLES / "amazing-grace.musicxml", EXAMPLES / "twinkle.mid"


@pytest.fixture(autouse=True)
def fake_writer(monkeypatch):
    without_models(monkeypatch)


def lengths(printed):
    return [len(line["slots"]) for line in json.loads(printed)["lines"]]


def test_read_shows_slots_against_beats(underlay):
    assert underlay("read", GRACE).out.splitlines()[1:4] == [
        "  1      (8 syllables)",
        "         _ | _ _  | _ _ | _ _ | _",
        "         3 | 1 3~ | 1 3 | 1 3 | 1",
    ]


def test_corrections_reach_the_reader(underlay):
    assert lengths(underlay("read", GRACE, "--json").out) == [8, 6, 8, 6]
    corrected = underlay("read", GRACE, "--split", "1:4", "--join", "3", "--json")
    assert lengths(corrected.out) == [4, 4, 6, 14]


def test_write_takes_a_metre_and_a_brief(underlay):
    result = underlay("write", "--metre", "7.5", "--keywords", "月光，大海", "--json")
    assert (result.status, lengths(result.out)) == (0, [7, 5])
    assert "月光" in json.loads(result.out)["lines"][0]["text"]
    assert "seed" in result.err


@pytest.mark.parametrize("suffix", [".txt", ".json", ".mid", ".musicxml", ".mxl"])
def test_what_is_saved_is_also_printed_and_reads_back(underlay, tmp_path, suffix):
    def words(printed):
        return [line["text"] for line in json.loads(printed)["lines"]]

    saved = tmp_path / f"song{suffix}"
    written = underlay("write", TWINKLE, "--lang", "zh", "--seed", 1, "-o", saved, "--json")
    assert words(underlay("read", saved, "--json").out) == words(written.out)


def test_words_are_not_taken_for_markup(underlay):
    assert "[red]go" in underlay("write", "--metre", "2", "--hook", "[red]go").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--metre", "4.4", "--keywords", "unbelievable"], "longest line has 4"),
        (["missing.mid"], "missing.mid"),
        (["empty.mid"], "empty"),
        (["cut.mid"], "cut.mid"),
        (["cut.musicxml"], "cut.musicxml"),
        (["--metre", "eight"], "not a metre"),
        ([TWINKLE, "--metre", "8.8"], "either"),
        ([TWINKLE, "--split", "4"], "line:syllable"),
        ([TWINKLE, "--seed", "-1"], "negative"),
        ([TWINKLE, "--seed", "many"], "--seed"),
        ([TWINKLE, "--lang", "fr"], "--lang"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_alone(
    underlay, tmp_path, monkeypatch, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    Path("empty.mid").touch()
    Path("cut.mid").write_bytes(TWINKLE.read_bytes()[:-40])
    Path("cut.musicxml").write_bytes(GRACE.read_bytes()[:-400])
    Path("out.mid").write_text("precious")

    result = underlay("write", *arguments, "-o", "out.mid")

    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err
    assert Path("out.mid").read_text() == "precious"


def test_an_unusable_output_is_refused_before_writing(underlay, monkeypatch):
    monkeypatch.setattr("underlay.writing.writers.loading.load_scorer", pytest.fail)
    assert "cannot be saved as .doc" in underlay("write", TWINKLE, "-o", "song.doc").err


def test_reading_does_not_import_pytorch():
    script = "import sys; sys.modules['torch'] = None; from underlay.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", script, "read", GRACE], capture_output=True)
    assert result.returncode == 0, result.stderr


def test_chinese_can_be_piped_in_any_locale(tmp_path):
    (tmp_path / "lyric.txt").write_text("月光", encoding="utf-8")
    script = "from underlay.cli import main; main()"
    command = [sys.executable, "-c", script, "read", tmp_path / "lyric.txt", "--json"]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert json.loads(printed)["lines"][0]["text"] == "月光"


def test_a_place_for_no_hook_is_refused(underlay):
    result = underlay("write", "--metre", "8.6", "--hook-at", "end")
    assert result.status == 2
    assert "no hook to place" in result.err


@pytest.mark.parametrize("option", ["--hook-at", "--lang"])
def test_a_value_that_is_no_choice_gets_one_clean_line(underlay, option):
    result = underlay("write", "--metre", "8.6", option, "middle")
    assert result.status == 2
    (line,) = result.err.splitlines()
    assert line.startswith(f"underlay: Invalid value for '{option}': 'middle' is not one of")
