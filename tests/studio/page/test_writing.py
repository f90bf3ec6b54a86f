"""The page, in headless Chromium."""

import re
from dataclasses import replace
from importlib.resources import files
from itertools import count
from urllib.parse import urlsplit

import pytest
import soundfile
from lxml import html
from playwright.sync_api import expect

import underlay
from tests.formats.audio import voice
from tests.formats.scores import meta, midi_file, played
from tests.music.tunes import TWINKLE
from tests.studio.helpers import CHORUS_TWICE, EXAMPLES, serving
from tests.studio.page.steps import WORDS, export, line, lyric, press, row, start, upload

MARKUP = "<img src=x onerror=alert(1)><b>hi</b>"


def test_a_song_from_upload_to_export_with_the_bundled_writer(page, tmp_path):
    seeds = count()

    def polish(song, request):
        return underlay.polish(song, request=request, seed=next(seeds))

    with serving(tmp_path / "drafts", polish=polish) as address:
        upload(page, address, EXAMPLES / "jasmine-flower.mid")
        page.get_by_label("Theme").fill("故乡")
        page.get_by_label("Keywords").fill("月光")
        press(page, "Write the song")
        expect(line(page, 7)).to_have_value(WORDS, timeout=300_000)
        written = lyric(page)
        assert "月光" in "".join(written)

        press(page, "Lock line 1")
        expect(page.get_by_label("Rewrite line 1")).to_be_disabled()
        press(page, "Rewrite line 3")
        expect(line(page, 3)).not_to_have_value(written[2], timeout=300_000)
        rewritten = lyric(page)
        assert rewritten[:2] + rewritten[3:] == written[:2] + written[3:]

        number = next(
            n for n in range(2, 8) if row(page, n).get_by_text("Alternatives").is_visible()
        )
        row(page, number).get_by_text("Alternatives").click()
        alternative = row(page, number).locator(".alternatives button").first
        words = alternative.inner_text()
        alternative.click()
        expect(line(page, number)).to_have_value(words)
        press(page, "Undo")
        expect(line(page, number)).to_have_value(rewritten[number - 1])

        page.reload()
        expect(page.get_by_label("Lock line 1")).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_label("Theme")).to_have_value("故乡")
        assert lyric(page) == rewritten
        song = underlay.read(export(page, "MIDI .mid", tmp_path))
    assert [line.text for line in song.lines] == rewritten


def test_markup_in_a_title_a_track_name_or_a_lyric_shows_as_text(page, address, tmp_path):
    named = meta("track_name", name=MARKUP)
    upload(page, address, midi_file(tmp_path / "tune.mid", named, named + played(TWINKLE)))
    expect(page.get_by_label("Title")).to_have_value(MARKUP)
    expect(page.locator("#tune-summary")).to_contain_text(MARKUP)
    line(page, 1).fill("<b>hi</b> <i>")
    expect(row(page, 1).locator(".syllables")).to_contain_text("<b>")
    assert page.locator("img, b, i").count() == 0

    page.get_by_label("Underlay: all songs").click()
    expect(page.locator("#drafts strong")).to_have_text(MARKUP)
    expect(page.locator("#drafts")).to_contain_text("<b>hi</b> <i>")
    assert page.locator("img, b, i").count() == 0


def test_typing_is_checked_and_reaches_the_returns_of_a_chorus(page, address):
    page.goto(address)
    page.get_by_label("Paste a lyric").fill(CHORUS_TWICE)
    press(page, "Open the lyric")
    line(page, 1).press("End")
    line(page, 1).press_sequentially(" with you")
    expect(line(page, 4)).to_have_value("We sing the night away with you")
    expect(line(page, 1)).to_have_attribute("aria-invalid", "true")
    expect(line(page, 1)).to_have_accessible_description(re.compile("8 syllables"))
    press(page, "More for line 1")
    press(page, "Make it 8 syllables")
    expect(row(page, 4).locator(".count")).to_have_text("8/8")


