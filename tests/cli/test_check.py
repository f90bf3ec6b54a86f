import json
import subprocess
import sys

import pytest

TUNE = "examples/amazing-grace.musicxml"
VERSE = """Amazing grace, how sweet the sound
That saved a wretch like me
I once was lost, but now am found
Was blind, but now I see
"""


@pytest.fixture
def lyric(tmp_path):
    def save(text):
        (tmp_path / "lyric.txt").write_text(text, encoding="utf-8")
        return tmp_path / "lyric.txt"

    return save


def test_a_lyric_that_fits_passes(underlay, lyric):
    result = underlay("check", lyric(VERSE), "--tune", TUNE, "--rhyme", "abab")
    assert result.status == 0
    assert "b   That saved a wretch like me  (6)" in result.out
    assert "No errors and no hints." in result.err


def test_a_broken_hard_rule_gives_status_1(underlay, lyric):
    result = underlay("check", lyric(VERSE), "--metre", "8.6.8.7", "--rhyme", "aabb", "--json")
    problems = [line["problems"] for line in json.loads(result.out)["lines"]]
    assert result.status == 1
    assert [[p["rule"] for p in each] for each in problems] == [
        [],
        ["rhyme"],
        [],
        ["syllables", "rhyme"],
    ]


def test_a_hint_points_at_its_syllable_and_does_not_fail(underlay, lyric):
    result = underlay("check", lyric(VERSE.replace("That saved", "Saving")), "--tune", TUNE)
    rows = result.out.splitlines()
    at = rows.index("         hint (stress): 'saving' is sung as sav-ING")
    assert result.status == 0
    assert rows[at - 1].index("^^^") == rows[at - 3].index("ing")


def test_a_tune_in_place_of_the_lyric_is_refused(underlay):
    result = underlay("check", TUNE)
    assert (result.status, result.out) == (2, "")
    assert "no words to check" in result.err


def test_checking_loads_no_model(lyric):
    script = "import sys; sys.modules['torch'] = None; from underlay.cli import main; main()"
    command = [sys.executable, "-c", script, "check", lyric("月光照故乡\n" + VERSE), "--tune", TUNE]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "error (syllables)" in result.stdout


def test_the_lyric_is_saved_under_its_tune_even_if_it_breaks_a_rule(underlay, lyric, tmp_path):
    saved = tmp_path / "song.ustx"
    result = underlay("check", lyric(VERSE), "--tune", TUNE, "--avoid", "wretch", "-o", saved)
    assert result.status == 1
    assert "lyric: Amazing" in saved.read_text()


def test_a_checked_lyric_is_saved_under_its_title_and_author(underlay, lyric, tmp_path):
    saved, credits = tmp_path / "hymn.musicxml", ("--title", "Found", "--author", "St Mary's")
    assert underlay("check", lyric(VERSE), "--tune", TUNE, *credits, "-o", saved).status == 0
    assert json.loads(underlay("read", saved, "--json").out)["title"] == "Found"
    assert '<creator type="lyricist">St Mary\'s</creator>' in saved.read_text("utf-8")


def test_a_lyric_that_cannot_be_saved_is_shown_with_the_reason(underlay, lyric, tmp_path):
    saved = tmp_path / "hymn.musicxml"
    result = underlay(
        "check", lyric(f"Sing it now, my friends\n{VERSE}"), "--tune", TUNE, "-o", saved
    )
    assert "the tune has no line for these words" in result.out
    assert result.status == 2
    assert not saved.exists()


def test_a_chorus_to_the_same_metre_is_not_counted_as_a_verse(underlay, lyric):
    text = "[Verse 1]\nWe sail today\n\n[Chorus]\nSo row, so row\n\n[Verse 2]\nWe land tonight\n"
    shown = underlay("check", lyric(text), "--meter", "4").out.splitlines()
    assert [row for row in shown if row.startswith("[")] == ["[Verse 1]", "[Chorus]", "[Verse 2]"]
