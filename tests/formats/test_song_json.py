import base64
import json
import zlib
from dataclasses import replace

import pytest

from tests.formats.scores import messages, midi_file, played, texts_in, with_syllables
from underlay import formats
from underlay.brief import Brief
from underlay.errors import InputError
from underlay.song import Line, Note, Slot


@pytest.fixture
def song(tmp_path):
    return with_syllables(formats.read(midi_file(tmp_path / "t.mid", played("60 62"))), "月 亮")


def test_the_printed_form_has_the_documented_fields_and_no_score(song):
    plain = json.loads(formats.to_json(song))
    assert (plain["format"], plain["meter"]) == (2, "4/4")
    assert (
        plain["source"].items() >= {"name": "t.mid", "track": 0, "channel": 0, "part": None}.items()
    )
    assert "content" not in plain["source"]
    notes = [{"onset": 1.0, "duration": 1.0, "pitch": 62}]
    slot = {"text": "亮", **notes[0], "bar": 0, "beat": 1, "notes": notes}
    assert plain["lines"][0]["slots"][1].items() >= slot.items()


def test_the_saved_form_can_still_patch_the_original_after_it_is_gone(song, tmp_path):
    song.save(tmp_path / "song.json")
    (tmp_path / "t.mid").unlink()
    assert formats.read(tmp_path / "song.json") == song
    formats.read(tmp_path / "song.json").save(tmp_path / "out.mid")
    [track] = messages(tmp_path / "out.mid")
    assert texts_in(track) == [(0, "月"), (1, "亮")]


def test_verses_addresses_locks_the_author_and_the_brief_are_kept(song, tmp_path):
    slot = Slot(text="风", onset=8.0, locked=True, notes=(Note(8.0, 1.0, 60, written=0.0, turn=1),))
    lines = (*song.lines, Line(text="风", verse=2, slots=(slot,)))
    song = replace(song, author="Ann", brief=Brief(theme="sea", keywords=("salt",)), lines=lines)
    song.save(tmp_path / "song.json")
    assert formats.read(tmp_path / "song.json") == song


def test_a_song_of_format_1_saves_into_its_own_verse_despite_a_stray_byte(tmp_path):
    original = b"X:1\nN:\xe9\nL:1/4\nK:C\nC|\n" + "w: 月\nw: 光\n".encode()
    source = {"name": "t.abc", "format": "abc", "track": 0, "part": "1", "encoding": "utf-8"}
    source["content"] = base64.b64encode(zlib.compress(original)).decode()
    slot = {"text": "山", "onset": 0, "duration": 1, "notes": [{"onset": 0, "duration": 1}]}
    remarks = ["Read verse 2 of 2; --verse picks another."]
    plain = {"format": 1, "source": source, "lines": [{"slots": [slot]}], "remarks": remarks}
    (tmp_path / "s.json").write_text(json.dumps(plain))
    formats.read(tmp_path / "s.json").save(tmp_path / "t.abc")
    assert (tmp_path / "t.abc").read_text("utf-8").endswith("w: 月\nw: 山\n")


def test_a_song_written_by_hand_needs_only_slots(tmp_path):
    (tmp_path / "s.json").write_text('{"format": 1, "lines": [{"slots": [{}, {"text": "la"}]}]}')
    assert [slot.text for slot in formats.read(tmp_path / "s.json").lines[0].slots] == [None, "la"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1, "lines": [', "malformed"),
        ("[" * 100_000, "malformed"),
        ('{"name": "a package"}', "not a song"),
        ('{"format": 3}', "format 3.*Upgrade"),
        ('{"format": 2, "lines": [{"slots": [{}], "verse": 0}]}', "numbered from 1"),
        ('{"format": 1}', "At lines: field required"),
        ('{"format": 1, "lines": [{"slots": [{"onset": "x"}]}]}', "At lines.0.slots.0.onset"),
        ('{"format": 1, "lines": [{"slots": [{"onset": NaN}]}]}', "out of range"),
        ('{"format": 1, "lines": [{"slots": [{"pitch": 128}]}]}', "out of range"),
        ('{"format": 1, "lines": [{"slots": []}]}', "no slots"),
        ('{"format": 1, "lines": [{"slots": [{}], "repeats": 0}]}', "no earlier line"),
        ('{"format": 1, "lines": [{"slots": [{"onset": 2}, {"onset": 1}]}]}', "before"),
        ('{"format": 1, "lines": [], "source": {"name": "t", "content": "abcd"}}', "damaged"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_song_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "s.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        formats.read(tmp_path / "s.json")


def test_too_many_slots_are_refused_before_any_is_parsed(tmp_path):
    (tmp_path / "song.json").write_text('{"format": 1, "lines": [{"slots": [' + "{}," * 10**6)
    with pytest.raises(InputError) as raised:
        formats.read(tmp_path / "song.json")
    assert raised.value.code == "too_many.objects"
