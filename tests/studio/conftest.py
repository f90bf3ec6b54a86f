import os
import shutil
import threading
from contextlib import closing
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from fastapi.testclient import TestClient
from huggingface_hub import hf_hub_download

from tests.singing import fake
from tests.studio.helpers import MODEL_BYTES, Studio, Writer, serving
from tests.writing.fakes import FakeWriter, without_models
from underlay.studio.app import create_app
from underlay.studio.drafts.store import Store


@pytest.fixture(autouse=True)
def singer(monkeypatch):
    return fake.install(monkeypatch)


@pytest.fixture
def writer(monkeypatch):
    """The real `polish` over a fake model, which a test can hold up."""
    fakes = {lang: FakeWriter(lang) for lang in ("en", "zh")}
    without_models(monkeypatch, fakes.get)
    return Writer()


@pytest.fixture
def studio(tmp_path, writer):
    with (
        closing(Store(tmp_path / "drafts")) as store,
        TestClient(create_app(store, polish=writer), base_url="http://localhost") as client,
    ):
        yield Studio(client)


@pytest.fixture
def address(tmp_path, writer):
    with serving(tmp_path / "drafts", polish=writer) as address:
        yield address


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A model hub on loopback, which sends a quarter of its one file and then waits to go on."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    go_on = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", '"weights"')
            self.send_header("Content-Length", str(MODEL_BYTES))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(bytes(MODEL_BYTES // 4))
            go_on.wait()
            self.wfile.write(bytes(MODEL_BYTES * 3 // 4))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        where = {"endpoint": f"http://127.0.0.1:{server.server_port}", "cache_dir": tmp_path}
        server.fetch = partial(hf_hub_download, "a/b", "model.safetensors", token=False, **where)
        server.go_on = go_on
        threading.Thread(target=server.serve_forever).start()
        yield server
        go_on.set()
        server.shutdown()


@pytest.fixture(scope="module")
def launch():
    """Starts headless Chromium. `.ci/run` installs it and sets CHROMIUM, so CI never skips."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not installed.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic", *flags]
        )


@pytest.fixture(scope="module")
def browser(launch):
    with launch() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A page that fails its test if a script throws, or breaks the content security policy."""
    faults = []
    with browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
    assert not faults
