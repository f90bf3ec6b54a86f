import os
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters

import underlay
from tests.writing.fakes import without_models
from underlay.mcp.server import build_server

TUNE = str(Path(__file__).parents[2] / "examples" / "amazing-grace.musicxml")
LINES = [
    "A lantern on the harbour wall",
    "Is calling boats to shore",
    "And every night I hear them call",
    "Outside my kitchen door",
]


async def answer(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    return "ERROR " * result.is_error + result.content[0].text


def call(tool, **arguments):
    async def run():
        async with Client(build_server()) as client:
            return await answer(client, tool, **arguments)

    return anyio.run(run)


def test_the_sdks_client_does_the_whole_job_over_stdio(tmp_path):
    output = str(tmp_path / "mine.musicxml")

    async def job():
        command = StdioServerParameters(
            command=sys.executable, args=["-m", "underlay", "mcp"], env=dict(os.environ)
        )
        async with Client(command) as client:
            assert len((await client.list_tools()).tools) == 5
            assert "1. 8 syllables; rhythm: da DUM da DUM" in await answer(
                client, "read_tune", tune=TUNE
            )
            wrong = await answer(client, "check_lines", tune=TUNE, lines=["A lantern on the wall"])
            assert "error: 6 syllables where the tune has 8; add 2" in wrong
            assert "counted: A lan-tern on the wall" in wrong
            mended = await answer(client, "check_lines", tune=TUNE, lines=LINES, rhyme="abab")
            assert mended.startswith("Errors: 0.")
            return await answer(client, "save_lyrics", tune=TUNE, lines=LINES, output=output)

    assert anyio.run(job) == f"Saved {output}."
    assert [line.text for line in underlay.read(output).lines] == LINES


def test_a_file_is_replaced_only_if_asked_and_a_misfit_is_never_saved(tmp_path):
    (output := tmp_path / "mine.txt").write_text("Mine")
    save = {"tune": "3.3", "output": str(output)}
    assert "set overwrite" in call("save_lyrics", lines=["One two three"], **save)
    misfit = call("save_lyrics", lines=["One two three", "Four"], overwrite=True, **save)
    assert misfit.startswith("ERROR")
    assert "line 2 has 1 syllable where the tune has 3" in misfit
    assert output.read_text() == "Mine"
    call("save_lyrics", lines=["One two three", "Four five six"], overwrite=True, **save)
    assert output.read_text() == "One two three\nFour five six\n"


def test_one_line_is_checked_in_its_own_place():
    checked = call("check_lines", tune=TUNE, lines=["Guiding the boats to shore"], first_line=2)
    assert checked.splitlines()[1:] == [
        "2. Guiding the boats to shore",
        "   hint: 'guiding' is sung as guid-ING",
    ]


def test_whole_further_verses_are_taken():
    checked = call(
        "check_lines", tune="2.3", lines=["One two", "Three four five", "Six", "Eight nine ten"]
    )
    assert checked.startswith("Errors: 1.")
    assert "4. Eight nine ten" in checked


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ({"tune": "nowhere.mid", "lines": ["La"]}, "no such file"),
        ({"tune": "3.3", "lines": ["La"] * 3}, "give one for each line"),
        ({"tune": "3.3", "lines": ["La"], "rhyme": "12"}, "like abab"),
    ],
)
def test_an_error_says_what_to_do(arguments, remedy):
    refused = call("check_lines", **arguments)
    assert refused.startswith("ERROR")
    assert remedy in refused


def test_words_are_found_by_rhyme_length_stress_and_tone():
    perfect = call("find_words", rhymes_with="light", stress="01").splitlines()[0]
    assert "tonight" in perfect
    assert " night" not in perfect
    assert "月光" in call("find_words", rhymes_with="故乡", stress="41", theme="月亮")


def test_the_own_writer_writes_and_polishes(monkeypatch):
    without_models(monkeypatch)
    assert "river" in call("write_lyrics", tune="6.6", keywords=["river"]).lower()
    assert "1. The road " in call("write_lyrics", tune="4", draft=["The road _ _"])


def test_a_tone_hint_names_the_step_that_clashes_once(tmp_path):
    slots = (underlay.Slot(pitch=60), underlay.Slot(pitch=67))
    underlay.Song(lines=(underlay.Line(slots=slots),)).save(tmp_path / "tune.json")
    checked = call("check_lines", tune=str(tmp_path / "tune.json"), lines=["风雨"])
    assert checked.endswith("(1-3), at 风→雨")


def test_an_assistant_hears_the_original_and_may_bend_the_tune(tmp_path):
    lines = ["A lantern is on the harbour wall"]
    assert "or open a melisma for 'tern is'" in call("check_lines", tune=TUNE, lines=lines)
    output = str(tmp_path / "bent.musicxml")
    assert "is bent" in call("save_lyrics", tune=TUNE, lines=lines, output=output, bend=True)
    assert len(underlay.read(output).lines[0].slots) == 9
    assert 'the original: "A lantern' in call("read_tune", tune=output, echo=True)
