"""A lyric of several stanzas on a tune of one, and what is saved beside its words."""

import json
import random
from dataclasses import replace

import music21
import pytest
import yaml

import underlay
from tests.formats import songbook
from tests.formats.scores import messages, meta, midi_file, played, texts_in, words
from tests.formats.synth import projects
from underlay.errors import InputError
from underlay.music import in_verses

VERSES = [
    ["The moon is on the hill", "The night is cold and still"],
    ["The wind is in the trees", "And salt is on the breeze"],
    ["The sun will come at last", "When all the dark is past"],
]
REFRAIN = ["So row the boat back home", "Across the silver foam"]
BARS = ["C D E F|G2 A z|", "A G F E|D2 C z|", "c c B A|G2 F z|", "E F G A|B2 c z|"]
HEADER = "X:1\nT:Old\nM:4/4\nL:1/4\nK:C\n"


def draft(tmp_path, verses=VERSES, refrain=()):
    chorus = "\n\n[Chorus]\n" + "\n".join(refrain) if refrain else ""
    path = tmp_path / "draft.txt"
    path.write_text("\n\n".join("[Verse]\n" + "\n".join(verse) + chorus for verse in verses))
    return path


def tune(tmp_path, suffix, lines=2):
    """Six syllables a line."""
    path = tmp_path / "tune.abc"
    path.write_text(HEADER + "\n".join(BARS[:lines]) + "\n")
    if suffix != ".abc":
        underlay.read(path, lines=[6]).save(path := path.with_suffix(suffix))
    return underlay.read(path, lines=[6])


def texts(song):
    return [line.text for line in song.lines]


@pytest.mark.parametrize("suffix", [".abc", ".musicxml", ".mid", ".ustx", ".ust", ".svp"])
def test_three_stanzas_are_three_verses_in_the_tunes_own_file(tmp_path, suffix):
    song = underlay.check(draft(tmp_path), tune=tune(tmp_path, suffix))
    assert [line.verse for line in song.lines] == [1, 1, 2, 2, 3, 3]
    assert [line.slots[0].onset for line in song.lines] == [0, 8, 16, 24, 32, 40]
    song.save(tmp_path / "song.json")
    underlay.read(tmp_path / "song.json").save(out := tmp_path / f"out{suffix}")
    again = underlay.read(out, verse="all", lines=[6])
    assert texts(again) == [line for verse in VERSES for line in verse]
    assert [line.slots[0].onset for line in again.lines] == [0, 8, 16, 24, 32, 40]
    is_stacked = suffix in (".abc", ".musicxml")
    assert len(underlay.read(out, lines=[6]).lines) == (2 if is_stacked else 6)


@pytest.mark.parametrize("source", [".musicxml", ".mid"])
def test_a_score_stacks_the_verses_and_prints_the_refrain_once(tmp_path, source):
    song = underlay.check(draft(tmp_path, refrain=REFRAIN), tune=tune(tmp_path, source, 4))
    song.save(out := tmp_path / "out.musicxml")
    notes = music21.converter.parse(out, forceSource=True).flatten().notes
    assert [len(note.lyrics) for note in notes] == [3] * 12 + [1] * 12
    third = underlay.read(out, verse=3)
    assert texts(third) == VERSES[2] + REFRAIN
    assert [line.section for line in third.lines] == ["verse", "verse", "chorus", "chorus"]


def test_the_accompaniment_is_repeated_with_the_tune(tmp_path):
    melody = meta("track_name", name="Melody") + played(
        "60 62 64 65 67:2 69:2 69 67 65 64 62:2 60:2"
    )
    path = midi_file(tmp_path / "t.mid", melody, played("36:8 43:7", 1))
    underlay.check(draft(tmp_path), tune=underlay.read(path, lines=[6])).save(path)
    bass = [time for time, x in messages(path)[1] if x.type == "note_on" and x.velocity]
    assert bass == [0, 8, 16, 24, 32, 40]


