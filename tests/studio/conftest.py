import os
import shutil
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from tests.studio.helpers import Studio, Writer, serving
from tests.writing.fakes import FakeWriter, without_models
from underlay.studio.app import create_app
from underlay.studio.drafts.store import Store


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
