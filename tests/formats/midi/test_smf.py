import pytest

from tests.formats.scores import midi_file, played
from underlay import formats
from underlay.errors import InputError
from underlay.formats import limits
from underlay.formats.midi import smf

NOTE = bytes.fromhex("00903c40 603c00")  # The release uses running status.
END = bytes.fromhex("00ff2f00")


def file_of(track, division=96, between=b""):
    header = b"MThd\0\0\0\6\0\0\0\1" + division.to_bytes(2)
    return header + between + b"MTrk" + len(track).to_bytes(4) + track


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(file_of(NOTE), id="no end of track"),
        pytest.param(file_of(bytes.fromhex("00ff59026307") + NOTE + END), id="impossible key"),
        pytest.param(file_of(bytes.fromhex("00f0034110f7") + NOTE + END), id="system exclusive"),
        pytest.param(file_of(NOTE + END, between=b"XFIH\0\0\0\1x"), id="unknown chunk"),
        pytest.param(file_of(NOTE + END) + b"\x1a" * 9, id="padding"),
        pytest.param(file_of(NOTE + END + b"xx")[:-2], id="overstated length"),
        pytest.param(b"RIFF\0\0\0\0RMIDdata\0\0\0\0" + file_of(NOTE + END), id="RIFF"),
        pytest.param(file_of(NOTE + END, division=0xE808), id="24 frames of 8 ticks"),
    ],
)
def test_oddities_that_players_accept_are_read(tmp_path, data):
    (tmp_path / "t.mid").write_bytes(data)
    [slot] = formats.read(tmp_path / "t.mid").lines[0].slots
    assert (slot.onset, slot.duration, slot.pitch) == (0, 1, 60)


def test_a_file_cut_anywhere_is_refused(tmp_path):
    path = midi_file(tmp_path / "t.mid", played("60 62"), played("48", 1))
    data = path.read_bytes()
    for size in range(4, len(data)):
        path.write_bytes(data[:size])
        with pytest.raises(InputError, match="cut short"):
            formats.read(path)


def test_events_survive_encoding():
    events = [
        smf.Event(0, smf.SYSEX, b"\x41\xf7"),
        smf.Event(127, smf.PROGRAM, b"\x05"),
        smf.Event.of_meta(2**21, smf.TEXT, b"x" * 200),
        smf.Event.of_meta(2**22, smf.END_OF_TRACK, b""),
    ]
    assert list(smf.events(smf.encode_track(events))) == events


def test_the_note_limit_stops_the_walk_before_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NOTES", 5)
    (tmp_path / "t.mid").write_bytes(file_of(NOTE * 6 + b"\xff\xff\xff\xff"))
    with pytest.raises(InputError, match="more notes than the limit of 5"):
        formats.read(tmp_path / "t.mid")
