import struct
import subprocess
import sys

import numpy as np
import pytest

from tests.formats.audio.voice import LEAD_IN, RATE, sing, tone
from tests.formats.text.sheets import reworded, saved
from underlay import formats
from underlay.errors import InputError
from underlay.messages import Message

soundfile = pytest.importorskip("soundfile")

TUNE = [(60, 1), (60, 0.5), (64, 0.5), (67, 2), (None, 1), (65, 1)]
STARTS = [0.5, 1.0, 1.25, 1.5, 3.0]


@pytest.fixture
def hear(tmp_path):
    def hear(samples, name="tune.wav", **choices):
        soundfile.write(tmp_path / name, samples, RATE)
        return formats.read(tmp_path / name, **choices)

    return hear


def column(song, name):
    return [getattr(slot, name) for line in song.lines for slot in line.slots]


@pytest.mark.parametrize("suffix", ["wav", "flac", "mp3", "ogg"])
def test_each_kind_of_file(hear, suffix):
    song = hear(sing(TUNE), f"tune.{suffix}")
    assert column(song, "pitch") == [60, 60, 64, 67, 65]
    assert column(song, "seconds") == pytest.approx(STARTS, abs=0.05)
    assert Message("audio.full_mix") not in song.remarks


@pytest.mark.parametrize(("suffix", "codec"), [("m4a", "aac"), ("aac", "aac"), ("webm", "libopus")])
def test_what_a_phone_records(tmp_path, suffix, codec):
    av = pytest.importorskip("av")
    frame = av.AudioFrame.from_ndarray(sing(TUNE).astype(np.float32)[None], "flt", "mono")
    frame.sample_rate = RATE
    with av.open(path := tmp_path / f"memo.{suffix}", "w") as container:
        stream = container.add_stream(codec, 48_000)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    assert column(formats.read(path), "pitch") == [60, 60, 64, 67, 65]


def test_a_playlist_is_not_followed(tmp_path, hear):
    hear(sing(TUNE))
    (tmp_path / "list.m4a").write_text("ffconcat version 1.0\nfile tune.wav\n")
    with pytest.raises(InputError, match="damaged"):
        formats.read(tmp_path / "list.m4a")


def test_a_flac_that_does_not_give_its_length(tmp_path):
    path = tmp_path / "streamed.flac"
    soundfile.write(path, sing(TUNE), RATE)
    data = path.read_bytes()
    path.write_bytes(data[:22] + bytes(4) + data[26:])
    assert len(column(formats.read(path), "pitch")) == 5


def test_a_quiet_voice_on_one_channel(hear):
    samples = sing(TUNE) / 200
    assert len(column(hear(np.stack([0 * samples, samples], axis=1)), "pitch")) == 5


def test_the_tempo_is_found_or_given(hear):
    found, given = hear(sing(TUNE)), hear(sing(TUNE), bpm=60)
    assert found.tempo == pytest.approx(120, rel=0.05)
    assert column(found, "onset") == [1, 2, 2.5, 3, 6]
    assert column(found, "duration") == pytest.approx([1, 0.5, 0.5, 2, 1], abs=0.25)
    assert given.tempo == 60
    assert np.diff(column(given, "onset")).tolist() == [0.5, 0.25, 0.25, 1.5]


def test_a_singer_between_the_semitones_keeps_the_intervals(hear):
    song = hear(sing([(60.45, 1), (62.55, 1), (64.45, 1)]))
    assert np.diff(column(song, "pitch")).tolist() == [2, 2]


def test_a_repeated_note_is_heard_without_a_gap_or_a_dip(hear):
    time = np.arange(2 * RATE) / RATE
    closing = np.exp(-(((time % 0.5 - 0.46) / 0.035) ** 2))  # As the tongue does in "la la".
    song = hear(tone(57, 2, brightness=1 - 0.9 * closing))
    assert column(song, "seconds") == pytest.approx([0, 0.5, 1, 1.5], abs=0.06)


def test_vibrato_is_one_note(hear):
    assert column(hear(tone(69, 2, vibrato=0.6)), "pitch") == [69]


def test_a_band_is_remarked_on(hear):
    voice = sing(TUNE)
    band = sum(tone(pitch, len(voice) / RATE) for pitch in (43, 52, 58, 63, 66))
    assert Message("audio.full_mix") in hear(voice + 0.3 * band).remarks


def test_lyrics_are_timed_to_the_recording(hear, tmp_path):
    song = reworded(hear(sing(TUNE), lines=[4, 1]), "Row the boat home", "Row")
    rows = saved(song, tmp_path / "tune.lrc").splitlines()
    assert [float(row[4:9]) for row in rows] == pytest.approx([LEAD_IN, 3], abs=0.05)


def test_a_long_recording_is_refused_from_its_header(tmp_path, monkeypatch):
    size = 8000 * 60 * 21
    header = struct.pack("<4sI8sIHH", b"RIFF", 36 + size, b"WAVEfmt ", 16, 1, 1)
    with (tmp_path / "long.wav").open("wb") as file:
        file.write(header + struct.pack("<IIHH4sI", 8000, 8000, 1, 8, b"data", size))
        file.truncate(44 + size)
    monkeypatch.delattr(formats.files, "load")
    with pytest.raises(InputError, match="limit of 20 minutes"):
        formats.read(tmp_path / "long.wav")


@pytest.mark.parametrize(
    ("samples", "choices", "cause"),
    [
        (np.zeros(RATE), {}, "silent"),
        (np.zeros(0), {}, "silent"),
        (np.random.default_rng(0).normal(0, 0.1, RATE), {}, "No sung or hummed notes"),
        (sing(TUNE), {"bpm": 0}, "20 to 400"),
        (sing(TUNE), {"bpm": float("nan")}, "20 to 400"),
    ],
)
def test_refusals(hear, samples, choices, cause):
    with pytest.raises(InputError, match=cause):
        hear(samples, **choices)


def test_a_file_that_is_not_audio(tmp_path):
    (tmp_path / "tune.wav").write_text("not a sound")
    with pytest.raises(InputError, match="damaged"):
        formats.read(tmp_path / "tune.wav")


def test_a_missing_extra_is_named(hear, monkeypatch):
    monkeypatch.setitem(sys.modules, "swift_f0", None)
    with pytest.raises(InputError, match=r"\[audio\]"):
        hear(sing(TUNE))


def test_other_formats_do_not_import_the_extra():
    check = "import sys, underlay.formats; assert not {'soundfile', 'swift_f0'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
