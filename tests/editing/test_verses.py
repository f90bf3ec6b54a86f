from tests.editing.helpers import locked, sheet_on, texts
from underlay.brief import Brief
from underlay.editing import form_edits, line_edits, word_edits
from underlay.editing.checking import rhyme_labels
from underlay.editing.verses import add_verse


def test_a_new_verse_is_open_but_for_its_chorus_and_changes_no_other():
    sheet = sheet_on("amazing-grace.musicxml", "One", "Two", "We sing", "Four")
    sheet = word_edits.lock_word(form_edits.name_section(sheet, 2, "chorus"), 2, 1, True)
    longer = add_verse(add_verse(sheet))
    assert (longer.song.lines[:4], longer.margins[:4]) == (sheet.song.lines, sheet.margins)
    assert texts(longer)[4:] == [None, None, "We sing", "Four"] * 2
    assert [line.verse for line in longer.song.lines[::4]] == [1, 2, 3]
    assert locked(longer, 10) == ["sing"]
    assert texts(word_edits.type_line(longer, 7, "All"))[3::4] == ["All"] * 3


def test_it_rhymes_as_the_last_verse_does_after_a_split():
    sheet = add_verse(line_edits.split(sheet_on("8.6.8.6"), 0, 4))
    assert rhyme_labels(sheet, Brief(rhyme="abab")) == [None, *"abab", None, *"cdcd"]
