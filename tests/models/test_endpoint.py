import pytest

from underlay import InputError
from underlay.models.endpoint import Endpoint


def test_nothing_is_named_unless_the_user_names_it(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost/v1")
    monkeypatch.setenv("UNDERLAY_MODEL", "poet")
    assert Endpoint.named(None, None) is None


def test_the_environment_names_one_unless_the_options_say_otherwise(monkeypatch, tmp_path):
    monkeypatch.setenv("UNDERLAY_ENDPOINT", "http://localhost:11434")
    monkeypatch.setenv("UNDERLAY_MODEL", "poet")
    assert Endpoint.named(None, None) == Endpoint("http://localhost:11434/v1", "poet")
    assert Endpoint.named(None, "bard").model == "bard"
    assert Endpoint.named("none", None) is Endpoint.named(None, str(tmp_path)) is None


def test_a_writer_on_this_machine_is_not_sent_to_the_environments_server(monkeypatch, tmp_path):
    monkeypatch.setenv("UNDERLAY_ENDPOINT", "http://localhost:11434")
    (tmp_path / "poet.gguf").touch()
    for model in ("small", "large", str(tmp_path / "poet.gguf")):
        assert Endpoint.named(None, model) is None
    assert Endpoint.named("http://localhost:11434", "large").model == "large"


@pytest.mark.parametrize("path", ["/api/v1", "/api/v1/", "/api/v1/chat/completions"])
def test_an_address_may_be_pasted_as_a_manual_shows_it(path):
    assert Endpoint.named(f"https://example.org{path}", "poet").url == "https://example.org/api/v1"


@pytest.mark.parametrize(
    ("url", "model", "code"),
    [
        ("localhost:8080", "poet", "no_address"),
        ("http://me:secret@localhost", "poet", "secret_in_address"),
        ("http://localhost/v1?key=secret", "poet", "secret_in_address"),
        ("http://localhost", None, "no_model"),
    ],
)
def test_what_cannot_work_is_refused_without_repeating_a_secret(url, model, code):
    with pytest.raises(InputError) as raised:
        Endpoint.named(url, model)
    assert raised.value.code == f"endpoint.{code}"
    assert "secret" not in str(raised.value)
