import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import underlay
from tests.studio.helpers import ok


def sung(line):
    return [slot["text"] for slot in line["slots"]]


def locked(line):
    return [slot["text"] for slot in line["slots"] if slot["locked"]]


def test_words_that_do_not_fit_are_kept_whole_and_flagged(studio):
    text = "Over all the rolling sea tonight"
    line = studio.example().edit("type", 0, text=text)[0]
    assert (line["text"], line["syllables"], line["finished"]) == (text, 9, False)
    assert sung(line) == ["O", "ver", "all", "the", "roll", "ing", "sea"]
    assert [(problem["rule"], problem["hard"]) for problem in line["problems"]] == [
        ("syllables", True)
    ]


def test_a_stress_clash_names_its_slot(studio):
    line = studio.example().edit("type", 0, text="Tonight we will sail the sea")[0]
    assert ("stress", 0) in [(problem["rule"], problem["slot"]) for problem in line["problems"]]


def test_a_word_to_avoid_is_flagged_once_the_brief_names_it(studio):
    problems = studio.lyric().brief(avoid="river")["lines"][2]["problems"]
    assert "avoid" in [problem["rule"] for problem in problems]


def test_editing_any_singing_of_a_chorus_changes_them_all(studio):
    draft = studio.lyric()
    draft.edit("type", 3, text="We dance the night away")
    draft.edit("lock", 0, locked=True)
    assert draft.each("text")[0] == draft.each("text")[3] == "We dance the night away"
    assert draft.each("locked") == [True, False, False, True, False]


def test_a_return_can_have_its_own_words_and_repeat_again(studio):
    draft = studio.lyric()
    draft.edit("repeat", 3, of=None)
    assert draft.edit("type", 3, text="One more")[0]["text"] == "We sing the night away"
    assert draft.edit("repeat", 3, of=0)[3]["text"] == "We sing the night away"
    assert draft.each("repeats") == [None, None, None, 0, 1]


def test_a_lock_covers_its_word_and_lasts_as_long_as_the_word(studio):
    draft = studio.lyric()
    assert locked(draft.edit("lock", 2, slot=2, locked=True)[2]) == ["riv", "er"]
    assert locked(draft.edit("type", 2, text="A river, deep and slow")[2]) == ["riv", "er,"]
    assert locked(draft.edit("type", 2, text="A mountain high and old")[2]) == []


def test_splitting_and_joining_reach_every_return_and_keep_the_words(studio):
    draft = studio.lyric()
    before = draft.each("text")
    draft.edit("split", 0, slot=2)
    assert draft.each("text")[:2] == draft.each("text")[4:6] == ["We sing", "the night away"]
    assert draft.each("repeats") == [None, None, None, None, 0, 1, 2]
    draft.edit("join", 4)
    assert draft.each("text") == before
    assert draft.each("repeats") == [None, None, None, 0, 1]


def test_splitting_a_line_that_is_too_long_loses_no_words(studio):
    draft = studio.example("jasmine-flower")
    draft.edit("type", 5, text="月光照着我的故乡")
    draft.edit("split", 5, slot=2)
    assert draft.each("text")[5:7] == ["月光", "照着我的故乡"]


@pytest.mark.parametrize(
    ("edit", "fields", "correction"),
    [
        ("hold", {"slot": 1}, {"hold": [(1, 2)]}),
        ("release", {"slot": 3}, {"release": [(1, 4)]}),
        ("split", {"slot": 4}, {"split": [(1, 4)]}),
        ("join", {}, {"join": [1]}),
    ],
)
def test_corrections_give_the_slots_that_reading_would(studio, tmp_path, edit, fields, correction):
    draft = studio.example("jasmine-flower")
    expected = underlay.read(draft.export("mid", tmp_path), **correction)
    draft.edit(edit, 0, **fields)
    song = underlay.read(draft.export("json", tmp_path))
    assert [line.slots for line in song.lines] == [line.slots for line in expected.lines]


