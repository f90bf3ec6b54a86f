import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tests.released.test_songs import held_of
from underlay.studio.app import create_app
from underlay.studio.drafts.store import Store

RELEASE = Path(__file__).parent / "ce06586"
DRAFTS = json.loads((RELEASE / "drafts.json").read_bytes())
# These are worked out afresh for each answer, so they may improve.
NOT_STORED = {"problems", "rhyme", "exports", "layout", "remarks", "can_redo"}


@pytest.fixture
def client(tmp_path):
    shutil.copy(RELEASE / "drafts.sqlite", tmp_path)
    with (
        closing(Store(tmp_path)) as store,
        TestClient(create_app(store), base_url="http://localhost") as client,
    ):
        yield client


def assert_shows(response, view):
    def stored(fields):
        return {key: value for key, value in fields.items() if key not in NOT_STORED}

    expected = stored(view) | {"lines": [*map(stored, view["lines"])]}
    assert held_of(expected, response.raise_for_status().json()) == expected
    assert len(response.json()["remarks"]) == len(view["remarks"])


def test_the_drafts_are_listed_with_the_last_changed_first(client):
    listed = [(draft["id"], draft["opening"]) for draft in client.get("/api/drafts").json()]
    assert listed == [(steps[0]["id"], steps[-2]["lines"][0]["text"]) for steps in DRAFTS[::-1]]


@pytest.mark.parametrize("steps", DRAFTS, ids=["upload", "lyric", "metre"])
def test_a_draft_opens_with_its_brief_its_locks_and_every_step(client, steps):
    route = f"/api/drafts/{steps[0]['id']}"
    assert_shows(client.get(route), steps[-2])
    assert_shows(client.post(f"{route}/redo"), steps[-1])
    for step in steps[-2::-1]:
        assert_shows(client.post(f"{route}/undo"), step)


def test_an_upload_can_still_be_patched_and_read_again(client):
    route = f"/api/drafts/{DRAFTS[0][0]['id']}"
    assert client.get(f"{route}/exports/mid").content == (RELEASE / "draft.mid").read_bytes()
    view = client.put(f"{route}/reading", json={"meter": "3/4"}).json()
    assert (view["file"], view["meter"]) == ("茉莉花.mid", "3/4")
