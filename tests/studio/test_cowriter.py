import pytest

from tests.studio.helpers import eventually, ok
from underlay import BriefError, Weave


def hard_problems(draft):
    return [p["message"] for problems in draft.each("problems") for p in problems if p["hard"]]


@pytest.fixture
def written(studio):
    draft = studio.example("amazing-grace")
    draft.brief(keywords="harbor", hook="carry me home", rhyme="abab", avoid="moon")
    draft.ask("finish")
    return draft


def test_the_song_keeps_its_brief_and_is_undone_at_once(written):
    lyric = " ".join(written.each("text")).lower()
    assert "harbor" in lyric
    assert "carry me home" in lyric
    assert all(written.each("finished"))
    assert hard_problems(written) == []
    written.send("POST", "/undo")
    assert not any(written.each("text"))


def test_finishing_keeps_what_was_typed(studio):
    draft = studio.example("amazing-grace")
    draft.edit("type", 1, text="And wait for morning light")
    draft.edit("type", 2, text="_ _ _ harbor _ _ _")
    texts = draft.ask("finish")
    assert texts[1] == "And wait for morning light"
    assert [slot["text"].strip(",") for slot in draft.each("slots")[2][3:5]] == ["har", "bor"]
    assert all(draft.each("finished"))


def test_rewriting_never_hands_back_the_same_line(written):
    first = written.ask("rewrite", lines=[3], seed=5)[3]
    assert written.ask("rewrite", lines=[3], seed=5)[3] != first


def test_rewriting_spares_locked_lines_and_words(written):
    written.edit("lock", 0, locked=True)
    written.edit("type", 2, text="Along the silver shore we go")
    written.edit("lock", 2, slot=3, locked=True)
    before, after = written.each("text"), written.ask("rewrite", seed=2)
    assert after[0] == before[0]
    assert after[2] != before[2]
    assert "silver" in after[2]
    assert [slot["locked"] for slot in written.each("slots")[2]].count(True) == 2
    assert written.each("locked") == [True, False, False, False]


def test_a_rewritten_line_keeps_its_keyword_and_its_rhyme(written):
    before = written.each("text")
    at = next(at for at, text in enumerate(before) if "harbor" in text.lower())
    after = written.ask("rewrite", lines=[at], seed=2)
    assert [old == new for old, new in zip(before, after, strict=True)].count(False) == 1
    assert "harbor" in after[at].lower()
    assert hard_problems(written) == []


def test_one_line_is_written_alone_and_rhymes_across_the_open_ones(studio):
    draft = studio.example("amazing-grace")
    draft.edit("type", 1, text="And wait for morning light")
    texts = draft.ask("rewrite", lines=[3])
    assert [bool(text) for text in texts] == [False, True, False, True]
    assert texts[3].endswith(("ight", "ite"))


def test_another_word_changes_that_word_alone(written):
    written.edit("type", 0, text="Along the river we will go")
    words = written.ask("word", line=0, slot=4)[0].replace(",", "").split()
    assert (words[:2], words[-3:]) == (["Along", "the"], ["we", "will", "go"])
    assert "river" not in words


def test_a_line_is_written_around_given_words(written):
    text = written.ask("around", line=2, words="silver, shore")[2].lower()
    assert "silver" in text
    assert "shore" in text
    assert written.each("finished")[2]


def test_given_words_are_used_even_if_another_line_has_them_and_its_rhyme_is_kept(studio):
    draft = studio.example("amazing-grace")
    draft.edit("type", 0, text="We sail away to find the shore")
    draft.edit("type", 1, text="And wait for silver light")
    texts = draft.ask("around", line=3, words="silver, shore")
    assert {"silver", "shore"} <= set(texts[3].lower().replace(",", "").split())
    assert texts[1] == "And wait for silver light"
    assert hard_problems(draft) == []


def test_rewriting_a_return_rewrites_its_chorus(studio):
    texts = studio.lyric().ask("rewrite", lines=[3, 4])
    assert texts[:2] == texts[3:] != ["We sing the night away", "And wait for morning light"]
    assert texts[2] == "The river runs so slow"


def test_a_taken_alternative_trades_places_with_the_line(written):
    at, old = next(
        (n, line) for n, line in enumerate(written.view["lines"]) if line["alternatives"]
    )
    new = written.edit("take", at, text=old["alternatives"][0])[at]
    assert (new["text"], new["alternatives"][0]) == (old["alternatives"][0], old["text"])


