"""The page loses no work and tells the truth, in headless Chromium."""

import re

from playwright.sync_api import expect

from tests.studio.helpers import serving
from tests.studio.page import probes
from tests.studio.page.steps import WORDS, line, lyric, press, row, start


def test_no_tool_overwrites_a_locked_word(page, address):
    start(page, address)
    line(page, 2).fill("And wait for morning light")
    line(page, 4).fill("We sail into the storm")
    press(row(page, 4), "storm")
    press(page, "Lock word")
    press(page, "Find rhymes")
    expect(page.locator(".tools:visible")).to_contain_text("“storm” is locked")
    press(page, "More for line 4")
    page.get_by_label("Sing an earlier line again").press("ArrowDown")
    expect(page.locator("#error")).to_be_hidden()
    press(page, "Sing it here")
    expect(page.locator("#error")).to_contain_text("“storm” is locked")
    expect(line(page, 4)).to_have_value("We sail into the storm")


def test_a_mend_is_offered_and_a_box_that_was_emptied_is_filled(page, address, writer):
    typed, writer.hold_at = "My grandmother sang this to me every night", 0
    start(page, address)
    line(page, 1).fill(typed)
    press(page, "Finish the song")
    expect(page.locator("#job")).to_be_visible()
    line(page, 2).press_sequentially("a")
    line(page, 2).press("Backspace")
    page.get_by_label("Section from line 1").select_option("chorus")
    # A line that still had its "a" when the writer's words came would rightly keep it.
    with page.expect_response(lambda response: '"text":" "' in (response.request.post_data or "")):
        line(page, 2).press("Space")
    writer.hold_at = None
    expect(line(page, 2)).to_have_value(WORDS)
    assert lyric(page)[0] == typed
    row(page, 1).locator(".alternatives button").first.click()
    expect(row(page, 1).locator(".count")).to_have_text("8/8")
    expect(row(page, 1).get_by_role("button", name=typed)).to_be_visible()


def test_a_double_click_does_a_thing_once(page, address):
    page.goto(address)
    page.get_by_role("button", name="Amazing Grace").dblclick()
    row(page, 1).locator(".syllable").nth(1).click()
    page.get_by_role("button", name="Split the note in two").dblclick()
    expect(row(page, 1).locator(".count")).to_have_text("0/9")
    page.get_by_label("Theme").fill("the sea")
    line(page, 1).fill("Mine")
    page.get_by_label("Lock line 1").dblclick()
    expect(page.get_by_label("Lock line 1")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Underlay: all songs").click()
    expect(page.locator("#drafts li")).to_have_count(1)


def test_each_dropped_file_becomes_a_song_and_an_untitled_one_shows_its_theme(page, address):
    page.goto(address)
    drop = """() => { const dropped = new DataTransfer();
        for (const n of "ab") dropped.items.add(new File([`Sing of ${n}`], `${n}.txt`));
        return dropped; }"""
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": page.evaluate_handle(drop)})
    expect(page.locator("#error")).to_contain_text("Each file became a song")
    with page.expect_response("**/brief"):
        page.get_by_label("Theme").fill("the sea")
    page.get_by_label("Underlay: all songs").click()
    expect(page.locator("#drafts strong")).to_have_text(["the sea", "Sing of b"])


def test_two_tabs_on_one_draft_keep_each_others_work(page, address):
    start(page, address)
    other = page.context.new_page()
    other.goto(page.url)
    expect(line(other, 1)).to_be_visible()
    page.get_by_label("Theme").fill("the sea")
    line(page, 1).fill("From the first tab")
    press(page, "More for line 2")
    press(page, "Join with the next line")
    expect(other.locator(".line")).to_have_count(3)
    other.get_by_label("Hook", exact=True).fill("sail on")
    line(other, 3).fill("From the second")
    expect(line(page, 3)).to_have_value("From the second")
    page.reload()
    expect(page.get_by_label("Theme")).to_have_value("the sea")
    expect(page.get_by_label("Hook", exact=True)).to_have_value("sail on")
    assert lyric(page) == ["From the first tab", "", "From the second"]


def test_what_an_input_method_is_composing_is_neither_saved_nor_overwritten(page, address, writer):
    writer.hold_at = 0
    start(page, address, "茉莉花")
    press(page, "Write the song")
    line(page, 1).focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "yue", "selectionStart": 3, "selectionEnd": 3}
    )
    expect(row(page, 1).locator(".count")).to_have_text(re.compile("^0/"))
    writer.hold_at = None
    assert lyric(page)[0] == "yue"
    keyboard.send("Input.insertText", {"text": "月光"})
    expect(row(page, 1).locator(".count")).to_have_text(re.compile("^2/"))
    expect(line(page, 1)).to_have_value("月光")


def test_playing_makes_a_sound(page, address):
    start(page, address, "Twinkle, Twinkle")
    page.evaluate(probes.LISTEN)
    press(page, "Play line 1")
    assert page.evaluate(probes.HEARD) > 0.1


def test_a_first_download_is_cancelled_and_the_keyboard_keeps_its_place(page, hub, tmp_path):
    with serving(tmp_path / "drafts", polish=lambda song, request: hub.fetch()) as address:
        start(page, address)
        page.locator("#write").press("Enter")
        expect(page.locator("#job")).to_contain_text("1 of 4 MB")
        page.locator("#cancel").press("Enter")
        expect(page.locator("#job")).to_be_hidden()
        expect(page.locator("#write")).to_be_focused()
        expect(page.locator("#error")).to_be_hidden()
        hub.go_on.set()
    assert not list(tmp_path.rglob("model.safetensors"))


def test_wide_syllables_do_not_run_together(page, address):
    start(page, address, "Twinkle, Twinkle")
    line(page, 1).fill("WOMB WARMTH WHAM MWAH, strengths stretched through")
    expect(row(page, 1).locator(".syllables")).to_contain_text("strengths")
    assert page.evaluate(probes.OVERLAPS) == 0


def test_a_phone_has_mandarin_throughout_and_room_for_a_finger(page, address):
    page.set_viewport_size({"width": 360, "height": 740})
    start(page, address, "茉莉花")
    press(page, "中文")
    page.get_by_role("textbox", name="第 1 句", exact=True).fill("月光")
    expect(row(page, 1).locator(".verdict")).to_contain_text("有 2 个字")
    press(page, "第 1 句的更多操作")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(probes.SMALL_TARGETS) == []


def test_the_printed_address_opens_a_studio_that_needs_a_token(page, writer, tmp_path):
    with serving(tmp_path, host="0.0.0.0", polish=writer) as address:
        assert page.goto(address.partition("?")[0]).status == 403
        start(page, address)
        assert "token" not in page.url