def test_a_repeated_project_keeps_the_types_of_its_values(tmp_path):
    (path := tmp_path / "t.ustx").write_text(projects.ustx(["la"] * 12), encoding="utf-8")
    underlay.check(draft(tmp_path), tune=underlay.read(path, lines=[6])).save(path)
    parts = yaml.safe_load(path.read_text("utf-8"))["voice_parts"]
    assert [part["position"] for part in parts] == [0, 5760, 11520]
    assert parts[2]["notes"][0]["vibrato"] == {"length": 75.0, "period": 175}


@pytest.mark.parametrize(
    "old", ["", "w: a b c d e f g h i j k l\nw: m n o p q r * * * * * * s t u v w x\n"]
)
def test_the_last_stanza_takes_the_last_ending(tmp_path, old):
    (path := tmp_path / "t.abc").write_text(
        f"{HEADER}|:{BARS[0]}1 {BARS[1][:-1]}:|2 {BARS[3]}]\n{old}"
    )
    underlay.check(draft(tmp_path), tune=underlay.read(path, lines=[6])).save(path)
    song = underlay.read(path, verse="all", lines=[6])
    assert texts(song) == [line for verse in VERSES for line in verse]
    assert [line.slots[0].notes[0].address for line in song.lines] == [0, 8, 0, 8, 0, 16]


def test_a_lyric_typed_as_it_is_sung_matches_a_tune_with_a_repeat(tmp_path):
    (path := tmp_path / "t.abc").write_text(
        f"{HEADER}|:{BARS[0]}\n{BARS[1][:-1]}:|\n{BARS[2]}\n{BARS[3]}\n"
    )
    sung = [*VERSES[0], *VERSES[1], *REFRAIN]
    song = underlay.check(draft(tmp_path, [sung]), tune=path)
    assert not [x for line in song.lines for x in line.problems if x.rule == "syllables"]
    song.save(path)
    rows = [row[3:].replace("-", "") for row in path.read_text().splitlines() if row[:2] == "w:"]
    assert rows == [sung[at] for at in (0, 2, 1, 3, 4, 5)]


def test_a_tune_in_three_verses_has_one_refrain(tmp_path):
    song = tune(tmp_path, ".mid", 4)
    sections = zip(song.lines, ["verse", "verse", "chorus", "chorus"], strict=True)
    song = in_verses(replace(song, lines=tuple(replace(x, section=s) for x, s in sections)), 3)
    assert [line.repeats for line in song.lines] == [None] * 4 + [None, None, 2, 3] * 2
    assert [line.slots[0].bar for line in song.lines] == [*range(0, 24, 2)]


def test_a_song_timed_to_a_recording_cannot_be_sung_again(tmp_path):
    (path := tmp_path / "t.txt").write_text(songbook.one_verse(random.Random(0), ".txt")[0])
    with pytest.raises(InputError, match="timed to its recording"):
        in_verses(underlay.read(path), 2).save(path)


@pytest.mark.parametrize("source", [".musicxml", ".mid"])
@pytest.mark.parametrize("suffix", [".musicxml", ".mid"])
def test_sections_are_read_back_as_they_were_saved(tmp_path, source, suffix):
    song = underlay.check(draft(tmp_path, VERSES[:1], REFRAIN), tune=tune(tmp_path, source, 4))
    for names in (["chorus"] * 2 + ["verse"] * 2, ["verse"] * 3 + ["bridge"]):
        lines = (replace(x, section=name) for x, name in zip(song.lines, names, strict=True))
        replace(song, lines=tuple(lines)).save(out := tmp_path / f"out{suffix}")
        song = underlay.read(out)
        assert [line.section for line in song.lines] == names


