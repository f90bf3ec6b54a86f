import ast
import copy
import pickle
from pathlib import Path
from string import Formatter

import pytest

from underlay import messages
from underlay.errors import BriefError, UnderlayError
from underlay.messages import Message, catalogue


@pytest.fixture
def wording(monkeypatch):
    entries = {
        "test.cut": "Cut {count:line|lines} of {name!r}, or use {option[lang=zh]}.",
        "test.blame": "{path}: {cause}",
    }
    monkeypatch.setattr(messages, "catalogue", lambda: entries)


@pytest.mark.usefixtures("wording")
def test_a_message_is_the_english_of_the_command_line():
    assert Message("test.cut", count=1, name="a") == "Cut 1 line of 'a', or use --lang zh."
    assert Message("test.cut", count=2000, name="a").startswith("Cut 2,000 lines")


@pytest.mark.usefixtures("wording")
def test_another_shell_names_the_options_but_never_rewrites_what_the_user_typed():
    cause = Message("test.cut", count=2, name="--lang zh {x}")
    worded = Message("test.blame", path="a.mid", cause=cause).worded(str.upper)
    assert worded == "a.mid: Cut 2 lines of '--lang zh {x}', or use LANG=ZH."


@pytest.mark.parametrize("again", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_an_error_keeps_its_code_and_arguments_when_copied(again):
    error = again(BriefError("brief.negative_seed", seed=-1))
    assert (error.code, error.arguments) == ("brief.negative_seed", {"seed": -1})
    assert str(error) == "The seed -1 is negative; give a whole number from 0 up."


def uses():
    """Each call in the source that names a code, with the names of its arguments."""

    def kinds(error):
        return {error.__name__}.union(*map(kinds, error.__subclasses__()))

    import underlay.studio.app

    makers = {"Message", *kinds(UnderlayError)}
    for path in Path(underlay.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in makers:
                first = node.args[0]
                choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                for code in choices:
                    if isinstance(code, ast.Constant):
                        yield code.value, {keyword.arg for keyword in node.keywords}


def test_every_code_has_its_wording_and_is_given_its_arguments():
    for code, given in uses():
        fields = {field for _, field, _, _ in Formatter().parse(catalogue()[code]) if field}
        assert None in given or {f for f in fields if not f.startswith("option[")} <= given, code
