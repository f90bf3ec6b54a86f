"""Tunes as programs export them, read and saved again."""

import struct

import pytest

from tests.formats.scores import (
    lyric,
    mark,
    meta,
    midi_file,
    note,
    played,
    score_xml,
    with_syllables,
    words,
    xml_file,
)
from tests.formats.text.sheets import load, texts
from tests.music.tunes import pitches, slots
from underlay import InputError, formats
from underlay.formats.midi import smf

TUNE = "67 69 71 72 74 72 71 r 69 71 72 71 69 67:2"
SUNG = [[int(pitch[:2])] for pitch in TUNE.split() if pitch != "r"]
WORDS = "Sil|ver |riv|er |run|ning |slow\r||Take |me |where |the |wil|lows "
LYRIC = "Silver river running slow Take me where the willows"
NEW = "one two three four five six sev- en eight nine ten twelve more"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "song.mid"


def track(name, *events):
    return [*meta("track_name", name=name), *(event for each in events for event in each)]


def timed(text=WORDS, start=4):
    return [event for event in words(text, start=start) if event[1].text]


def assert_takes_new_words(path):
    song = formats.read(path)
    with_syllables(song, NEW.split()[: len(slots(song))]).save(path)
    again = formats.read(path)
    assert [x.text for x in slots(again)] == NEW.replace("-", "").split()[: len(slots(song))]
    assert pitches(again) == pitches(song)


@pytest.mark.parametrize("switch", [12, 36, 108])
def test_key_switches_are_not_sung(path, switch):
    midi_file(path, played(TUNE, start=4) + played(f"{switch}:0.25 r:7.75 {switch + 1}", start=3.5))
    assert pitches(formats.read(path)) == SUNG
    assert len(slots(formats.read(path, all_notes=True))) > len(SUNG)
    assert_takes_new_words(path)


def test_a_broken_chord_is_not_sung_where_the_tune_rests(path):
    midi_file(path, played(TUNE, start=4) + played("43:0.5 50:0.5 59:0.5 50:0.5 " * 11))
    assert pitches(formats.read(path)) == SUNG
    assert_takes_new_words(path)


@pytest.mark.parametrize("is_worded", [False, True])
def test_a_vocal_may_pass_from_track_to_track(path, is_worded):
    (verse, chorus), said = TUNE.split(" r "), WORDS.split("||")
    midi_file(
        path,
        track("Piano", played("48+55:4 " * 5, 2)),
        track("Vox A", played(verse, 0, 4), timed(said[0], 4) * is_worded),
        track("Vox B", played(chorus, 1, 12), timed(said[1], 12) * is_worded),
    )
    assert pitches(formats.read(path)) == SUNG
    assert formats.read(path).lyric.strip() == LYRIC * is_worded
    assert len(slots(formats.read(path, track=2))) == 6
    assert_takes_new_words(path)


def test_a_solo_in_the_singers_rest_is_not_the_tune(path):
    midi_file(path, track("Flute", played("72 74 76 74", 1)), track("Vocal", played(TUNE, 0, 4)))
    assert pitches(formats.read(path)) == SUNG


def test_drums_are_no_melody_unless_they_are_asked_for(path):
    midi_file(path, played("36 38 36 38", channel=9))
    with pytest.raises(InputError, match="only drums"):
        formats.read(path)
    assert len(slots(formats.read(path, track=0))) == 4


@pytest.mark.parametrize(
    "events",
    [
        timed(start=2),
        timed(start=3.5),
        timed("MY |SONG\r", 0) + timed(),
        timed("Sil-|ver -|riv-|er -|run-|ning -|slow -||/Take -|me -|where -|the -|wil-|lows -"),
    ],
    ids=["two beats early", "half a beat early", "title card", "dashes"],
)
def test_karaoke_words_find_their_notes(path, events):
    midi_file(path, track("Words", events), track("Melody", played(TUNE, start=4)))
    assert (formats.read(path).lyric, pitches(formats.read(path))) == (LYRIC, SUNG)
    assert_takes_new_words(path)


def test_letters_spread_over_a_melisma_are_one_syllable(path):
    midi_file(path, played("60 62 64 65 67 69 71") + words("dr|ea|m |a|g|o |now "))
    song = formats.read(path)
    assert [(x.text, len(x.notes)) for x in slots(song)] == [
        ("dream", 3),
        ("ag", 2),
        ("o", 1),
        ("now", 1),
    ]


