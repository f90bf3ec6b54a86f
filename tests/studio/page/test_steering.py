"""The plan, wishes, the choice of writer and verses, in Chromium."""

import re

from playwright.sync_api import expect

from tests.studio.page.steps import WORDS, line, lyric, press, start


def test_a_story_is_planned_and_the_songwriter_steers_a_line(page, address, writer):
    start(page, address)
    page.get_by_label("Theme or story").fill("A sailor tells his dog\nabout the storm at sea")
    press(page, "Write the song")
    expect(page.get_by_label("Image for line 1")).to_have_value("dog")
    lyric(page)
    assert writer.calls[-1][1].brief.theme == "A sailor tells his dog about the storm at sea"

    page.get_by_label("Last word of line 1").fill("balloon")
    page.get_by_label("Writer").select_option("large")
    press(page, "More for line 1")
    page.get_by_label("Wish").fill("no moon")
    press(page, "Ask again with this wish")
    expect(line(page, 1)).to_have_value(re.compile("balloon$"))
    assert (writer.calls[-1][1].model, writer.calls[-1][1].brief.avoid) == ("large", ("moon",))

    lyric(page)
    page.get_by_label("Meaning").fill("We sing a song in the cold rain")
    press(page, "Say this")
    expect(line(page, 1)).to_have_value("We sing a song in the cold rain")
    page.reload()
    expect(page.get_by_label("Writer")).to_have_value("large")
    expect(page.get_by_text("It is to say: We sing")).to_be_visible()


def test_verses_stand_side_by_side_under_one_staff(page, address):
    start(page, address)
    line(page, 1).fill("First words")
    press(page, "Add a verse")
    expect(line(page, 8)).to_be_visible()
    press(page, "Finish the song")
    expect(line(page, 8)).to_have_value(WORDS)
    first, second = (line(page, number).bounding_box() for number in (1, 5))
    assert (first["y"], first["x"] < second["x"]) == (second["y"], True)
    expect(page.locator(".engraved")).to_have_count(4)
    expect(page.locator(".syllable").first).to_have_text("First")
    line(page, 5).fill("Second thoughts")
    expect(page.locator(".syllable").nth(2)).to_have_text("thoughts")
