"""The plan, meanings, wishes, verses and the choice of writer."""

from contextlib import closing

import pytest
from fastapi.testclient import TestClient

import underlay
from tests.models.hub import empty_cache
from tests.studio.helpers import Studio, ok
from underlay.models.endpoint import Endpoint
from underlay.studio.app import create_app
from underlay.studio.drafts.store import Store

HYMN = """X:1
L:1/4
K:C
C D E F | G2 z2 |
w: Rain is fall-ing down
w: Snow is on the town
"""


def test_the_plan_comes_with_the_lines_and_an_edited_one_is_followed_and_kept(studio):
    draft = studio.start("metre", metre="6.6")
    draft.brief(theme="the sea")
    draft.ask("rewrite")
    assert draft.each("plan")[0]["image"] == "sea"
    written = draft.each("text")
    draft.edit("plan", 1, part="rhyme_word", text="balloon")
    assert draft.each("text") == written
    assert draft.ask("rewrite", lines=[1])[1].lower().endswith("balloon")
    assert draft.each("plan")[1]["rhyme_word"] == "balloon"


def test_a_line_says_what_it_is_told_or_keeps_its_words(studio):
    draft = studio.start("metre", metre="5")
    draft.edit("say", 0, text="We sing in the rain")
    assert draft.ask("rewrite") == ["We sing in the rain"]
    draft.edit("say", 0, text="My grandmother never once sang that lullaby to any of her children")
    job = studio.ended(ok(draft.submit("rewrite")))
    assert "stronger writer" in job["error"]
    assert draft.each("text") == ["We sing in the rain"]
    draft.edit("lock", 0, slot=1, locked=True)
    assert draft.submit("rewrite").json()["code"] == "ask.told_and_locked"


def test_a_wish_holds_for_one_ask(studio, writer):
    draft = studio.start("metre", metre="6")
    draft.ask("rewrite", wish="sadder, no moon")
    draft.ask("rewrite")
    wished, plain = (request.brief for _, request in writer.calls)
    assert (wished.style, wished.avoid, plain.style, plain.avoid) == ("sadder", ("moon",), "", ())


def test_a_further_verse_has_the_files_words_if_any_and_all_are_saved(studio, tmp_path):
    (path := tmp_path / "hymn.abc").write_text(HYMN)
    draft = studio.upload(path)
    for _ in range(2):
        ok(draft.send("POST", "/verses"))
    assert draft.each("text") == ["Rain is falling down", "Snow is on the town", None]
    draft.edit("type", 2, text="Leaves are turning brown")
    saved = underlay.read(draft.export("abc", tmp_path), verse="all")
    assert [line.text for line in saved.lines] == draft.each("text")
    assert len(ok(draft.send("GET", "/music"))["lines"]) == 3


@pytest.mark.parametrize(
    ("started", "offered"),
    [
        ({}, ["small", "large"]),
        ({"model": "large"}, ["large", "small"]),
        ({"model": "runs/mine"}, ["own", "small", "large"]),
        ({"endpoint": Endpoint("http://127.0.0.1:9/v1", "poet")}, ["endpoint", "small", "large"]),
    ],
)
def test_a_page_chooses_among_the_writers_by_name(started, offered, writer, tmp_path, monkeypatch):
    empty_cache(monkeypatch, tmp_path)
    with (
        closing(Store(tmp_path / "drafts")) as store,
        TestClient(create_app(store, polish=writer, **started), base_url="http://localhost") as web,
    ):
        sizes = {w["writer"]: w["download"] for w in ok(web.get("/api/writers?lang=zh"))}
        assert (list(sizes), sizes["small"]) == (offered, 0)
        assert sizes["large"] > 1e9
        draft = Studio(web).start("metre", metre="4")
        draft.ask("rewrite", writer="large")
        assert [(r.model, r.endpoint) for _, r in writer.calls] == [("large", "none")]
        for name in {"own", "endpoint", "/etc/passwd"} - set(offered):
            assert draft.submit("rewrite", writer=name).status_code == 422
