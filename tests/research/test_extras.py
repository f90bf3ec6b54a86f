import sys

import pytest


@pytest.mark.parametrize(
    ("package", "command", "extra"),
    [
        ("accelerate", "train beats a --out b", "train"),
        ("accelerate", "evaluate ablations a --test b --out c", "train"),
        ("nltk", "evaluate weave a", "evaluate"),
        ("matplotlib", "evaluate abstention a --plot b.svg", "evaluate"),
        ("music21", "evaluate reading a --write-back", "evaluate"),
    ],
)
def test_a_missing_extra_is_named_before_any_work(underlay, monkeypatch, package, command, extra):
    monkeypatch.setitem(sys.modules, package, None)
    run = underlay(*command.split())
    assert (run.status, run.err) == (
        2,
        f"underlay: This needs {package}; install Underlay with its {extra} extra.\n",
    )
