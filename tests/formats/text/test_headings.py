import mido

import underlay
from tests.music.tunes import TWINKLE, sing


def sections(path):
    return [line.section for line in underlay.read(path).lines]


def test_midi_markers_name_the_sections(tmp_path):
    sing(TWINKLE).save(tmp_path / "tune.mid")
    file = mido.MidiFile(tmp_path / "tune.mid", charset="utf-8")
    marks = [("Verse 1", 0), ("Guitar in", 8), ("副歌", 8)]
    file.add_track().extend(
        mido.MetaMessage("marker", text=text, time=wait * file.ticks_per_beat)
        for text, wait in marks
    )
    file.save(tmp_path / "tune.mid")
    assert sections(tmp_path / "tune.mid") == ["verse", "verse", "chorus", "chorus"]


def test_words_over_the_staff_name_the_sections(tmp_path):
    path = tmp_path / "tune.musicxml"
    sing(TWINKLE).save(path)
    bar = '<measure number="7">'
    mark = "<direction><direction-type><words>Refrain</words></direction-type></direction>"
    path.write_text(path.read_text().replace(bar, bar + mark))
    assert sections(path) == ["verse", "verse", "verse", "chorus"]