def test_it_works_from_the_keyboard(page, address):
    def tab_to(target, key="Tab"):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press(key)
        pytest.fail(f"{target} cannot be reached.")

    page.goto(address)
    expect(page.get_by_label("Give a metre")).to_be_visible()
    tab_to(page.get_by_label("Give a metre"))
    page.keyboard.type("6.6\n")
    expect(line(page, 1)).to_be_visible()
    tab_to(line(page, 1))
    page.keyboard.type("The river runs so slow\n")
    page.keyboard.press("Control+Enter")
    expect(line(page, 2)).to_have_value(WORDS)
    written = lyric(page)
    page.keyboard.press("Control+z")
    expect(line(page, 2)).to_have_value("")
    page.keyboard.press("Control+Shift+z")
    expect(line(page, 2)).to_have_value(written[1])

    syllables = row(page, 1).locator(".syllable")
    tab_to(syllables.first, "Shift+Tab")
    for key in ("ArrowRight", "Enter", "Tab", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(syllables.nth(1)).to_be_focused()
    expect(syllables.nth(1)).to_have_accessible_name("riv, locked")


def test_an_unsure_line_says_so_and_shows_its_alternatives(page, address, writer):
    doubt = {"status": "unsure", "confidence": 0.31}
    other = {"alternatives": ("Along the silver shore we go",)}
    writer.revise = lambda index, line: replace(line, **other, **(doubt if index == 0 else {}))
    start(page, address)
    press(page, "Write the song")
    expect(row(page, 1)).to_contain_text("Unsure · 31% likely a keeper")
    expect(page.locator("#job")).to_be_hidden()
    expect(row(page, 2).locator(".alternatives button").first).to_be_hidden()
    row(page, 1).locator(".alternatives button").first.click()
    expect(row(page, 1)).not_to_contain_text("Unsure")
    expect(line(page, 1)).to_have_value("Along the silver shore we go")


def test_lines_appear_as_written_and_a_job_can_be_cancelled_after_a_reload(page, address, writer):
    writer.hold_at = 2
    start(page, address)
    press(page, "Write the song")
    expect(page.locator("#job")).to_contain_text("Written 2 of 4 lines")
    expect(line(page, 2)).to_have_value(WORDS)
    page.reload()
    press(page, "Cancel")
    assert list(map(bool, lyric(page))) == [True, True, False, False]


def test_a_rhyme_is_found_and_taken(page, address):
    start(page, address)
    line(page, 2).fill("And wait for morning light")
    line(page, 4).fill("We sail into the storm")
    expect(row(page, 4)).to_contain_text("does not rhyme")
    press(row(page, 4), "storm")
    press(page, "Find rhymes")
    press(page.locator(".tools"), "night")
    expect(line(page, 4)).to_have_value("We sail into the night")
    expect(row(page, 4)).not_to_contain_text("does not rhyme")


def test_lines_are_split_joined_and_held(page, address):
    counts = page.locator(".count")
    start(page, address)
    row(page, 1).locator(".syllable").nth(4).click()
    press(page, "Start a new line here")
    expect(counts).to_have_text(["0/4", "0/4", "0/6", "0/8", "0/6"])
    press(page, "More for line 2")
    press(page, "Join with the next line")
    expect(counts).to_have_text(["0/4", "0/10", "0/8", "0/6"])
    row(page, 1).locator(".syllable").nth(1).click()
    press(page, "Hold the syllable before")
    expect(counts.first).to_have_text("0/3")
    expect(row(page, 1).locator(".slur")).to_have_count(2)


def test_a_dropped_file_shows_its_voice_which_can_be_changed(page, address, tmp_path):
    melody = meta("track_name", name="Melody") + played(TWINKLE)
    bass = meta("track_name", name="Bass") + played("48:4 53:4 55:4 48:4", channel=1)
    data = list(midi_file(tmp_path / "band.mid", melody, bass).read_bytes())
    page.goto(address)
    make = """data => { const dropped = new DataTransfer();
        dropped.items.add(new File([new Uint8Array(data)], "band.mid")); return dropped; }"""
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": page.evaluate_handle(make, data)})
    expect(page.locator("#tune-summary")).to_contain_text("Melody")
    page.get_by_label("Sung voice").select_option("1")
    expect(page.locator("#tune-summary")).to_contain_text("Bass")
    expect(page.locator(".syllable")).to_have_count(4)


def test_another_tune_of_a_tunebook_can_be_chosen(page, address, tmp_path):
    tunes = "X:1\nT:First\nL:1/4\nK:C\nCDEF|]\n\nX:2\nT:Second\nL:1/4\nK:C\nGFED|C4|]\n"
    (path := tmp_path / "book.abc").write_text(tunes)
    upload(page, address, path)
    expect(page.locator("#remarks")).to_contain_text("“Tune number” 0 to 1")
    page.get_by_label("Tune number").fill("1")
    press(page, "Read the file again")
    expect(page.get_by_label("Title")).to_have_value("Second")


def test_play_sings_a_line_as_it_stands_once_the_voice_is_fetched(page, address, singer, tmp_path):
    singer.is_at_hand = False
    start(page, address, "Twinkle, Twinkle")
    line(page, 2).fill("see")
    assert soundfile.info(export(page, "Sung demo .wav", tmp_path)).duration > 10
    line(page, 2).fill("saw")
    with page.expect_response("**/vocal?line=1") as answer:
        press(page, "Play line 2")
    assert answer.value.ok
    expect(page.locator(".sounding")).to_have_count(1)
    assert singer.spoken[-1][0] == "S AO"
    with page.expect_response("**/vocal?line=0"):
        line(page, 1).fill("sigh")
    assert singer.spoken[-1][0] == "S AY"


def test_each_syllable_is_lit_in_turn(page, address):
    start(page, address, "Twinkle, Twinkle")
    page.evaluate("""() => {
        const all = [...document.querySelectorAll(".syllable")];
        window.lit = new Set();
        new MutationObserver(() => lit.add(all.findIndex((each) => each.matches(".sounding"))))
            .observe(document.body, { subtree: true, attributeFilter: ["class"] });
    }""")
    press(page, "Play line 2")
    expect(page.locator(".sounding")).to_have_count(1)
    expect(page.get_by_label("Play line 2")).to_have_attribute("aria-pressed", "false")
    lit = page.evaluate("[...lit].filter((at) => at >= 0)")
    assert lit == sorted(lit)
    assert len(lit) > 1
    assert set(lit) <= set(range(7, 14))


def test_what_is_typed_while_the_server_restarts_is_saved(page, writer, tmp_path):
    with serving(tmp_path, polish=writer) as address:
        start(page, address)
        line(page, 1).fill("Before")
        expect(row(page, 1).locator(".count")).to_have_text("2/8")
    line(page, 2).fill("Meanwhile")
    expect(page.locator("#error")).to_contain_text("not answering")
    with serving(tmp_path, urlsplit(address).port, polish=writer):
        expect(row(page, 2).locator(".count")).to_have_text("2/6")
        page.reload()
        expect(line(page, 2)).to_have_value("Meanwhile")
        expect(line(page, 1)).to_have_value("Before")


def test_a_recording_made_in_the_page_becomes_a_tune(launch, address, tmp_path):
    sung = voice.sing([(pitch, 1) for pitch in (60, 64, 67, 72)])
    soundfile.write(microphone := tmp_path / "microphone.wav", sung, voice.RATE)
    fakes = ("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream")
    with launch(*fakes, f"--use-file-for-fake-audio-capture={microphone}") as browser:
        page = browser.new_page(locale="en-GB")
        page.goto(address)
        press(page, "Hum or sing")
        expect(page.get_by_role("button", name="Discard")).to_be_visible()
        page.wait_for_timeout(6000)
        press(page, "Stop and use it")
        expect(line(page, 1)).to_be_visible(timeout=120_000)
        song = underlay.read(export(page, "Underlay song .json", tmp_path))
    assert {60, 64, 67, 72} <= {slot.pitch for line in song.lines for slot in line.slots}


def test_all_of_the_page_is_translated_and_nothing_else():
    static = files("underlay.studio") / "static"
    scripts = "".join(path.read_text("utf-8") for path in (static / "js").iterdir())
    shown = html.fromstring((static / "index.html").read_bytes()).xpath(
        """//body//*[not(@translate) and not(ancestor-or-self::noscript)]/text()
        | //@placeholder[contains(., ' ') and not(contains(., 'gbk'))] | //@aria-label"""
    )
    wanted = {*re.findall(r'\bt\(\s*"([^"]+)"', scripts), *map(str.strip, shown)} - {""}
    mandarin = (static / "js" / "mandarin.js").read_text("utf-8")
    assert set(re.findall(r'^  "([^"]+)":', mandarin, re.MULTILINE)) == wanted
