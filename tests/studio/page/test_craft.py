"""Both mends of a wrong count, and the hook and the echo of the brief, in headless Chromium."""

from playwright.sync_api import expect

from tests.studio.page.steps import line, press, row, start, upload


def test_a_line_that_is_a_syllable_off_has_two_mends(page, address):
    start(page, address)
    line(page, 2).fill(typed := "And wait for the morning light")
    expect(row(page, 2)).to_contain_text("cut 1, or ")
    press(row(page, 2), "Change the words")
    expect(row(page, 2).locator(".choices button").first).to_be_visible()
    press(row(page, 2), "Bend the tune")
    expect(row(page, 2).locator(".count")).to_have_text("7/7")
    expect(line(page, 2)).to_have_value(typed)
    expect(row(page, 2).get_by_role("button", name="Bend the tune")).to_be_hidden()


def test_the_hook_is_placed_and_the_original_is_echoed(page, address, tmp_path):
    (tune := tmp_path / "old.txt").write_text("The boats are on the bay\nAnd I am far away")
    upload(page, address, tune)
    page.get_by_label("Place of the hook").select_option("end")
    page.get_by_label("Echo the original words").check()
    line(page, 2).fill("And wait for morning light")
    expect(row(page, 2)).to_contain_text("the original ends on the sound of")
    page.reload()
    expect(page.get_by_label("Place of the hook")).to_have_value("end")
