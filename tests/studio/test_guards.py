import re
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from tests.studio.helpers import EXAMPLES, ok
from underlay.studio.app import create_app
from underlay.studio.drafts.store import Store
from underlay.studio.web.guards import MAX_JSON_BYTES

METRE = {"start": "metre", "metre": "8.6"}


@pytest.mark.parametrize(
    ("listening", "host", "status"),
    [
        ("127.0.0.1", "localhost:8686", 200),
        ("127.0.0.1", "127.0.0.1:8686", 200),
        ("127.0.0.1", "[::1]:8686", 200),
        ("127.0.0.1", "other.example", 403),
        ("127.0.0.1", "localhost.other.example", 403),
        ("127.0.0.1", "192.0.2.1", 403),
        ("127.0.0.1", "[", 403),
        ("0.0.0.0", "192.0.2.1:8686", 200),
        ("0.0.0.0", "other.example", 403),
        ("desk.example", "desk.example:8686", 200),
    ],
)
def test_the_host_header_must_name_this_server(tmp_path, listening, host, status):
    with closing(Store(tmp_path)) as store:
        app = create_app(store, host=listening)
        headers = {"Host": host, "Authorization": f"Bearer {app.state.token}"}
        assert TestClient(app).get("/", headers=headers).status_code == status


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:9", "null"])
def test_a_foreign_origin_is_refused(studio, origin):
    response = studio.client.post("/api/drafts", json=METRE, headers={"Origin": origin})
    assert response.status_code == 403
    assert ok(studio.client.get("/api/drafts", headers={"Origin": "http://localhost"})) == []


def test_a_large_upload_is_refused_with_the_limit(studio, monkeypatch):
    monkeypatch.setattr("underlay.studio.web.guards.MAX_UPLOAD_BYTES", 2_000_000)
    response = studio.client.post("/api/uploads", files={"file": ("a.wav", bytes(2_000_001))})
    assert response.status_code == 413
    assert "2 MB" in response.json()["detail"]


def test_a_body_that_does_not_declare_its_length_is_capped_too(studio):
    body = iter([b" " * MAX_JSON_BYTES, b"{}"])
    response = studio.client.post(
        "/api/drafts", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == 413


def test_no_request_can_name_a_path_or_a_model(studio):
    path = str(EXAMPLES / "twinkle.mid")
    draft = studio.example()
    for response in (
        studio.client.post("/api/drafts", json={"start": "metre", "metre": path}),
        studio.client.post("/api/drafts", json={"start": "example", "example": path}),
        draft.submit("finish", model="some/model"),
        draft.send("PUT", "/brief", json={"model": "some/model"}),
    ):
        assert response.status_code == 422
    assert studio.lyric(path).view["has_notes"] is False


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"\xff", b'{"start": "lyric", "text": "\\ud800"}', b'{"start": "\\ud800"}'],
)
def test_a_malformed_body_gets_one_line(studio, body):
    headers = {"Content-Type": "application/json"}
    response = studio.client.post("/api/drafts", content=body, headers=headers)
    assert response.is_client_error
    assert isinstance(response.json()["detail"], str)


def test_the_page_may_load_only_its_own_files(studio):
    policy = studio.client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r"-src ([^;]+)", policy)) == {"'none'", "'self'"}


def test_the_api_is_documented(studio):
    document = ok(studio.client.get("/openapi.json"))
    operation = document["paths"]["/api/drafts/{id}/jobs"]["post"]
    assert "429" in operation["description"]
    assert set(operation["responses"]) == {"202", "4XX"}


def test_a_refusal_carries_its_code_and_arguments(studio):
    refusal = studio.example().send("POST", "/edits", json={"edit": "join", "line": 5}).json()
    assert (refusal["code"], refusal["arguments"]) == ("edit.no_line", {"number": 7, "count": 6})


def test_beyond_this_machine_every_request_needs_the_token(tmp_path):
    with closing(Store(tmp_path)) as store:
        app = create_app(store, host="0.0.0.0")
        token = app.state.token
        with TestClient(app, base_url="http://192.0.2.1:8686") as client:
            for path in (
                "/",
                "/api/drafts",
                "/openapi.json",
                "/?token=",
                "/?token=猜",
                f"/?token={token[:-1]}",
            ):
                assert client.get(path).json()["code"] == "studio.no_token"
            assert client.post("/api/drafts", json=METRE).status_code == 403
            assert ok(client.get("/api/drafts", headers={"Authorization": f"Bearer {token}"})) == []

            assert client.get(f"/?token={token}").url == "http://192.0.2.1:8686/"
            assert client.post("/api/drafts", json=METRE).status_code == 201
        assert create_app(store, host="0.0.0.0").state.token != token
        assert create_app(store).state.token is None
