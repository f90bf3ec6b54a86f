import pytest

import underlay as library
from tests.writing.fakes import FakeJudge, without_models


class Impatient(FakeJudge):
    def confidences(self, before, texts, gaps):
        if before:
            raise KeyboardInterrupt
        return super().confidences(before, texts, gaps)


def test_ctrl_c_keeps_the_lines_so_far_and_replaces_no_file(underlay, monkeypatch, tmp_path):
    without_models(monkeypatch, judge=Impatient())
    (output := tmp_path / "song.json").write_text("last week's")
    run = underlay("write", "4.4", "-o", output)
    first, second = library.read(tmp_path / "song.unfinished-1.json").lines
    assert (run.status, second.text, output.read_text()) == (130, None, "last week's")
    assert first.text in run.out


def test_the_song_is_saved_though_it_cannot_be_printed(underlay, monkeypatch, tmp_path):
    without_models(monkeypatch)
    monkeypatch.setattr("underlay.cli.delivery.show_song", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        underlay("write", "4.4", "-o", tmp_path / "song.json")
    assert all(line.text for line in library.read(tmp_path / "song.json").lines)
