"""The manual keeps up with the product: its links lead somewhere, and its examples run."""

import re
from pathlib import Path

import pytest
import typer

import underlay.abstention
from underlay.cli.app import app

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL, *sorted(ROOT.glob("src/**/README.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@each_page
def test_commands_have_the_options_that_are_shown(page):
    shell = "".join(blocks(page, "sh")).replace("\\\n", "")
    inline = re.findall(r"`(underlay [^`]*)`", page.read_text("utf-8"))
    for line in re.findall(r"\bunderlay ([a-z].*)", "\n".join([shell, *inline])):
        command, words = typer.main.get_command(app), line.split()
        while words and hasattr(command, "commands"):
            command = command.get_command(typer.Context(command), words.pop(0))
            assert command, line
        known = {name for p in command.params for name in (*p.opts, *p.secondary_opts)}
        assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", line)) <= known, line


def test_the_python_examples_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(ROOT / "docs/python.md", "python")), {})
    assert (tmp_path / "song.musicxml").exists()
    assert capsys.readouterr().out.endswith("Two lines were enough.\n")


@pytest.mark.parametrize(
    ("package", "page"), [(underlay, "python.md"), (underlay.abstention, "research/abstention.md")]
)
def test_only_names_that_are_shown_are_exported(package, page):
    shown = re.findall(r"\w+", (ROOT / "docs" / page).read_text("utf-8"))
    assert set(package.__all__) <= set(shown)


def test_pages_that_the_source_names_exist():
    for path in (*ROOT.glob("src/**/*.py"), *ROOT.glob("src/**/*.toml")):
        for name in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text("utf-8")):
            assert (ROOT / name).exists(), path
