import os
import subprocess
import sys

import pytest

import underlay as library
from tests.writing.fakes import FakeJudge, without_models


class Impatient(FakeJudge):
    def confidences(self, context, texts, gaps):
        if context.before:
            raise KeyboardInterrupt
        return super().confidences(context, texts, gaps)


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


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no full device")  # noqa: PTH110
def test_a_full_standard_output_is_one_line_and_costs_no_file(tmp_path):
    command = [sys.executable, "-m", "underlay", "read", "4.4", "-o", tmp_path / "song.json"]
    with open("/dev/full", "w") as full:  # noqa: PTH123
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "No space left" in run.stderr
    assert len(library.read(tmp_path / "song.json").lines) == 2


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_control_characters_never_reach_the_terminal(underlay, tmp_path, options):
    slots = (library.Slot(text="La\x1b[2J\x9b"),)
    line = library.Line(text=slots[0].text, section="\x1b]0;", slots=slots)
    library.Song(lines=(line,), remarks=("\x1b[7m",)).save(tmp_path / "song.json")
    run = underlay("read", tmp_path / "song.json", *options)
    assert "La" in run.out
    assert {"\x1b", "\x9b"}.isdisjoint(run.out + run.err + underlay("read", "no\x1b[2J.mid").err)


@pytest.mark.skipif(sys.platform != "linux", reason="names are Unicode elsewhere")
def test_a_file_whose_name_is_in_another_encoding_is_saved(underlay, tmp_path):
    (lyric := tmp_path / os.fsdecode("歌词.txt".encode("gbk"))).write_text("La la")
    assert underlay("read", lyric, "-o", tmp_path / "song.json", "--json").status == 0
    assert library.read(tmp_path / "song.json").lines[0].text == "La la"
