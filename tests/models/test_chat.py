import traceback
from threading import Event, Timer

import pytest

from tests.models.scripted import STALL, fails, says, scripted
from underlay import InputError, ModelError, StoppedError
from underlay.models.chat import Chat
from underlay.models.endpoint import Endpoint

KEY = "sk-very-secret"


def ask(server, seconds=20, stop=None):
    chat = Chat(Endpoint(f"{server.url}/v1", "poet", seconds), stop)
    return chat.ask([{"role": "user", "content": "Hello"}])


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv("UNDERLAY_API_KEY", KEY + "\n")


def test_our_key_is_sent_as_a_bearer_token_and_nothing_of_another_service(monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "theirs")
    with scripted("Hi") as server:
        assert ask(server).text == "Hi"
        monkeypatch.delenv("UNDERLAY_API_KEY")
        ask(server)
    keyed, bare = server.requests
    assert (keyed.path, keyed.model) == ("/v1/chat/completions", "poet")
    assert (keyed.headers["Authorization"], bare.headers["Authorization"]) == (
        f"Bearer {KEY}",
        None,
    )
    assert "theirs" not in f"{keyed.headers}{bare.headers}"


def test_neither_a_redirect_nor_a_proxy_gets_the_key(monkeypatch):
    with scripted("Hi") as other, scripted(fails(307, Location=other.url)) as server:
        monkeypatch.setenv("HTTP_PROXY", other.url)
        monkeypatch.setenv("NO_PROXY", "")
        with pytest.raises(ModelError, match="error 307"):
            ask(server)
    assert not other.requests


@pytest.mark.parametrize(
    ("step", "code", "requests"),
    [
        (fails(401, f"Bad key {KEY}"), "bad_key", 1),
        (fails(404), "not_found", 1),
        (fails(400, f"Too long\n\x1b[2J for {KEY}"), "failed", 1),
        (fails(429), "busy", 3),
        (fails(429, **{"Retry-After": "86400"}), "busy", 1),
        (fails(503), "failed", 3),
        ((200, {"choices": []}, {}), "no_chat", 1),
        ((200, "<html>", {"Content-Type": "text/html"}), "no_chat", 1),
        (says(["no", "text"]), "no_chat", 1),
    ],
)
def test_a_failure_is_one_clean_line_without_the_key(step, code, requests):
    with scripted(step) as server, pytest.raises(ModelError) as raised:
        ask(server)
    assert (raised.value.code, len(server.requests)) == (f"endpoint.{code}", requests)
    assert str(raised.value).isprintable()
    assert KEY not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("status", [429, 500])
def test_a_passing_failure_is_tried_again(status):
    with scripted(fails(status), f"Your key is {KEY}") as server:
        assert ask(server).text == "Your key is [key]"


def test_a_stall_ends_at_the_deadline_or_when_stopped():
    with scripted(STALL) as server:
        with pytest.raises(ModelError, match=r"no answer in 0\.2 seconds"):
            ask(server, seconds=0.2)
        Timer(0.1, (stop := Event()).set).start()
        with pytest.raises(StoppedError):
            ask(server, stop=stop)


def test_a_key_that_no_header_can_hold_is_refused_unseen(monkeypatch):
    monkeypatch.setenv("UNDERLAY_API_KEY", "top\nsecret")
    with pytest.raises(InputError) as raised:
        Chat(Endpoint("http://127.0.0.1/v1", "poet"))
    assert "secret" not in str(raised.value)
