from contextlib import closing, contextmanager

from fastapi.testclient import TestClient

from tests.models.scripted import scripted
from tests.studio.helpers import Studio
from underlay.models.endpoint import Endpoint
from underlay.studio.app import create_app
from underlay.studio.drafts.store import Store

KEY = "sk-very-secret"
LINES = ["A lantern on the harbour wall", "Is calling boats to shore"]
LINES += ["And every night I hear them call", "Outside my kitchen door"]


@contextmanager
def opened(folder, endpoint):
    with (
        closing(Store(folder)) as store,
        TestClient(create_app(store, endpoint=endpoint), base_url="http://localhost") as client,
    ):
        yield client


def test_the_endpoint_writes_only_when_asked_and_its_key_is_kept_nowhere(tmp_path, monkeypatch):
    monkeypatch.setenv("UNDERLAY_API_KEY", KEY)
    with scripted("", "\n".join(LINES)) as server:
        with opened(tmp_path, Endpoint(f"{server.url}/v1", "poet")) as client:
            draft = Studio(client).example("amazing-grace")
            draft.brief(style="hymn")
            draft.send("POST", "/warm")
            assert draft.ask("rewrite") == LINES
            shown = client.get("/api/endpoint").json()
            elsewhere = {"ask": "rewrite", "endpoint": f"{server.url}/other"}
            assert draft.send("POST", "/jobs", json=elsewhere).status_code == 422
        assert shown == {"place": server.url[7:], "model": "poet", "on_this_machine": True}
    assert ["hymn" in request.asked for request in server.requests] == [True, True, False]
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.iterdir())


def test_a_studio_that_says_it_is_offline_is(studio, monkeypatch):
    with scripted("") as server:
        monkeypatch.setenv("UNDERLAY_ENDPOINT", server.url)
        monkeypatch.setenv("UNDERLAY_MODEL", "poet")
        assert all(studio.example("amazing-grace").ask("rewrite"))
    assert (studio.client.get("/api/endpoint").json(), server.requests) == (None, [])
