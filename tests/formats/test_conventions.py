"""Where a format's specification, or its own program, says how a file is to be read or written."""

import pytest

from tests.formats.scores import (
    lyric,
    messages,
    midi_file,
    note,
    played,
    with_syllables,
    words,
    xml_file,
)
from tests.formats.synth import projects
from tests.formats.synth.projects import slots
from tests.formats.text.sheets import load, texts
from underlay import formats

ABC = "X:1\nM:4/4\nL:1/4\nK:C\n"


def syllables(song):
    return [slot.text for slot in slots(song)]


def bar(text, number=1):
    return "".join(note("C4", 6, lyric(word, number)) for word in text.split())


def test_a_breath_of_a_japanese_voicebank_is_a_word_in_chinese(tmp_path):
    assert syllables(load(tmp_path / "a.ustx", projects.ustx("呼吸消息"))) == [*"呼吸消息"]
    assert syllables(load(tmp_path / "b.ustx", projects.ustx("さ息く吸"))) == [*"さく"]
    assert syllables(load(tmp_path / "c.svp", projects.svp(["go", ".br", "on"]))) == ["go", "on"]


def test_a_muted_group_is_not_sung(tmp_path):
    library = [projects.svp_group(["old"], uuid="a"), projects.svp_group(["new"], uuid="b")]
    track = {"groups": [{"groupID": "a", "mute": True}, {"groupID": "b"}]}
    assert texts(load(tmp_path / "t.svp", projects.svp(library=library, tracks=[track]))) == ["new"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_ust_that_is_not_shift_jis_declares_its_charset(tmp_path, encoding):
    text = projects.ust(["la", "la"]).replace("Tempo", "ProjectName=我的新歌\nTempo")
    with_syllables(load(path := tmp_path / "t.ust", text, encoding), "月 光").save(path)
    assert "Charset=UTF-8" in path.read_text("utf-8")
    assert "Lyric=月" in path.read_text("utf-8")


def test_a_word_does_not_go_on_into_another_part_or_over_a_gap(tmp_path):
    second = projects.ustx([None, "a", "a", None, "a"]).partition("voice_parts:\n")[2]
    song = load(
        path := tmp_path / "t.ustx", projects.ustx(["a"]) + second, lines=[4], hold=[(1, 4)]
    )
    with_syllables(song, "sil- ver moon").save(path)
    lyrics = [row.split('"')[1] for row in path.read_text("utf-8").splitlines() if "lyric" in row]
    assert lyrics == ["sil", "ver", "moon", "oon"]


@pytest.mark.parametrize(
    ("events", "encoding", "lines"),
    [
        ("silver|+|river|+|-|home", "ascii", ["silver river home"]),
        ("{@LATIN}Café |au |lait ", "cp1252", ["Café au lait"]),
        ("\ufeff一|\ufeff轮|\ufeff明|\ufeff月", "utf-16-le", ["一轮明月"]),
        ("Stay |with |me|\\rAll |night |long ", "ascii", ["Stay with me", "All night long"]),
    ],
)
def test_midi_words_as_synthesizers_and_rp_026_write_them(tmp_path, events, encoding, lines):
    notes = played(" ".join(["60"] * (events.count("|") + 1)))
    song = formats.read(midi_file(tmp_path / "t.mid", notes + words(events, encoding=encoding)))
    assert texts(song) == lines


@pytest.mark.parametrize(
    ("new", "saved"),
    [("dé jà", [b"{@LATIN}", b"d\xe9 ", b"j\xe0 "]), ("月 光", ["月".encode(), "光".encode()])],
)
def test_a_code_set_tag_stays_only_while_it_is_true(tmp_path, new, saved):
    path = midi_file(tmp_path / "t.mid", played("60 62") + words("{@LATIN}Stay |here "))
    with_syllables(formats.read(path), new).save(path)
    assert [x.text.encode("latin-1") for _, x in messages(path)[0] if x.type == "lyrics"] == saved


def test_a_refrain_may_be_on_a_row_with_a_name(tmp_path):
    bars = [
        bar("a b c d").replace('number="1"', 'name="verse"'),
        bar("e f g h").replace('number="1"', 'name="chorus"'),
    ]
    song = formats.read(xml_file(tmp_path / "t.xml", bars))
    assert (syllables(song), song.remarks) == ([*"abcdefgh"], ())


def test_a_refrain_takes_its_upbeat_from_the_bar_of_the_verse(tmp_path):
    body = "CDEF|GFED|CDEF|\nw: a b c d e f g O sing loud and clear\nw: h i j k l m n\n"
    song = load(tmp_path / "t.abc", ABC + body, verse=2)
    assert syllables(song) == [*"hijklmn", "O", "sing", "loud", "and", "clear"]


def test_a_song_that_ends_on_its_opening_refrain_sings_it_once_between_verses(tmp_path):
    body = "CDE!fine!F|\nw: a b c d\nGFE!D.C.!D|\nw: e f g h\nw: i j k l\n"
    assert (
        "".join(syllables(load(tmp_path / "t.abc", ABC + body, verse="all")))
        == "abcdefghabcdijklabcd"
    )


def test_an_upbeat_before_the_repeat_sign_is_sung_by_each_verse_with_words_for_it(tmp_path):
    body = "G|:CDEF|GFE:|\nw: O a b c d e f g\nw: Ah h i j k l m n\n"
    assert syllables(load(tmp_path / "t.abc", ABC + body, verse=2)) == ["Ah", *"hijklmn"]


def test_a_grace_note_with_a_syllable_of_its_own_is_sung(tmp_path):
    path = xml_file(
        tmp_path / "t.xml", [bar("I") + note("E4", 0, lyric("will")) + bar("walk on by")]
    )
    song = formats.read(path)
    assert syllables(song) == ["I", "will", "walk", "on", "by"]
    with_syllables(song, "I shall walk on by").save(path)
    assert "<grace/>" in path.read_text().split("shall")[0].rpartition("<note>")[2]


def test_a_changed_line_keeps_its_verse_number_placement_and_other_marks(tmp_path):
    first = '<lyric number="1" placement="above"><text>1.</text><elision/><text>Sing</text></lyric>'
    hum = '<lyric number="1"><humming/></lyric>'
    path = xml_file(tmp_path / "t.xml", [note("C4", 6, first) + bar("to me") + note("D4", 6, hum)])
    with_syllables(formats.read(path), "Call to you").save(path)
    saved = path.read_text()
    assert all(kept in saved for kept in ('placement="above"', "<text>1.</text><elision/>", hum))
    assert syllables(formats.read(path)) == ["Call", "to", "you"]


def test_a_second_voice_keeps_its_words(tmp_path):
    echo = "<backup><duration>24</duration></backup>" + note("A3", 24, lyric("echo"), voice=2)
    path = xml_file(tmp_path / "t.xml", [bar("a b c d") + echo])
    with_syllables(formats.read(path), "w x y z").save(path)
    assert ("echo" in path.read_text(), syllables(formats.read(path))) == (True, [*"wxyz"])


def test_a_verse_that_moves_to_the_leading_voice_leaves_no_words_in_its_own(tmp_path):
    small = note("C4", 12, lyric("x", 2), voice=2) + note("C4", 12, lyric("y", 2), voice=2)
    path = xml_file(
        tmp_path / "t.xml", [bar("a b c d") + "<backup><duration>24</duration></backup>" + small]
    )
    with_syllables(formats.for_verses(formats.read(path), 2), "a b c d e f g h").save(path)
    assert (syllables(formats.read(path, verse=2)), ">x<" in path.read_text()) == ([*"efgh"], False)


def test_a_transposing_part_is_read_as_it_sounds_and_a_metronome_mark_as_the_tempo(tmp_path):
    opening = (
        "<attributes><transpose><chromatic>-2</chromatic><octave-change>-1</octave-change>"
        "</transpose></attributes><direction><direction-type><metronome><beat-unit>quarter"
        "</beat-unit><beat-unit-dot/><per-minute>c. 40</per-minute></metronome></direction-type>"
        "</direction>"
    )
    song = formats.read(xml_file(tmp_path / "t.xml", [opening + note("C4", 24)]))
    assert (slots(song)[0].pitch, song.tempo) == (46, 60)


@pytest.mark.parametrize(("reach", "pitches"), [("octave", [66, 77, 66]), ("not", [66, 77, 65])])
def test_an_abc_file_may_say_how_far_an_accidental_reaches(tmp_path, reach, pitches):
    song = load(tmp_path / "t.abc", f"%%propagate-accidentals {reach}\n{ABC}^F f F|")
    assert [slot.pitch for slot in slots(song)] == pitches


def test_a_bar_line_may_open_a_row_of_words_as_it_does_the_music(tmp_path):
    song = load(tmp_path / "t.abc", ABC + "|: CDEF|GFED:|\nw: | a b c d | e f g h\n")
    assert syllables(song) == [*"abcdefgh"]


def test_words_without_notes_and_rows_without_times_are_named(tmp_path):
    abc = load(tmp_path / "t.abc", ABC + "CDEF|\nw: a b c d left o-ver\n")
    assert abc.remarks[0].arguments == {"row": 6, "words": "left o-ver"}
    lrc = load(tmp_path / "t.lrc", "[00:01.00]Row on\n[00:0x.00]Sail on\n[00:09.00]Home\n")
    assert lrc.remarks[0].arguments == {"row": 2, "text": "[00:0x.00]Sail on"}


@pytest.mark.parametrize("gap", [" - ", "-", "\xa0– "])
def test_a_word_stretched_for_its_chords_is_one_word(tmp_path, gap):
    song = load(tmp_path / "t.chord", f"A lit{gap}[C]tle while\nGo home - [G]and rest\n")
    assert texts(song) == ["A little while", "Go home - and rest"]


def test_ultrastar_2_counts_its_beats_as_they_are(tmp_path):
    song = load(tmp_path / "t.txt", "#VERSION:2.0.0\n#BPM:480\n: 0 4 0 I\n-\n: 80 4 4 go\nE\n")
    assert [slot.seconds for slot in slots(song)] == [0, 10]
