import re
import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from underlay.messages import catalogue
from underlay.studio.web.wording import page_wordings

# No request can bring these about: they answer options that the page does not have, or are said
# in the terminal before it opens.
OTHER_SHELLS = {"cli.toml", "mcp.toml", "research.toml"}
NEVER_ON_THE_PAGE = re.compile(
    r"""(page|abstention|device|strategy|retry|correction|language)\..*
    |endpoint\.(no_address|secret_in_address|no_model|no_seconds)
    |studio\.(open|shared|cannot_listen)|store\.(unusable|newer|damaged)
    |melisma\.(with_lines|set_by_file|no_place)
    |weave\.(no_style|chains|top_k|top_p|untrained_style|mandarin_news)""",
    re.VERBOSE,
)
SHOWN = [
    code
    for page in (files("underlay.messages") / "en").iterdir()
    if page.name not in OTHER_SHELLS
    for table, entries in tomllib.loads(page.read_text("utf-8")).items()
    for key in entries
    if not NEVER_ON_THE_PAGE.fullmatch(code := f"{table}.{key}")
]


def fields(wording):
    return {field for _, field, _, _ in Formatter().parse(wording) if field}


def test_all_that_the_page_can_show_is_in_mandarin_with_the_same_arguments():
    english, mandarin = page_wordings("en"), catalogue("zh")
    assert set(mandarin) == set(SHOWN)
    assert [code for code in SHOWN if fields(mandarin[code]) != fields(english[code])] == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_on_the_page_names_a_command_or_an_option_that_has_no_control(language):
    wordings = page_wordings(language)
    for code in SHOWN:
        assert not re.search(r"--\w|underlay [a-z]", wordings[code]), code
        for option in re.findall(r"\{option\[(.*?)\]\}", wordings[code]):
            assert f"control.{option}" in wordings, code


def test_problems_and_refusals_come_in_the_language_that_is_asked_for(studio):
    draft, mandarin = studio.example("jasmine-flower"), {"Accept-Language": "zh-Hans"}
    draft.edit("type", 0, text="月光")
    (problem,) = draft.send("GET", headers=mandarin).json()["lines"][0]["problems"]
    assert problem["message"].startswith("有 2 个字")
    refusal = draft.send("PUT", "/brief", json={"rhyme": "1"}, headers=mandarin).json()
    assert "不是韵式" in refusal["detail"]
