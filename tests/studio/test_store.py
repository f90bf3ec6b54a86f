import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.studio.helpers import ok
from tests.writing.fakes import tune
from underlay import InputError
from underlay.editing.sheet import Sheet
from underlay.studio.drafts.draft import Step
from underlay.studio.drafts.store import FILE_NAME, FORMAT, Store


def titled(title):
    return lambda sheet: replace(sheet, song=replace(sheet.song, title=title))


def test_a_draft_and_its_history_outlast_the_store(tmp_path):
    with closing(Store(tmp_path)) as store:
        id = store.create(Step(Sheet.of(tune(3))), {"theme": "rain"}).id
        store.edit(id, titled("first"))
        store.edit(id, titled("second"))
        before = store.undo(id)
    with closing(Store(tmp_path)) as store:
        assert store.get(id) == before
        assert store.redo(id).sheet.song.title == "second"


def test_a_gesture_is_undone_at_once_and_a_new_edit_ends_redo(studio):
    draft = studio.example()
    for gesture, text in [("a", "Mo"), ("a", "Moon"), ("b", "Moonl"), ("b", "Moonlight")]:
        draft.edit("type", 0, gesture, text=text)
    assert ok(draft.send("POST", "/undo"))["lines"][0]["text"] == "Moon"
    draft.edit("type", 1, text="Sun")
    assert not draft.view["can_redo"]
    for _ in range(3):
        view = ok(draft.send("POST", "/undo"))
    assert (view["lines"][0]["text"], view["can_undo"]) == (None, False)


def test_history_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr("underlay.studio.drafts.store.UNDO_STEPS", 2)
    with closing(Store(tmp_path)) as store:
        id = store.create(Step(Sheet.of(tune(3))), {}).id
        for title in "abcde":
            store.edit(id, titled(title))
        assert [store.undo(id).sheet.song.title for _ in range(3)] == ["d", "c", "c"]


def test_a_change_that_fails_halfway_leaves_the_draft_as_it_was(tmp_path):
    with closing(Store(tmp_path)) as store:
        id = store.create(Step(Sheet.of(tune(3))), {}).id
        store.edit(id, titled("kept"))
        store.undo(id)
        with pytest.raises(ValueError, match="surrogate"):
            store.edit(id, titled("\ud800"))
        assert store.redo(id).sheet.song.title == "kept"


def test_drafts_are_listed_newest_first_and_can_be_deleted(studio):
    first, second = studio.example("jasmine-flower"), studio.lyric()
    first.edit("type", 0, text="月光")
    listed = ok(studio.client.get("/api/drafts"))
    assert [draft["opening"] for draft in listed] == ["月光", "We sing the night away"]
    assert second.send("DELETE").status_code == 204
    assert second.send("GET").status_code == 404
    assert len(ok(studio.client.get("/api/drafts"))) == 1


def test_a_newer_format_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(InputError, match="Upgrade"):
        Store(tmp_path)


def test_a_damaged_file_is_refused_and_left_alone(tmp_path):
    (path := tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="--drafts"):
        Store(tmp_path)
    assert path.read_bytes() == b"not a database" * 100
