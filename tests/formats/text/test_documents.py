import docx
import pytest

from tests.formats.text.sheets import load, reworded, saved, texts
from underlay import InputError, formats

SRT = """\
1
00:00:01,500 --> 00:00:04,000
<i>♪ Row on home ♪</i>
划船回家

2
00:00:05,000 --> 00:00:08,000
The tide is out (out)
潮水退了

"""


def test_word_keeps_its_title_and_stanzas_but_not_what_is_struck_out(tmp_path):
    document = docx.Document()
    document.add_heading("Harbour", 0)
    document.add_paragraph("Row on home\nThe tide is ").add_run("in").font.strike = True
    document.paragraphs[-1].add_run("out")
    document.add_table(1, 1).cell(0, 0).text = "Chorus\n慢慢走"
    document.save(tmp_path / "a.docx")
    song = formats.read(tmp_path / "a.docx")
    assert (song.title, texts(song)) == ("Harbour", ["Row on home", "The tide is out", "慢慢走"])
    assert [line.section for line in song.lines] == [None, None, "chorus"]


@pytest.mark.parametrize(
    "rtf",
    [
        r"{\rtf1\ansi\ansicpg936 \'bb\'d8\'bc\'d2\par I\rquote m {\b home}}",
        r"{\rtf1\ansi 回家\par I’m home}",
        r"{\rtf1\ansi\ansicpg1252\uc0 \u22238 \u23478 \line I\'92m home}",
    ],
)
def test_rtf(tmp_path, rtf):
    assert texts(load(tmp_path / "a.rtf", rtf)) == ["回家", "I'm home"]


def test_subtitles_are_timed_lines_and_take_new_words(tmp_path):
    song = load(path := tmp_path / "a.srt", SRT)
    assert [(x.text, x.slots[0].seconds) for x in song.lines] == [
        ("Row on home", 1.5),
        ("The tide is out", 5),
    ]
    assert saved(reworded(song, "Sail away"), path) == SRT.replace("Row on home", "Sail away")


@pytest.mark.parametrize(("name", "cause"), [("a.docx", "damaged"), ("a.srt", "no subtitles")])
def test_refusals(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path / name, "Row on home")
