import errno
import os
import re
from dataclasses import replace

import pytest

import underlay
from tests.formats.scores import messages, with_syllables
from tests.music.tunes import sing
from underlay import formats, saving
from underlay.errors import InputError
from underlay.song import Source

SONG = with_syllables(sing("60 ~60 62"), "a b")


@pytest.mark.parametrize("act", [saving.check_target, saving.save])
@pytest.mark.parametrize(
    ("name", "cause"),
    [("song.doc", "as .doc.* .pdf .*wav"), ("gone/song.mid", "no folder"), ("", "is a folder")],
)
def test_a_bad_target_is_refused_and_nothing_is_written(tmp_path, act, name, cause):
    with pytest.raises(InputError, match=cause):
        act(SONG, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def fill_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "song.mid").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fill_disk)
    with pytest.raises(InputError, match="No space left"):
        SONG.save(tmp_path / "song.mid")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_saving_keeps_a_link_and_the_files_permissions(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(mode=0o600)
    link.symlink_to(real)
    SONG.save(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert formats.read(real) == SONG


def test_a_tie_sounds_once_in_midi(tmp_path):
    SONG.save(tmp_path / "song.MID")
    _, melody = messages(tmp_path / "song.MID")
    assert [(time, m.note) for time, m in melody if m.type == "note_on"] == [(0, 60), (2, 62)]


def test_a_song_without_times_is_refused_early_as_lrc(tmp_path):
    with pytest.raises(InputError, match="time"):
        saving.check_target(formats.read("8.6"), tmp_path / "song.lrc")


def test_a_demo_is_not_saved_over_the_recording_of_its_tune(tmp_path):
    (tmp_path / "hum.wav").write_bytes(b"the only take")
    with pytest.raises(InputError, match="recording"):
        replace(SONG, source=Source(name="hum.wav", format="audio")).save(tmp_path / "hum.wav")
    assert (tmp_path / "hum.wav").read_bytes() == b"the only take"


@pytest.mark.parametrize("suffix", [".mid", ".kar", ".musicxml", ".ustx", ".ust", ".svp", ".txt"])
@pytest.mark.parametrize(
    "text", ["Row the boat, my darling, home", "We are wandering", "月亮照在我家门"]
)
def test_a_line_that_is_too_long_is_saved_whole(tmp_path, text, suffix):
    (tmp_path / "lyric.txt").write_text(text, encoding="utf-8")
    song = underlay.check(tmp_path / "lyric.txt", tune=sing("60 62 64"))
    song.save(path := tmp_path / f"song{suffix}")
    assert "syllables" in [problem.rule for problem in song.lines[0].problems]
    assert re.findall(r"\w", underlay.read(path).lyric) == re.findall(r"\w", text)


def test_a_line_that_is_too_long_is_patched_in_whole_and_stays_an_error_in_json(tmp_path):
    (tmp_path / "lyric.txt").write_text("Row the boat, my darling")
    (tmp_path / "tune.abc").write_text("X:1\nL:1/4\nK:C\nCDE|\n")
    song = underlay.check(tmp_path / "lyric.txt", tune=tmp_path / "tune.abc")
    for name, last in [("song.abc", "boat, my darling"), ("song.json", "boat,")]:
        song.save(tmp_path / name)
        assert underlay.read(tmp_path / name).lines[0].slots[-1].text == last
