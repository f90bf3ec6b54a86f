"""Every command, flag and Python name that the release's docs show is still there."""

import inspect
from pathlib import Path
from pkgutil import resolve_name

import pytest
import typer

from underlay import languages
from underlay.cli.app import app

RELEASE = Path(__file__).parent / "ce06586"
# Exported but never shown. CHANGELOG.md says where each is now.
MOVED = {
    "underlay.abstention.Decision": "underlay.abstention.decision.Decision",
    "underlay.abstention.Reattempt": "underlay.abstention.decision.Reattempt",
    "underlay.abstention.THRESHOLDS": "underlay.abstention.risk.THRESHOLDS",
    "underlay.abstention.Estimate": "underlay.abstention.statistics.Estimate",
}


@pytest.mark.parametrize("row", (RELEASE / "commands.txt").read_text().splitlines())
def test_a_command_has_its_flags(row):
    command, (_, *words) = typer.main.get_command(app), row.split()
    while words and not words[0].startswith("-"):
        command = command.get_command(typer.Context(command), words.pop(0))
        assert command
    flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    assert set(words) <= flags


@pytest.mark.parametrize("row", (RELEASE / "python.txt").read_text().splitlines())
def test_a_python_name_has_its_parameters_or_members(row):
    name, *parts = row.split()
    value = resolve_name(MOVED.get(name, name))
    if isinstance(value, type):
        assert set(parts) <= {*dir(value), *getattr(value, "__annotations__", ())}
    elif parts:
        inspect.signature(value).bind_partial(**dict.fromkeys(parts))


def test_the_languages_answer_as_they_were_shown_to():
    words = languages.get("en").parse("Over every fire", syllables=5)
    assert [word.spelling for word in words] == [("O", "ver"), ("ev", "ery"), ("fire",)]
    assert languages.get("zh").pronounce("音樂")[0] == languages.Pronunciation(
        sounds=("yin", "yue"), accents=(1, 4), rhyme="乜斜", near_rhyme="乜斜"
    )
