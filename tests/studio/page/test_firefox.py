"""The page's main paths again, in headless Firefox."""

import os
import shutil

import pytest

from tests.studio.helpers import serving
from tests.studio.page import probes
from tests.studio.page.firefox import firefox

LINE = ".line:nth-of-type({}) {}".format


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """`.ci/run` installs it and sets FIREFOX, so CI never skips."""
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("Firefox is not installed.")
    with firefox(path, tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


def test_a_song_is_finished_behind_a_token_in_two_tabs_and_no_work_is_lost(
    browser, writer, tmp_path
):
    typed = "My grandmother sang this to me every night"
    with serving(tmp_path, host="0.0.0.0", polish=writer) as address:
        tab = browser.open(address)
        tab.click("button", "Amazing Grace", times=2)
        tab.type(LINE(1, "input"), typed)
        tab.type(LINE(2, "input"), "stretched through strengths")
        tab.find(LINE(2, ".syllable"), "strengths")  # Until each answer, the page may shift.
        tab.click(LINE(2, ".syllable"), "through")
        tab.click(".tools button", "Lock word")
        tab.find(".tools button", "Unlock word")
        tab.click(".tools button", "Split the note in two", times=2)
        tab.find(LINE(2, ".count"), "3/7")
        tab.click("#write")
        tab.find(LINE(4, ".count"), "6/6")
        tab.find(LINE(1, ".alternatives button"))
        assert tab.run(probes.OVERLAPS) == 0

        other = browser.open(tab.run("() => location.href"))
        other.find(LINE(1, "input"), typed)
        other.find(LINE(2, ".syllable.locked"), "through")
        other.type("[name=theme]", "the sea")
        tab.find("[name=theme]", "the sea")


def test_a_phone_has_mandarin_and_room_for_a_finger_and_cancels_a_download(browser, hub, tmp_path):
    with serving(tmp_path, polish=lambda song, request: hub.fetch()) as address:
        tab = browser.open(address, width=360)
        tab.click("button", "茉莉花")
        tab.find(".line")
        tab.click("#locale")
        tab.find("#write", "开始填词")
        tab.type(LINE(1, "input"), "月光")
        tab.find(".verdict", "有 2 个字")
        assert tab.run(probes.SMALL_TARGETS) == []
        tab.click("#write")
        tab.find("#job", "1 / 4 MB")
        tab.click("#cancel")
        tab.find('#write[aria-disabled="false"]')
        assert tab.run("() => document.activeElement.id") == "write"
        hub.go_on.set()


def test_a_second_verse_is_steered_and_composing_is_left_alone(browser, address, writer):
    tab = browser.open(address)
    tab.click("button", "茉莉花")
    tab.click("button", "Add a verse")
    tab.find(".verses")
    tab.run(probes.COMPOSE)
    tab.type(".verses .line:last-child .rhyme_word", "月光")
    tab.click("#write")
    tab.find(".verses:last-child .line:last-child .count", "7/7")
    tab.find('#write[aria-disabled="false"]')
    first, second = tab.run(probes.FIRST_WORDS)
    assert (first, second[-2:]) == ("yue", "月光")


def test_a_hummed_note_becomes_a_tune_that_sounds(browser, address):
    tab = browser.open(address)
    tab.click("#record")
    tab.find("#discard")
    tab.run("() => new Promise((resume) => setTimeout(resume, 3000))")
    tab.click("#record")
    tab.find(".engraved")
    tab.run(probes.RECORD)
    tab.click('[aria-label="Play line 1"]')
    assert tab.run(probes.RECORDED) > 0.1
