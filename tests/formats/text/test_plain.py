import pytest

from tests.formats.text.sheets import load, saved, texts
from underlay.errors import InputError

ENGLISH = (
    "[Verse]\nThe boat is on the bay\nI'm _ _ home\n\n[Chorus]\nRow on, row on\nTo the light\n"
)
MANDARIN = "[Verse]\n月光落在窗前\n我__回家\n\n[Chorus]\n慢慢走 baby\n慢慢走 baby\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lyric.txt"


def test_a_slot_for_each_syllable(path):
    song = load(path, ENGLISH)
    assert song.lang == "en"
    assert [slot.text for slot in song.lines[1].slots] == ["I'm", None, None, "home"]
    assert [line.section for line in song.lines] == ["verse", "verse", "chorus", "chorus"]
    assert [line.stanza for line in song.lines] == [0, 0, 1, 1]


def test_mandarin_with_english_words_and_a_repeat(path):
    song = load(path, MANDARIN)
    assert song.lang == "zh"
    assert [len(line.slots) for line in song.lines] == [6, 5, 5, 5]
    assert [line.repeats for line in song.lines] == [None, None, None, 2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_encodings(path, encoding):
    assert load(path, MANDARIN, encoding).lines == load(path, MANDARIN).lines


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"), ("\n", "\r"), ("\n", " \t\n"), ("\n", "\n\n"), (" ", "\xa0"), (" ", "  "),
        ("'", "’"), ("_", "＿"), (",", "，"), ("boat", "bo\u200bat"),
        ("boat", "\x1b[31mboat\x1b[0m"),
        ("[Chorus]", "Chorus:"), ("[Chorus]", "REFRAIN"), ("[Chorus]", "(Chorus x2)"),
        ("[Chorus]", "副歌"), ("[Chorus]", "【副歌】"), ("[Chorus]", "副歌："),
        ("[Chorus]", "## Chorus"), ("[Chorus]", "**Chorus**"), ("[Chorus]", "[Chorus: Everyone]"),
        ("[Chorus]\n", "Chorus: "), ("[Chorus]\n", "Chorus\n\n"), ("\n\n", "\n"),
        ("[Verse]\n", "1. "), ("[Verse]\n", "1 "), ("[Verse]", "1"), ("[Verse]", "Verse One"),
        ("[Verse]", "第一段"), ("[Verse]", "[Intro]\n\n[Verse 1]"), ("\n\n", "\n* * *\n"),
        ("[Verse]", "[Verse]\nG   D7/F#  Em"), ("boat", "[G]boat"), ("light", "light (x2)"),
        ("light\n", "light\n\nWords and music by Ann Lee\n© 1901\n"),
    ],
)  # fmt: skip
def test_ways_of_typing_give_the_same_lines(path, clean, typed):
    assert load(path, ENGLISH.replace(clean, typed)).lines == load(path, ENGLISH).lines


@pytest.mark.parametrize(
    "top",
    ["Home\n\n", "Home\n", "Title: Home\n", "# Home\n", "《Home》\n", "Home\n====\n",
     "Home\nby Ann Lee\n\n", "Home\n作词：某人\n二胡：某人\n"],
)  # fmt: skip
def test_a_title_is_not_sung(path, top):
    song = load(path, top + ENGLISH)
    assert song.title == "Home"
    assert song.lines == load(path, ENGLISH).lines


def test_a_guessed_title_is_remarked_on_and_can_be_overruled(path):
    assert "'Home'" in load(path, "Home\n\nRow on\nRow back\n").remarks[0]
    assert texts(load(path, "\\Home\n\nRow on\nRow back\n"))[0] == "Home"


@pytest.mark.parametrize(
    "line", ["99 bottles", "Bridge over the river", "Music by the sea", "He said: go", "#1 fan"]
)
def test_lines_that_only_look_like_labels_are_sung(path, line):
    assert texts(load(path, f"{line}\nRow on\n")) == [line, "Row on"]


@pytest.mark.parametrize("line", ["(Come on)", "Turn around!", "I saw the boat go out today"])
def test_a_lone_opening_line_is_not_always_a_title(path, line):
    assert texts(load(path, f"{line}\n\nRow on\nRow back\n"))[0] == line


def test_a_heading_alone_means_sing_it_again(path):
    assert load(path, ENGLISH + "\nChorus\n\nThe tide is out\n").lines[-1].section is None


def test_output_is_as_a_person_would_type_it(path):
    assert saved(load(path, "Home\n\n" + ENGLISH), path) == "Home\n\n" + ENGLISH


def test_stray_letters_of_another_script_are_remarked_on(path):
    assert "Line 2" in load(path, "月光落在窗前\n我の家\n").remarks[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[Chorus]\n...\n", "no English or Mandarin lyrics"),
        ("さくらさくら 空\n", "neither English nor Mandarin"),
        ("%PDF-1.4 la", "not plain text"),
        ("PK\x03\x04la", "not plain text"),
        ("la\n" * 1001, "1,000"),
        ("la " * 4000, "10,000"),
        (("_" * 300 + "\n") * 700, "200,000"),
    ],
    ids=["wordless", "japanese", "pdf", "binary", "lines", "width", "syllables"],
)
def test_refusals(path, text, cause):
    with pytest.raises(InputError, match=cause):
        load(path, text)
