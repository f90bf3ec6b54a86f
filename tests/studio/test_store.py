import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.studio.helpers import ok
from tests.writing.fakes import tune
from underlay import InputError
from underlay.editing.sheet import Sheet
from underlay.messages import Message
from underlay.studio.drafts.draft import Step
from underlay.studio.drafts.store import FILE_NAME, FORMAT, Store
from underlay.studio.web.wording import Wording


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


def spoil_a_page(path):
    with closing(Store(path.parent)) as store:
        store.create(Step(Sheet.of(tune(3))), {})
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


def make_foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    "damage", [lambda path: path.write_bytes(b"no database" * 100), spoil_a_page, make_foreign]
)
def test_a_damaged_file_is_refused_and_left_alone(tmp_path, damage):
    damage(path := tmp_path / FILE_NAME)
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"damaged.*--drafts"):
        Store(tmp_path)
    assert path.read_bytes() == before


def test_a_copy_of_the_one_file_holds_every_edit_though_the_store_was_never_closed(tmp_path):
    with closing(Store(tmp_path / "live")) as store:
        id = store.create(Step(Sheet.of(tune(3))), {}).id
        store.edit(id, titled("last"))
        shutil.copy(tmp_path / "live" / FILE_NAME, tmp_path)
    with closing(Store(tmp_path)) as copy:
        assert copy.get(id).sheet.song.title == "last"


def test_damage_to_one_draft_stays_with_it_and_what_is_sound_of_it_opens(studio, tmp_path):
    sound, hurt, lost = studio.example(), studio.example(), studio.example()
    for text in ("Before", "Last"):
        hurt.edit("type", 0, text=text)
    with closing(sqlite3.connect(tmp_path / "drafts" / FILE_NAME)) as db, db:
        for draft, step in ((hurt, 2), (lost, 0)):
            id = draft.path.rpartition("/")[2]
            spoilt = "sheet = '{', title = x'ff', opening = CAST(x'fe' AS TEXT)"
            db.execute(f"UPDATE steps SET {spoilt} WHERE draft = ? AND step = ?", (id, step))
            db.execute("UPDATE drafts SET brief = '{\"theme' WHERE id = ?", (id,))
    assert len(ok(studio.client.get("/api/drafts"))) == 3
    assert sound.view["remarks"] == []
    assert (hurt.each("text")[0], len(hurt.view["remarks"])) == ("Before", 2)
    assert lost.send("GET").json()["code"] == "store.draft_lost"
    assert lost.send("DELETE").status_code == 204


def test_a_remark_keeps_its_code_and_so_its_other_wordings(tmp_path):
    remark = Message("melody.not_there", voices=Message("voice.track", at=2))
    with closing(Store(tmp_path)) as store:
        id = store.create(Step(Sheet.of(replace(tune(3), remarks=(remark, "Plain.")))), {}).id
        coded, plain = map(Wording("zh"), store.get(id).sheet.song.remarks)
    assert (coded.endswith("请选音轨 2。"), plain) == (True, "Plain.")