def test_a_song_without_notes_can_change_its_form(studio):
    draft = studio.start("metre", metre="4.5")
    draft.edit("resize", 0, syllables=6)
    draft.edit("insert", 1)
    draft.edit("section", 1, section="chorus")
    draft.edit("reprise", 1)
    draft.edit("remove", 1)
    assert draft.lengths == [6, 5, 5, 5]
    assert draft.each("section") == [None, "chorus", "chorus", "chorus"]
    assert draft.each("repeats") == [None, None, None, 1]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"edit": "type", "line": 6, "text": "la"}, "no line 7"),
        ({"edit": "type", "line": -1, "text": "la"}, "line"),
        ({"edit": "type", "line": 0, "text": "la" * 300}, "500"),
        ({"edit": "lock", "line": 0, "slot": 7, "locked": True}, "no syllable 8"),
        ({"edit": "split", "line": 0, "slot": 0}, "between two"),
        ({"edit": "join", "line": 5}, "no line 7"),
        ({"edit": "hold", "line": 0, "slot": 0}, "before it"),
        ({"edit": "release", "line": 0, "slot": 0}, "only one note"),
        ({"edit": "repeat", "line": 0, "of": 1}, "earlier"),
        ({"edit": "remove", "line": 0}, "notes set"),
        ({"edit": "shuffle"}, "shuffle"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause_and_changes_nothing(studio, edit, cause):
    draft = studio.example()
    response = draft.send("POST", "/edits", json=edit)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert not draft.view["can_undo"]


def test_an_edit_from_a_window_that_numbers_the_lines_otherwise_is_refused(studio):
    draft = studio.example()
    stale = {"layout": draft.view["layout"]}
    draft.edit("join", 0)
    edit = {"edit": "type", "line": 1, "text": "la"}
    assert draft.send("POST", "/edits", json=edit, params=stale).status_code == 409


def test_a_bad_scheme_is_not_kept_but_the_rest_of_its_brief_is(studio):
    draft = studio.example()
    draft.brief(rhyme="abab")
    response = draft.send("PUT", "/brief", json={"rhyme": "a1", "theme": "rain"})
    assert response.json()["code"] == "brief.no_scheme"
    assert (draft.view["brief"]["rhyme"], draft.view["brief"]["theme"]) == ("abab", "rain")


def test_other_lines_keep_their_rhymes_through_a_split_until_a_new_scheme_is_given(studio):
    draft = studio.start("metre", metre="CM")
    draft.edit("split", 0, slot=4)
    draft.brief(theme="rain")
    assert draft.each("rhyme") == [None, *"abcb"]
    draft.edit("join", 2)
    assert draft.each("rhyme") == [None, *"acb"]
    draft.brief(rhyme="aabb")
    assert draft.each("rhyme") == list("aabb")


def test_a_lock_outlasts_the_keystrokes_that_run_its_word_into_another(studio):
    draft = studio.lyric()
    draft.edit("lock", 2, slot=2, locked=True)
    for typed in ("o", "ol", "old", "old "):
        line = draft.edit("type", 2, "stay", text=f"The {typed}river runs so slow")[2]
    assert locked(line) == ["riv", "er"]


INDEX = st.integers(0, 7)
WORDS = st.text("ab e_-'7,月光着\0<é😀", max_size=12)
FIELDS = {
    "type": {"text": WORDS},
    "take": {"text": WORDS},
    "lock": {"slot": st.none() | INDEX, "locked": st.booleans()},
    "repeat": {"of": st.none() | INDEX},
    "section": {"section": st.just("chorus")},
    "resize": {"syllables": INDEX},
    **{name: {"slot": INDEX} for name in ("split", "hold", "release", "divide")},
    **{name: {} for name in ("join", "bend", "insert", "remove", "reprise", "unbreak")},
}
EDITS = st.one_of(
    st.fixed_dictionaries({"edit": st.just(name), "line": INDEX, **fields})
    for name, fields in FIELDS.items()
)


@settings(max_examples=30, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.booleans(), st.lists(EDITS, min_size=4, max_size=12))
def test_any_edits_leave_a_song_that_plays_saves_and_reads_back(studio, tmp_path, noted, edits):
    draft = studio.example("jasmine-flower") if noted else studio.lyric()
    for edit in edits:
        assert draft.send("POST", "/edits", json=edit).status_code in (200, 422)
    music = ok(draft.send("GET", "/music"))
    assert [line["sounds"][-1]["slot"] + 1 for line in music["lines"]] == draft.lengths
    song = underlay.read(draft.export("json", tmp_path))
    assert [line.text for line in song.lines] == draft.each("text")
    assert all(x.repeats is None or x.text == song.lines[x.repeats].text for x in song.lines)
