from pathlib import Path

import pytest
import typer

from underlay.cli.tune import takes_optional_tune, takes_words_and_tune
from underlay.errors import InputError

TWINKLE = str(Path(__file__).parents[2] / "examples" / "twinkle.mid")


def call(command, *arguments):
    app = typer.Typer()
    app.command()(command)
    return app([str(argument) for argument in arguments], standalone_mode=False)


def counts(song):
    return song and [len(line.slots) for line in song.lines]


@pytest.fixture
def seen():
    return []


@pytest.fixture
def write(seen):
    @takes_optional_tune
    def command(tune, seed: int = 0):
        seen.extend([counts(tune), seed])

    return command


@pytest.fixture
def check(seen):
    @takes_words_and_tune("LYRICS", "The words.")
    def command(words, tune):
        seen.extend([counts(words), counts(tune)])

    return command


def test_a_tune_may_be_left_out(write, seen):
    call(write, "--seed", 3)
    assert seen == [None, 3]


def test_beats_stand_in_for_a_tune(write, seen):
    call(write, "--beats", "1 3 0 / 0 1")
    assert seen == [[3, 2], 0]


@pytest.mark.parametrize(
    "arguments", [("--track", 1), (TWINKLE, "--metre", "CM"), ("--beats", "0", "--metre", "CM")]
)
def test_options_that_would_do_nothing_are_refused(write, arguments):
    with pytest.raises(InputError):
        call(write, *arguments)


def test_the_options_for_reading_apply_to_the_tune(check, seen, tmp_path):
    (tmp_path / "words.txt").write_text("Here we go\nThere we go again\n")
    call(check, tmp_path / "words.txt", "--tune", TWINKLE, "--lines", "14")
    assert seen == [[3, 5], [14] * 3]


def test_without_a_tune_they_apply_to_the_words(check, seen):
    call(check, TWINKLE, "--lines", "14")
    assert seen == [[14] * 3, None]