def test_lines_arrive_one_by_one_and_what_is_typed_meanwhile_stays(studio, writer):
    draft, writer.hold_at = studio.example("amazing-grace"), 2
    job = ok(draft.submit("finish"))
    assert writer.holding.wait(120)
    assert draft.view["job"]["written"] == [0, 1]
    assert draft.each("finished") == [True, True, False, False]
    draft.edit("type", 0, text="Mine")
    draft.edit("type", 3, text="Mine too")
    writer.hold_at = None
    assert studio.ended(job)["state"] == "done"
    assert draft.each("text")[::3] == ["Mine", "Mine too"]
    assert draft.each("finished")[2]


def test_the_writing_goes_on_when_lines_are_renamed_and_renumbered(studio, writer):
    draft, writer.hold_at = studio.example("amazing-grace"), 1
    job = ok(draft.submit("finish"))
    assert writer.holding.wait(120)
    draft.edit("section", 0, section="chorus")
    draft.edit("split", 0, slot=4)
    assert draft.each("awaited") == [False, False, True, True, True]
    writer.hold_at = None
    assert studio.ended(job)["state"] == "done"
    assert draft.each("finished") == [True] * 5


def test_woven_ideas_come_best_fit_first_and_leave_the_line_alone(studio, monkeypatch):
    texts = ["A harbor", "The harbor lights are low"]
    woven = [Weave(keywords=("harbor",), text=text, rounds=()) for text in texts]
    monkeypatch.setattr("underlay.weaving.weave", lambda words, **options: woven)
    draft = studio.example("amazing-grace")
    job = studio.ended(ok(draft.submit("ideas", line=1, words="harbor")))
    assert job["ideas"] == texts[::-1]
    assert not any(draft.each("text"))


def test_an_ask_with_nothing_to_do_is_refused_at_once(written):
    written.edit("lock", 0, locked=True)
    for ask, fields, cause in [
        ("finish", {}, "Every line"),
        ("rewrite", {"lines": [0]}, "locked"),
        ("word", {"line": 0, "slot": 0}, "locked"),
        ("around", {"line": 1, "words": ", "}, "no words"),
    ]:
        response = written.submit(ask, **fields)
        assert response.status_code == 422
        assert cause in response.json()["detail"]


def test_an_impossible_brief_is_explained_without_flags(studio, writer):
    def refuse(index, line):
        raise BriefError("brief.crowded")

    writer.revise = refuse
    job = studio.ended(ok(studio.example().submit("finish")))
    assert job["state"] == "failed"
    assert job["error"].endswith("or use “Rhyme: free”.")


def test_a_typed_line_is_mended_only_when_the_mend_is_taken(studio):
    draft, typed = studio.example("amazing-grace"), "My grandmother sang this to me every night"
    draft.edit("type", 0, text=typed)
    assert draft.ask("finish")[0] == typed
    line = draft.edit("take", 0, text=draft.each("alternatives")[0][0])[0]
    assert (line["finished"], line["alternatives"][0]) == (True, typed)


def test_another_word_or_a_rhyme_leaves_the_words_past_the_last_note(studio):
    draft = studio.example("amazing-grace")
    draft.edit("type", 1, text="And wait for morning light to come again")
    rhymes = ok(draft.send("GET", "/rhymes", params={"line": 1, "slot": 1}))["words"]
    assert rhymes[0]["line"] == f"And {rhymes[0]['word']} for morning light to come again"
    text = draft.ask("word", line=1, slot=1)[1]
    assert text.endswith("for morning light to come again")
    assert "wait" not in text


def test_a_locked_word_that_was_pushed_past_the_last_note_is_kept_by_a_rewrite(studio):
    draft = studio.example("amazing-grace")
    draft.edit("type", 1, text="And wait for silver")
    draft.edit("lock", 1, slot=3, locked=True)
    draft.edit("type", 1, text="And wait all night for all the silver")
    assert draft.ask("rewrite", lines=[1])[1].endswith("silver")
    assert [slot["locked"] for slot in draft.each("slots")[1]] == [False] * 4 + [True] * 2


def test_mandarin_keywords_may_be_parted_by_spaces(studio, writer):
    draft = studio.example("jasmine-flower")
    assert (
        draft.brief(keywords="月光 故乡，old river")["brief"]["keywords"] == "月光 故乡，old river"
    )
    draft.submit("finish")
    assert eventually(lambda: writer.calls)[0][1].brief.keywords == ("月光", "故乡", "old river")
