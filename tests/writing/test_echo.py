import pytest

import underlay
from tests.writing.fakes import texts, without_models
from underlay import languages
from underlay.music.words.originals import with_originals
from underlay.writing.rules.echo import echoes

ORIGINAL = """Sailing, sailing, out of sight
How I miss the harbour light
All the day we stay and row
All the day the cold winds blow"""


@pytest.fixture
def typed(tmp_path):
    def write(text, name="tune.txt"):
        (path := tmp_path / name).write_text(text, "utf-8")
        return path

    return write


def sound(text):
    return languages.get("en").parse(text)[-1].pronunciation.near_rhyme


def test_what_there_is_to_recall(typed):
    lines = with_originals(underlay.read(typed(ORIGINAL))).lines
    first, second, third, fourth = echoes(lines, languages.get("en"))
    assert [(x.line, x.first, x.start, x.text) for x in first.repeats] == [(0, 0, 2, "sailing")]
    assert (second.opening, second.sound.word, second.repeats) == ("How I", "light", ())
    assert third.inner_rhyme == ("day", "stay", 2, 4)
    assert [(x.line, x.text) for x in fourth.repeats] == [(2, "All the day")]


def test_a_tune_with_words_lends_its_scheme_unless_one_is_given(typed, monkeypatch):
    without_models(monkeypatch)
    for rhyme, labels in ((None, "aabb"), ("abab", "abab")):
        song = underlay.write(typed(ORIGINAL), theme="rain", rhyme=rhyme, seed=0)
        assert "".join(line.rhyme for line in song.lines) == labels


def test_an_echo_has_the_sounds_the_openings_and_the_repeats(typed, monkeypatch):
    without_models(monkeypatch)
    sung = texts(underlay.write(typed(ORIGINAL), theme="rain", echo=True, seed=0, retry="none"))
    assert list(map(sound, sung)) == list(map(sound, ORIGINAL.splitlines()))
    assert sung[1].startswith("How I ")
    assert sung[2].startswith("All the ")


def test_a_saved_parody_still_echoes_the_first_words(typed, monkeypatch, tmp_path):
    without_models(monkeypatch)
    underlay.write(typed(ORIGINAL), theme="rain", seed=0).save(saved := tmp_path / "song.json")
    again = underlay.write(saved, theme="snow", echo=True, seed=1)
    assert sound(again.lines[0].text) == sound("sight")


def test_check_says_what_is_not_recalled(typed):
    def missed(text):
        song = underlay.check(typed(text, "new.txt"), tune=typed(ORIGINAL), echo=True)
        return [[p.code for p in line.problems if p.rule == "echo"] for line in song.lines]

    good = "Typing, typing, through the night\nHow I wish my code were right\n"
    assert (
        missed(good + "All the tests are pests, I know\nAll the tests are far too slow") == [[]] * 4
    )
    assert missed("Typing, thinking, all day long\n_ _ _ _ _ _ _\nEvery test is red, I know")[
        :3
    ] == [
        ["echo.repeat", "echo.sound"],
        [],
        ["echo.inner"],
    ]


@pytest.mark.parametrize("call", [underlay.write, underlay.check])
def test_a_tune_without_words_has_nothing_to_echo(call):
    with pytest.raises(underlay.BriefError, match="no words to echo"):
        call("8.6", echo=True)
