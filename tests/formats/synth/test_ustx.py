import pytest

from tests.formats.synth.projects import slots, ustx
from tests.formats.text.sheets import load, reworded, saved, texts
from underlay.errors import InputError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "song.ustx"


def test_parts_resolution_tempos_and_metres(path):
    project = """\
resolution: 10
tempos: [{position: 0, bpm: 60}, {position: 30, bpm: 120}]
time_signatures:
- {bar_position: 0, beat_per_bar: 3, beat_unit: 4}
- {bar_position: 1, beat_per_bar: 2, beat_unit: 4}
voice_parts:
- {position: 40, notes: [{position: 10, duration: 10, tone: 62, lyric: on}]}
- {position: 0, notes: [{position: 0, duration: 10, tone: 60, lyric: no}]}
"""
    found = [(s.text, s.onset, s.seconds, s.bar) for s in slots(load(path, project))]
    assert found == [("no", 0, 0, 0), ("on", 5, 4, 2)]


def test_the_lead_is_read_and_patched_alone(path):
    names = "tracks:\n- track_name: Tenor\n- track_name: Lead\n"
    song = load(path, ustx(["low"], ["high"]) + names)
    assert (song.source.track, texts(song)) == (1, ["high"])
    assert saved(reworded(song, "月"), path) == ustx(["low"], ["月"]) + names


def test_a_byte_order_mark_and_line_ends_are_kept(path):
    song = load(path, ustx(["明", "月"]).replace("\n", "\r\n"), "utf-8-sig")
    expected = "\ufeff" + ustx(["清", "风"]).replace("\n", "\r\n")
    assert saved(reworded(song, "清风"), path) == expected


@pytest.mark.parametrize("written", [" row", " 'row'", "", " >-\n      row", " !!str row"])
def test_any_style_of_lyric_is_replaced(path, written):
    song = load(path, ustx(["row"]).replace(' "row"', written))
    assert saved(reworded(song, "sail"), path) == ustx(["sail"])


def test_a_new_word_drops_the_old_phonemes_but_keeps_their_timing(path):
    project = ustx(["row"]) + "    phoneme_overrides:\n    - {index: 0, phoneme: r ow, offset: 9}\n"
    assert "{index: 0, phoneme: null, offset: 9}" in saved(
        reworded(load(path, project), "go"), path
    )


def test_tags_are_not_obeyed_nor_aliases_expanded(path):
    bomb = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))
    call = f"comment: !!python/object/apply:os.mkdir ['{path.parent}/made']\n"
    assert texts(load(path, bomb + call + ustx(["row"]))) == ["row"]
    assert not (path.parent / "made").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: [", "malformed"),
        ("[" * 500, "deeper than"),
        ("just words", "damaged"),
        ("n: &n []\nvoice_parts: [{notes: *n}]", "voice_parts.0.notes"),
        (ustx(["row"]).replace("tone: 60", "tone: high"), "notes.0.tone"),
        (ustx(["row"]).replace("duration: 480", "duration: nan"), "notes.0.duration"),
        ("voice_parts: []", "no notes"),
    ],
    ids=range(7),
)
def test_refusals(path, text, cause):
    with pytest.raises(InputError, match=cause):
        load(path, text)
