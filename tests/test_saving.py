import errno
import os
from dataclasses import replace

import pytest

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
