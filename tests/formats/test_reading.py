import json
from pathlib import Path

import pytest

from tests.formats.scores import midi_file, played
from tests.music.tunes import lengths
from underlay import formats
from underlay.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "meter", "first_beat", "expected"),
    [
        ("amazing-grace.musicxml", "3/4", 2, [8, 6, 8, 6]),
        ("jasmine-flower.mid", "4/4", 0, [9, 9, 7, 7, 7, 5, 7]),
        ("twinkle.mid", "4/4", 0, [7] * 6),
    ],
)
def test_the_examples_read_into_the_lines_of_their_songs(name, meter, first_beat, expected):
    song = formats.read(EXAMPLES / name)
    assert (song.meter, song.lines[0].slots[0].beat, lengths(song)) == (meter, first_beat, expected)
    assert (song.lang, song.remarks) == (None, ())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.mid", None, "no such file"),
        ("t.mid", b"", "empty"),
        ("t.mid", b"<html>404</html>", "not a MIDI file"),
        ("t.pdf", b"%PDF", "cannot be read. Use one of .mid"),
        ("t.mid", bytes(20_000_001), "limit of 20 MB"),
        ("t.json", json.dumps({"format": 1, "lines": [{"slots": [{}]}] * 1001}).encode(), "1,000"),
    ],
    ids=["missing", "empty", "wrong", "unknown", "too large", "too many lines"],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=rf"\A.*{name}: .*{cause}.*\Z"):
        formats.read(tmp_path / name)


@pytest.mark.parametrize("name", ["tune", "tune.xml", "tune.txt"])
def test_content_overrules_a_wrong_suffix(tmp_path, name):
    assert formats.read(midi_file(tmp_path / name, played("60"))).source.format == "midi"


def test_a_metre_is_a_tune_unless_a_file_has_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert lengths(formats.read("CM")) == [8, 6, 8, 6]
    midi_file(tmp_path / "CM", played("60"))
    assert lengths(formats.read("CM")) == [1]


def test_corrections_are_not_silently_dropped_where_there_are_no_notes():
    with pytest.raises(InputError, match="sets its own lines"):
        formats.read("CM", join=[1])
