"""What a user does on the page, in Playwright."""

import re

from playwright.sync_api import expect

WORDS = re.compile(r"\S")


def line(page, number):
    return page.get_by_role("textbox", name=f"Line {number}", exact=True)


def row(page, number):
    return page.locator(".line").nth(number - 1)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def lyric(page):
    expect(page.locator("#job")).to_be_hidden()
    return [field.input_value() for field in page.locator(".entry input").all()]


def start(page, address, example="Amazing Grace"):
    page.goto(address)
    press(page, example)
    expect(line(page, 1)).to_be_visible()


def upload(page, address, path):
    page.goto(address)
    with page.expect_file_chooser() as choosing:
        press(page, "Choose a file")
    choosing.value.set_files(path)
    expect(line(page, 1)).to_be_visible()


def export(page, name, folder):
    page.locator("#export summary").click()
    with page.expect_download() as downloading:
        press(page, name)
    downloading.value.save_as(path := folder / downloading.value.suggested_filename)
    return path