def credited(tmp_path, suffix):
    """The first two verses, with words by Poet and music by Composer."""
    song = underlay.check(draft(tmp_path, VERSES[:2]), tune=tune(tmp_path, suffix))
    path = tmp_path / f"old{suffix}"
    if suffix == ".mid":
        rows = (words(" |".join(" ".join(verse).split()) + " ") for verse in VERSES[:2])
        names = meta("track_name", name="Old") + meta("copyright", text="(C) 1901 Poet")
        names += words("Words by Poet", "text") + words("Music by Composer", "text")
        return midi_file(path, names, played("60 62 64 65 67 69 " * 2), *rows)
    song.save(path)
    xml = (
        '<identification><creator type="composer">Composer</creator><creator type="lyricist">Poet'
        "</creator><rights>© 1901 Poet</rights></identification><credit><credit-words>Old"
        "</credit-words></credit><credit><credit-words>Words by Poet</credit-words></credit>"
    )
    text = path.read_text("utf-8").replace("<part-list>", xml + "<part-list>")
    fields = "C:Words: Poet\nC:Composer\nC:Copyright 1901 Poet\nM:4"
    path.write_text(text.replace("M:4", fields), "utf-8")
    return path


@pytest.mark.parametrize("suffix", [".abc", ".musicxml", ".mid"])
def test_an_old_credit_stays_only_with_its_own_verses(tmp_path, suffix):
    path = credited(tmp_path, suffix)
    for verse in (1, 2):
        old = underlay.read(path, verse=verse, lines=[6])
        new = underlay.check(draft(tmp_path, [REFRAIN if verse == 1 else VERSES[2]]), tune=old)
        replace(new, title="New", author="Ann" if verse == 1 else None).save(path)
        saved = path.read_bytes()
        assert saved.count(b"Poet") == saved.count(b"Poet (verse 2)")
        assert (b"Poet" in saved) == (verse == 1)
        assert (b"Ann (verse 1)" in saved, b"Composer" in saved, b"Old" in saved) == (
            True,
            True,
            False,
        )
    assert underlay.read(path).title == "New"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "t.lrc",
            "[ti:Old]\n[au:Poet]\n[00:01.00]Words and music by Composer\n[00:09.00]Row on home\n",
        ),
        (
            "t.cho",
            "{t: Old}\n{lyricist: Poet}\n{composer: Composer}\n{copyright: Poet}\nRow on home\n",
        ),
    ],
)
def test_a_sheet_with_new_words_gets_our_title_and_name(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    song = underlay.read(path)
    line = underlay.languages.set_words(song.lines[0], "Sail away", underlay.languages.get("en"))
    replace(song, lines=(line,), title="New", author="Ann").save(path)
    saved = path.read_text()
    assert [word in saved for word in ("Ann", "Composer", "Poet", "Words and")] == [1, 1, 0, 0]
    assert (underlay.read(path).title, texts(underlay.read(path))) == ("New", ["Sail away"])


@pytest.mark.parametrize("suffix", [".ustx", ".ust", ".mid"])
def test_a_title_alone_is_saved(tmp_path, suffix):
    replace(tune(tmp_path, suffix), title='海: "new"').save(out := tmp_path / f"out{suffix}")
    assert underlay.read(out).title == '海: "new"'


def edited(tmp_path, edit):
    underlay.check(draft(tmp_path, VERSES[:1]), tune=tune(tmp_path, ".mid")).save(
        path := tmp_path / "s.json"
    )
    plain = json.loads(path.read_bytes())
    edit(plain["lines"][1])
    path.write_text(json.dumps(plain))
    song = underlay.read(path)
    song.save(tmp_path / "out.mid")
    return song, "".join(
        text for _, text in texts_in(messages(tmp_path / "out.mid")[1])[7:]
    ).strip()


def test_a_text_edited_in_the_json_is_sung(tmp_path):
    song, sung = edited(tmp_path, lambda line: line.update(text="Beneath a silver sky"))
    assert (sung, song.remarks[-1].code) == ("Beneath a silver sky", "song_json.text_edited")


def test_a_slot_edited_in_the_json_is_sung(tmp_path):
    song, sung = edited(tmp_path, lambda line: line["slots"][3].update(text="warm"))
    assert sung == song.lines[1].text == "The night is warm and still"


def test_an_edited_text_that_does_not_fit_is_kept_and_named(tmp_path):
    song, _ = edited(tmp_path, lambda line: line.update(text="Too short"))
    assert song.lines[1].text == "Too short"
    assert song.remarks[-1].startswith("Line 2 disagrees with its slots")
