import json
from dataclasses import replace

import pytest

import underlay
from tests.models.scripted import STALL, fails, says, scripted
from tests.writing.fakes import texts, tune, without_models
from underlay import Line, ModelError, Slot, Song, formats, languages

LINES = ["The boat is late", "I stand and wait", "The kettle's cold", "The news is old"]
GOOD = "\n".join(f"{number}. {line}" for number, line in enumerate(LINES, 1))
PLAN = "Verse: she waits\n1. a boat | late\n2. a pier | wait\n3. tea | cold\n4. paper | paper"


@pytest.fixture(autouse=True)
def _fakes(monkeypatch):
    without_models(monkeypatch)


def write(*script, song=None, make=underlay.write, **options):
    options = {"rhyme": "aabb", "lang": "en", "model": "poet", "seed": 0, **options}
    with scripted(*script) as server:
        return make(song or tune(4, 4, 4, 4), endpoint=server.url, **options), server.requests


def errors(song):
    return [problem for line in song.lines for problem in line.problems if problem.hard]


def test_a_song_takes_a_plan_and_a_section_and_loads_no_model(monkeypatch):
    monkeypatch.setattr("underlay.writing.writers.loading.load_scorer", pytest.fail)
    monkeypatch.setattr("underlay.api.load_examiner", pytest.fail)
    song, (_, lines, _) = write(
        PLAN, GOOD, "OK", theme="the last ferry", style="hymn", avoid="moon"
    )
    assert texts(song) == LINES
    for told in ("the last ferry", "hymn", "moon", "she waits", "a pier", "4 syllables; rhyme b"):
        assert told in lines.asked
    plans = [line["plan"] for line in json.loads(formats.to_json(song))["lines"]]
    assert [plan["rhyme_word"] for plan in plans] == ["late", "wait", "cold", None]
    assert (plans[0]["section"], plans[1]["image"]) == ("she waits", "a pier")


def test_the_model_is_told_exactly_what_is_wrong_and_asked_only_for_that():
    first = GOOD.replace("I stand and wait", "I am standing and wait").replace("is old", "is bad")
    song, (_, _, again, _) = write(PLAN, first, "2. I stand and wait\n4. The news is old")
    assert texts(song) == LINES
    assert "6 syllables where the tune has 4; cut 2; it is sung as I am stand-ing" in again.asked
    assert "'bad' does not rhyme with 'cold'" in again.asked
    assert "for lines 2, 4," in again.asked


def test_a_stress_clash_is_told_and_the_better_wording_is_kept():
    song = Song(lines=(Line(slots=tuple(Slot(strength=n) for n in (1, 3, 1, 3))),))
    song, (_, first, again) = write("", "1. Guiding the boat", "1. It guides the boat", song=song)
    assert "rhythm: da DUM da DUM" in first.asked
    assert "guid-ING" in again.asked
    assert texts(song) == ["It guides the boat"]


def test_the_model_reads_its_passage_through_and_only_a_better_line_that_fits_is_taken():
    song, (*_, last) = write(PLAN, GOOD, "2. I sit and wait\n3. The kettle has gone cold")
    assert "2. I stand and wait" in last.asked
    assert texts(song) == [LINES[0], "I sit and wait", *LINES[2:]]


def test_a_line_that_the_model_rewrites_goes_even_if_it_sang_better():
    song, _ = write(PLAN, GOOD, "4. So I've been told")
    assert texts(song)[3] == "So I've been told"


def test_a_wording_is_chosen_for_its_rhyme_to_be_answered():
    song, requests = write(PLAN, GOOD.replace("1. ", "1. The boat is gone | "))
    assert (texts(song), len(requests)) == (LINES, 3)


def test_what_the_model_cannot_fit_is_mended_locally_and_marked():
    song, requests = write(PLAN, GOOD.replace("The news is old", "The news is very old"))
    assert texts(song) == LINES
    assert [line.status for line in song.lines] == [None, None, None, "unsure"]
    assert [remark.code for remark in song.remarks] == ["remark.mended_locally"]
    assert len(requests) == 6


