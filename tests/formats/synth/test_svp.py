import json

import pytest

from tests.formats.rewording import syllables
from tests.formats.synth.projects import BLICKS, slots, svp, svp_group
from tests.formats.text.sheets import load, reworded, saved, texts
from underlay.errors import InputError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "song.svp"


def grouped(*placements):
    groups = [{"groupID": "g", **placement} for placement in placements]
    return svp(library=[svp_group(["row", "home"], uuid="g")], tracks=[{"groups": groups}])


def test_a_group_is_moved_and_transposed(path):
    song = load(path, grouped({"blickOffset": 4 * BLICKS, "pitchOffset": 12}))
    assert [(slot.onset, slot.pitch) for slot in slots(song)] == [(4, 72), (5, 73)]
    library = json.loads(saved(reworded(song, "sail on"), path)[:-1])["library"]
    assert library == [svp_group(["sail", "on"], uuid="g")]


def test_a_group_is_cropped(path):
    song = load(path, grouped({"blickAbsoluteBegin": BLICKS, "blickAbsoluteEnd": 9 * BLICKS}))
    assert syllables(song) == [("home", 1)]


def test_a_group_used_twice_is_read_once(path):
    song = load(path, grouped({"blickOffset": 4 * BLICKS}, {}))
    assert syllables(song) == [("row", 0), ("home", 1)]
    assert "used twice" in song.remarks[0]


def test_a_new_word_drops_the_old_phonemes(path):
    project = svp(["row", "on"]).replace('"pitch"', '"phonemes": "x", "pitch"')
    expected = project.replace('"row", "phonemes": "x"', '"go", "phonemes": ""')
    assert saved(reworded(load(path, project), "go on"), path) == expected


def test_the_newer_of_two_copies_is_read(path):
    assert texts(load(path, svp(["old"], version=1) + svp(["new"], version=2))) == ["new"]


def test_a_name_cannot_pass_for_a_lyric(path):
    project = svp(tracks=[{"name": '"lyrics": "x"', "mainGroup": svp_group(["row"])}])
    assert saved(reworded(load(path, project), "go"), path) == project.replace("row", "go")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (svp(["row"])[:50], "invalid json"),
        ("[" * 100_000, "invalid json"),
        (svp(["row"]).replace('"row"', "7"), "notes.0.lyrics"),
        (svp(["row"]).replace('"pitch": 60', '"pitch": null'), "notes.0.pitch"),
        (svp(library=[svp_group(["a"] * 999)], tracks=[{"groups": [{}] * 201}]), "200,000"),
    ],
    ids=range(5),
)
def test_refusals(path, text, cause):
    with pytest.raises(InputError, match=cause):
        load(path, text)
