from dataclasses import replace

import pytest

from tests.formats.text.sheets import load, reworded, saved, texts
from underlay import formats
from underlay.errors import InputError

CHART = """\
{t: Home}
{time: 3/4}
# a remark
{sot}
e|--0--2--| slowly
{eot}
[G] [D]
{comment: Verse 1}
[G]Row a[D]cross the <b>bay</b>[G]

{soc}
[C]Over \\
   [G]seas

Caf\\u00e9 light
{eoc}
{chorus}
{new_song}
Another song
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "song.cho"


def test_only_the_lyrics_of_the_first_song_are_read(path):
    song = load(path, CHART)
    assert (song.title, song.meter) == ("Home", "3/4")
    assert texts(song) == ["Row across the bay", *["Over seas", "Café light"] * 2]
    assert [line.section for line in song.lines] == ["verse", *["chorus"] * 4]
    assert "several songs" in song.remarks[0]


def test_chords_stay_on_their_syllables(path):
    song = reworded(load(path, CHART), "Under open skies", "月光下", None, "月光下")
    assert saved(song, path) == CHART.replace(
        "[G]Row a[D]cross the <b>bay</b>[G]", "[G]Under [D]open <b>skies</b>[G]"
    ).replace("[C]Over \\\n   [G]seas", "[C]月光[G]下")


def test_a_new_file_has_the_sections(tmp_path, path):
    song = load(tmp_path / "draft.txt", "Title: Home\nRow on\n\nChorus:\nOver _\n")
    assert saved(song, path) == (
        "{title: Home}\n\nRow on\n\n{start_of_chorus}\nOver _\n{end_of_chorus}\n"
    )


def test_a_song_that_has_lost_a_line_is_not_patched(path):
    song = load(path, CHART)
    with pytest.raises(InputError, match="has 4 lines"):
        replace(song, lines=song.lines[1:]).save(path)
    assert path.read_text("utf-8") == CHART


def test_a_blank_before_the_name_of_a_section_is_a_line_to_sing(tmp_path):
    (tmp_path / "song.cho").write_text("{title: Home}\n_ Chorus\n")
    assert [line.text for line in formats.read(tmp_path / "song.cho").lines] == ["_ Chorus"]