def test_a_scrap_is_not_padded_into_a_line():
    song, _ = write("", "1. Kettle", song=tune(8))
    assert "kettle" not in song.lyric.lower()


def test_hard_rules_hold_and_requests_are_bounded_however_bad_the_server():
    flaky = [fails(500), fails(429), "1. Moon moon\n2. 月亮在天\n3. Oh shit it's late"] * 6
    song, requests = write(*flaky, keywords="river", avoid="moon")
    assert not errors(song)
    assert "river" in song.lyric.lower()
    assert "shit" not in song.lyric
    assert len(requests) == 18


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ("I'm sorry, but I can't help with that.", "refused"),
        (says(None, refusal="I cannot assist with this."), "refused"),
        (says(None), "silent"),
        (says("<think>Let me count", "length"), "silent"),
        (fails(401), "no_key"),
    ],
)
def test_a_model_that_gives_no_lines_ends_in_the_cause(step, code):
    with pytest.raises(ModelError) as raised:
        write(step)
    assert raised.value.code == f"endpoint.{code}"


def test_the_lines_that_a_cut_off_reply_lacks_are_asked_for_again():
    song, (_, _, again, _) = write(PLAN, says(GOOD[:-2], "length"), "The news is old")
    assert texts(song) == LINES
    assert "Line 4: it is missing" in again.asked


@pytest.mark.parametrize("step", [fails(500), STALL])
def test_a_server_that_fails_midway_costs_no_line(step, monkeypatch):
    monkeypatch.setenv("UNDERLAY_TIMEOUT", "3")
    lines = [replace(line, stanza=at // 4) for at, line in enumerate(tune(*[4] * 8).lines)]
    song, requests = write(PLAN, GOOD, "OK", step, song=Song(lines=tuple(lines)))
    assert texts(song)[:4] == LINES
    assert f'written: "{LINES[3]}"' in requests[-1].asked
    assert [line.status for line in song.lines[4:]] == ["unsure"] * 4
    assert [remark.code for remark in song.remarks] == ["remark.written_locally"]
    assert not errors(song)


def test_a_plan_that_the_songwriter_edited_is_followed_and_an_untouched_one_is_made_anew():
    song, _ = write(PLAN, GOOD)
    assert len(write(PLAN, GOOD, song=song)[1]) == 3
    first = replace(song.lines[0], plan=replace(song.lines[0].plan, image="a red scarf"))
    _, (lines, _) = write(GOOD, song=replace(song, lines=(first, *song.lines[1:])))
    assert "the songwriter's plan: a red scarf" in lines.asked


def draft(tmp_path, text):
    (tmp_path / "draft.txt").write_text(text, "utf-8")
    return underlay.read(tmp_path / "draft.txt")


def test_a_meaning_is_sung_in_the_other_language_and_never_reversed(tmp_path):
    song, (asked, again) = write(
        "1. 我对她说过要走",
        "1. 没告诉她我要走",
        song=draft(tmp_path, "[say: I never told her that I was leaving]"),
        make=underlay.polish,
        tune=tune(7),
        lang="zh",
    )
    assert "I never told her that I was leaving" in asked.asked
    assert "the meaning has a negation" in again.asked
    assert texts(song) == ["没告诉她我要走"]


def test_a_line_is_left_where_every_mend_would_reverse_it(tmp_path):
    options = {"song": draft(tmp_path, "我不是不想回家"), "tune": tune(5), "lang": "zh"}
    song, _ = write("1. 我不想回家", make=underlay.polish, **options)
    assert texts(song) == ["我不是不想回家"]
    assert song.remarks[-1].code == "remark.left"


def test_a_drafts_words_keep_their_notes_their_case_and_their_punctuation():
    song = Song(lines=(languages.line_of("The _ is LATE", languages.get("en")),))
    replies = ("", "1. The is late boat", "1. the, boat is late")
    song, (*_, again) = write(*replies, song=song, make=underlay.polish)
    assert "not on their own notes" in again.asked
    assert texts(song) == ["The boat is LATE"]


def test_traditional_characters_are_kept_to():
    song, _ = write("", "1. 风吹过故乡", song=tune(5), lang="zh", theme="離鄉")
    assert texts(song) == ["風吹過故鄉"]
