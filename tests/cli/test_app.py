import subprocess
import sys


def test_research_is_listed_but_not_loaded():
    script = (
        "import sys; sys.modules['underlay.research'] = None; import underlay.cli as c; c.main()"
    )
    listed = subprocess.check_output([sys.executable, "-c", script, "--help"], encoding="utf-8")
    assert "Train a model." in listed
    assert "Measure Underlay" in listed


def test_a_research_group_shows_its_own_commands(underlay):
    shown = underlay("evaluate", "--help").out
    assert all(text in shown for text in ("underlay evaluate", "Measure Underlay", "perplexity"))