def test_a_backing_track_gives_the_rhythm_of_its_words(path):
    midi_file(path, track("Words", timed()), track("Organ", played("55+60+64:4 " * 5)))
    assert (formats.read(path).lyric, pitches(formats.read(path))) == (LYRIC, [[None]] * 13)
    assert_takes_new_words(path)


def test_the_marks_of_a_game_chart_are_no_part_of_its_words(path):
    midi_file(path, track("PART VOCALS", played("60 62 64 65"), words("Sil-#|ver^|riv-|er$")))
    assert formats.read(path).lyric == "Silver river"


def test_yamaha_keeps_the_words_in_a_chunk_of_its_own(path):
    said = WORDS.replace(" ", "^").replace("\r", "/").encode().split(b"|")
    body = smf.encode_track(
        smf.Event.of_meta(96 * at, smf.LYRIC, x) for at, x in enumerate(said) if x
    )
    data = (
        midi_file(path, played(TUNE)).read_bytes() + b"XFKM" + struct.pack(">I", len(body)) + body
    )
    path.write_bytes(data)
    assert formats.read(path).lyric == LYRIC
    formats.read(path).save(path)
    assert path.read_bytes() == data
    assert_takes_new_words(path)


def bar(text, name="C4", **options):
    return "".join(note(name, 6, lyric(word), **options) for word in text.split())


@pytest.mark.parametrize(
    ("top", "name"), [("ooh " * 8, "Part 2"), ("we hear you call " * 2, "Melody")]
)
def test_the_lead_may_lie_below_a_harmony(tmp_path, top, name):
    lead = "row the boat to shore and come home"
    xml = score_xml([bar(top, "G4")], [bar(lead)], beats="8").replace("Part 2", name)
    assert load(tmp_path / "a.musicxml", xml).lyric == lead


def test_an_echo_under_a_tied_note_is_left_alone(tmp_path):
    first = bar("row me far") + note("C4", 6, lyric("home"), mark("tied", "start"))
    echo = "<backup><duration>24</duration></backup>" + bar("far far from home", "A3", voice=2)
    path = xml_file(tmp_path / "a.musicxml", [first, note("C4", 24, mark("tied", "stop")) + echo])
    assert formats.read(path).lyric == "row me far home"
    with_syllables(formats.read(path), "take us out now").save(path)
    assert formats.read(path).lyric == "take us out now"
    assert "from" in path.read_text()


def test_words_on_rests_are_spoken_but_a_label_is_not(tmp_path):
    path = xml_file(
        tmp_path / "a.musicxml", [bar("(tacet) Intro hey you", "r"), bar("come on in now")]
    )
    assert formats.read(path).lyric == "hey you come on in now"


def test_abc_fingering_and_a_lone_verse_number_are_not_words(tmp_path):
    abc = "X:1\nL:1/4\nK:C\nCDEF|\nw:1 2 3 4\nw:Row the boat home\nw:2. Sail a-way\n"
    assert texts(load(tmp_path / "a.abc", abc)) == ["Row the boat home"]
    assert texts(load(tmp_path / "a.abc", abc, verse=2)) == ["Sail away"]


def ultrastar(start, text):
    return "".join(f": {start + 4 * at} 3 0 {word} \n" for at, word in enumerate(text.split()))


FIRST, SECOND, BOTH = ultrastar(0, "a b c d"), ultrastar(20, "e f g h"), ultrastar(60, "we sing")


@pytest.mark.parametrize(
    "body",
    [
        f"P1\n{FIRST}P2\n{SECOND}P3\n{BOTH}",
        f"{FIRST}- 18\n{BOTH}{SECOND}- 40\n{BOTH}",
    ],
)
def test_older_duets(tmp_path, body):
    sung = [load(tmp_path / "a.txt", f"#BPM:200\n{body}E", part=x).lyric for x in ("P1", "P2")]
    assert sung == ["a b c d we sing", "e f g h we sing"]


@pytest.mark.parametrize(
    ("lyrics", "sung"),
    [
        ("- ming|ing y|yue|ve g|guang|ang R", "ming yue guang"),
        ("for|give|some|one", "for give some one"),
        ("for|give|my|sis|ter|ev|ery|thing", "forgive my sister everything"),
    ],
)
def test_synth_notes_are_joined_into_words_only_where_they_are_pieces(tmp_path, lyrics, sung):
    notes = (
        f"[#{at:04}]\nLength=480\nLyric={x}\nNoteNum=60\n" for at, x in enumerate(lyrics.split("|"))
    )
    assert load(tmp_path / "a.ust", "[#SETTING]\nTempo=100\n" + "".join(notes)).lyric == sung
