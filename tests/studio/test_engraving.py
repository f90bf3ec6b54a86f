from dataclasses import replace

import pytest
from lxml import etree

import underlay
from tests.formats.scores import meta, midi_file, played
from tests.studio.helpers import EXAMPLES
from tests.writing.fakes import tune
from underlay import languages
from underlay.studio.notation.engraving import music_of


def count(phrase, kind):
    return len(etree.fromstring(phrase.staff.svg).xpath(f"//*[@class='{kind}']"))


@pytest.mark.parametrize("example", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_each_syllable_has_a_place_under_the_staff_and_its_sounds(example):
    song = underlay.read(example)
    for line, phrase in zip(song.lines, music_of(song).lines, strict=True):
        places = phrase.staff.places
        assert len(places) == len(line.slots)
        assert [0, *places, 1] == sorted({0, *places, 1})
        firsts = {sound.slot: (sound.onset, sound.pitch) for sound in reversed(phrase.sounds)}
        assert firsts == {at: (slot.onset, slot.pitch) for at, slot in enumerate(line.slots)}


def test_triplets_ties_rests_and_slurs_are_drawn(tmp_path):
    notes = "60:0.33333 62:0.33333 64:0.33334 r 65 67:2 69 71:2"
    path = midi_file(tmp_path / "tune.mid", played(notes))
    song = underlay.read(path, meter="4/4", pickup=0, lines=[7], hold=[(1, 7)])
    (phrase,) = music_of(song).lines
    drawn = [count(phrase, kind) for kind in ("notehead", "tuplet", "rest", "tie", "slur")]
    assert drawn == [8, 1, 1, 1, 1]
    assert len(phrase.staff.places) == 6


def test_no_words_are_engraved():
    song = underlay.read(EXAMPLES / "twinkle.mid")
    line = languages.set_words(song.lines[0], "Over all the rolling sea", languages.get("en"))
    svg = music_of(replace(song, title="Title", lines=(line,))).lines[0].staff.svg
    assert "".join(etree.fromstring(svg).itertext()).strip() == ""


def test_a_song_without_notes_sounds_a_beat_a_syllable_and_has_no_staff():
    (phrase,) = music_of(tune(3)).lines
    assert phrase.staff is None
    assert [(sound.slot, sound.onset) for sound in phrase.sounds] == [(0, 0), (1, 1), (2, 2)]


def test_the_staff_has_the_files_own_key_meters_and_chords(tmp_path):
    (path := tmp_path / "air.abc").write_text(
        'X:1\nM:2/2\nL:1/4\nK:Eb\n"Cm"C C "^slow"G G | [M:3/4] "F7/A"F2- "G"F |]\n'
    )
    (line,) = music_of(underlay.read(path, lines=[5])).lines
    assert (count(line, "keyAccid"), count(line, "meterSig")) == (3, 2)
    assert [chord.text for chord in line.chords] == ["Cm", "F7/A", "G"]
    assert [chord.place for chord in line.chords[:2]] == list(line.staff.places[::4])
    assert line.staff.places[4] < line.chords[2].place < 1


def test_chord_symbols_and_the_key_are_read_from_musicxml(tmp_path):
    harmony = """<harmony><root><root-step>B</root-step><root-alter>-1</root-alter></root>
        <kind>minor-seventh</kind><bass><bass-step>F</bass-step></bass></harmony>"""
    score = (
        (EXAMPLES / "amazing-grace.musicxml").read_text().replace("<note>", harmony + "<note>", 1)
    )
    (path := tmp_path / "a.musicxml").write_text(score.replace("<fifths>1<", "<fifths>2<"))
    first = music_of(underlay.read(path)).lines[0]
    assert [chord.text for chord in first.chords] == ["B♭m7/F", "G", "G7", "C", "G"]
    assert count(first, "keyAccid") == 2


@pytest.mark.parametrize(("key", "signs"), [("Ab", 4), ("C", 2)])
def test_a_midi_files_key_is_believed_unless_it_is_the_default(tmp_path, key, signs):
    path = midi_file(tmp_path / "a.mid", meta("key_signature", key=key) + played("62 66 69 73 67"))
    assert count(music_of(underlay.read(path)).lines[0], "keyAccid") == signs
