import json

import pytest

import underlay
from tests.formats.audio import voice
from tests.formats.scores import meta, midi_file, played
from tests.music.tunes import TWINKLE
from tests.studio.helpers import EXAMPLES, ok
from underlay.formats import registry

ABC = "X:1\nT:Air\nM:4/4\nL:1/4\nK:C\nC C G G | A A G2 |]\n"


@pytest.mark.parametrize("example", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_the_bundled_examples_are_those_of_the_repository(studio, example):
    slots = [len(line.slots) for line in underlay.read(example).lines]
    assert studio.example(example.stem).lengths == slots


def test_a_metre_gives_open_lines(studio):
    draft = studio.start("metre", metre="CM")
    assert draft.lengths == [8, 6, 8, 6]
    assert draft.each("rhyme") == list("abcb")


def test_nothing_gives_a_form_with_a_returning_chorus(studio):
    draft = studio.start("nothing", lang="zh")
    assert not any(draft.each("text"))
    assert {"verse", "chorus"} <= set(draft.each("section"))
    assert any(draft.each("repeats"))


def test_a_finished_lyric_is_held_to_its_own_rhymes(studio):
    draft = studio.lyric("I walk all day\nAlong the way\nI sleep at night\nWithout a light")
    assert draft.each("rhyme") == list("aabb")
    draft.edit("type", 3, text="Without a lamp")
    assert "rhyme" in [problem["rule"] for problem in draft.each("problems")[3]]
    assert studio.lyric("I walk all day\nI sleep at night").view["scheme"] == "free"


def test_the_voice_can_be_changed_and_the_change_undone(studio, tmp_path):
    melody = meta("track_name", name="Melody") + played(TWINKLE)
    bass = meta("track_name", name="Bass") + played("48:4 53:4 55:4 48:4", channel=1)
    draft = studio.upload(midi_file(tmp_path / "band.mid", melody, bass))
    view = draft.view
    assert "Melody" in view["voices"][view["voice"]]["label"]
    draft.edit("type", 0, text="Morning light")

    changed = ok(draft.send("PUT", "/reading", json={"track": 1}))
    assert "Bass" in changed["voices"][changed["voice"]]["label"]
    assert (sum(draft.lengths), draft.each("text")[0]) == (4, "Morning light")
    assert ok(draft.send("POST", "/undo"))["voice"] == view["voice"]

    draft.edit("type", 3, text="Far down the page")
    edited = draft.edit("split", 0, slot=2)
    ok(draft.send("PUT", "/reading", json={"track": 1}))
    assert draft.each("text") == ["Morning light Far down the page"]
    assert ok(draft.send("PUT", "/reading", json={"track": 0}))["lines"] == edited


def test_every_format_of_the_command_line_is_exported_and_reads_back(studio, tmp_path):
    draft = studio.example("jasmine-flower")
    texts = draft.ask("finish")
    suffixes = {f.suffixes[0][1:] for f in registry.FORMATS if f.write}
    assert set(draft.view["exports"]) == suffixes | {"pdf", "svg", "wav", "mp3", "ogg", "flac"}
    assert draft.export("pdf", tmp_path).read_bytes().startswith(b"%PDF")
    for suffix in suffixes:
        song = underlay.read(draft.export(suffix, tmp_path))
        assert [line.text for line in song.lines] == texts, suffix


def test_words_are_patched_into_the_uploaded_file_even_by_way_of_song_json(studio, tmp_path):
    (tune := tmp_path / "air.abc").write_text(ABC)
    draft = studio.upload(tune)
    draft.edit("type", 0, text="Over all the rolling sea")
    reopened = studio.upload(draft.export("json", tmp_path))
    assert reopened.view["exports"][0] == "abc"
    patched = reopened.export("abc", tmp_path).read_text()
    assert patched.startswith(ABC)
    assert "sea" in patched


def test_song_json_that_was_edited_by_hand_loses_no_words(studio, tmp_path):
    path = studio.lyric().export("json", tmp_path)
    song = json.loads(path.read_text())
    song["lines"][2]["text"] = None
    song["lines"][3]["text"] = "We dance the day away"
    path.write_text(json.dumps(song))
    lines = studio.upload(path).edit("type", 0, text="We sleep the night away")
    assert [line["text"] for line in lines[2:4]] == [
        "The river runs so slow",
        "We dance the day away",
    ]
    assert lines[3]["slots"][1]["text"] == "dance"


def test_a_format_that_needs_its_own_file_is_refused(studio):
    response = studio.example().send("GET", "/exports/abc")
    assert response.status_code == 404
    assert "mid" in response.json()["detail"]


def test_an_unreadable_upload_is_blamed_by_its_own_name(studio):
    response = studio.client.post("/api/uploads", files={"file": ("a/b/my tune.mid", b"no tune")})
    assert response.status_code == 422
    assert response.json()["detail"].startswith("my tune.mid: ")
    assert ok(studio.client.get("/api/drafts")) == []


def test_a_title_makes_a_safe_file_name(studio):
    draft = studio.example()
    ok(draft.send("POST", "/edits", json={"edit": "title", "text": '../"月" <b>'}))
    header = draft.send("GET", "/exports/txt").headers["content-disposition"]
    assert header == "attachment; filename*=UTF-8''%E6%9C%88%20b.txt"


def test_song_json_brings_back_the_brief_and_the_locks(studio, tmp_path):
    draft = studio.lyric()
    draft.brief(theme="rain", keywords="river, night", rhyme="aabb", explicit=True)
    draft.edit("lock", 0, locked=True)
    draft.edit("lock", 2, slot=1, locked=True)
    reopened = studio.upload(draft.export("json", tmp_path))
    for field in ("brief", "lines"):
        assert reopened.view[field] == draft.view[field]


@pytest.mark.parametrize("reading", [{"pickup": 1}, {"meter": "3/4"}, {"all_notes": True}])
def test_reading_again_keeps_the_title_the_words_and_the_corrections(studio, tmp_path, reading):
    draft = studio.example()
    ok(draft.send("POST", "/edits", json={"edit": "title", "text": "Mine"}))
    draft.edit("split", 1, slot=3)
    draft.edit("hold", 0, slot=1)
    draft.edit("repeat", 4, of=None)
    draft.edit("section", 2, section="bridge")
    draft.edit("type", 0, text="And wait for morning light")
    before = draft.edit("lock", 0, slot=3, locked=True)[:3]
    repeats = draft.each("repeats")
    view = ok(draft.send("PUT", "/reading", json=reading))
    assert (view["title"], draft.lengths[:3]) == ("Mine", [6, 3, 4])
    assert draft.each("repeats") == repeats
    for field in ("text", "section"):
        assert draft.each(field)[:3] == [line[field] for line in before]
    assert [slot["locked"] for slot in view["lines"][0]["slots"]].count(True) == 2

    def beats(song):
        return {slot.onset: (slot.bar, slot.beat) for line in song.lines for slot in line.slots}

    afresh = beats(underlay.read(EXAMPLES / "twinkle.mid", **reading))
    kept = beats(underlay.read(draft.export("json", tmp_path)))
    assert kept.items() < afresh.items()
    assert len(kept) == len(afresh) - 1


def test_another_verse_replaces_only_the_lines_that_were_left_alone(studio, tmp_path):
    (tune := tmp_path / "air.abc").write_text(
        f"{ABC}w:One for you and one for me,\nw:Two for you and two for me,\nF F E E | D D C2 |]\n"
        "w:One to sail a-cross the sea.\nw:Two to sail a-cross the sea.\n"
    )
    draft = studio.upload(tune)
    draft.edit("type", 0, text="Mine")
    ok(draft.send("PUT", "/reading", json={"verse": 2}))
    assert draft.each("text") == ["Mine", "Two to sail across the sea."]


def test_a_hummed_line_gains_a_note_and_keeps_it_at_another_tempo(studio, tmp_path):
    soundfile = pytest.importorskip("soundfile")
    sung = voice.sing([(pitch, 1) for pitch in (60, 64, 67, 72)])
    soundfile.write(hummed := tmp_path / "hummed.wav", sung, voice.RATE)
    draft = studio.upload(hummed)
    draft.edit("type", 0, text="We sail on the sea")
    assert draft.edit("divide", 0, slot=2)[0]["finished"]
    ok(draft.send("PUT", "/reading", json={"bpm": 60}))
    (line,) = underlay.read(draft.export("mid", tmp_path)).lines
    assert [slot.pitch for slot in line.slots] == [60, 64, 67, 67, 72]
    assert line.text == "We sail on the sea"


def test_a_split_note_is_saved_in_the_users_own_file(studio, tmp_path):
    draft = studio.example("amazing-grace")
    draft.edit("divide", 1, slot=5)
    draft.edit("type", 1, text="And wait for the morning light")
    assert "melody alone" not in "".join(draft.view["remarks"])
    lyric = underlay.read(draft.export("musicxml", tmp_path)).lyric
    assert "And wait for the morning light" in lyric


def test_a_song_without_times_is_not_offered_as_timed_lyrics(studio, tmp_path):
    draft = studio.lyric()
    assert "lrc" not in draft.view["exports"]
    assert all(draft.export(suffix, tmp_path).read_bytes() for suffix in draft.view["exports"])


def test_a_pasted_lyric_is_not_blamed_as_a_file(studio):
    response = studio.client.post("/api/drafts", json={"start": "lyric", "text": "..."})
    assert response.json()["code"] == "sheet.no_lyrics"
