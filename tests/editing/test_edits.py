import pytest

from tests.editing.helpers import locked, sheet_on, texts
from underlay import InputError, Line, Slot, Song
from underlay.brief import Brief
from underlay.editing.form_edits import name_section, remove_break
from underlay.editing.line_edits import divide, hold, join, split
from underlay.editing.rhyming import rhymes
from underlay.editing.sheet import Sheet
from underlay.editing.word_edits import lock_line, lock_word, repeat, take, type_line


def sung(sheet, line=0):
    return [slot.text for slot in sheet.song.lines[line].slots]


@pytest.mark.parametrize(
    ("before", "slot", "after", "kept"),
    [
        ("The river runs", 1, "Oh, the old river runs", ["riv", "er"]),
        ("The river runs", 1, "Slow runs the River!", ["Riv", "er!"]),
        ("The river runs", 1, "The driver runs", []),
        ("月光很美", 0, "今夜的月光照着你", ["月", "光"]),
    ],
)
def test_a_lock_follows_its_word(before, slot, after, kept):
    assert locked(type_line(lock_word(sheet_on("8.8", before), 0, slot, True), 0, after)) == kept


def test_a_lock_stays_on_its_own_singing_of_a_word_that_is_sung_twice():
    sheet = type_line(
        lock_word(sheet_on("6.6", "go on, go on"), 0, 2, True), 0, "So we go on, go on"
    )
    assert sheet.margins[0].locks == {4}


def test_a_lock_outlasts_a_held_note():
    sheet = lock_word(sheet_on("twinkle.mid", "Over all the rolling sea"), 0, 6, True)
    assert locked(hold(sheet, 0, 1)) == ["sea"]


@pytest.mark.parametrize(
    "lock", [lambda s: lock_word(s, 1, 1, True), lambda s: lock_line(s, 1, True)]
)
@pytest.mark.parametrize(
    "overwrite",
    [lambda s: take(s, 1, "A day"), lambda s: repeat(s, 1, 0), lambda s: rhymes(s, Brief(), 1, 1)],
)
def test_nothing_that_is_offered_overwrites_a_lock(lock, overwrite):
    with pytest.raises(InputError, match="locked"):
        overwrite(lock(sheet_on("2.2", "The sea", "The night")))


@pytest.mark.parametrize(
    ("text", "slot", "halves"),
    [
        ("Little star", 1, ["Lit", "tle star"]),
        ('She said, "go home"', 2, ["She said,", '"go home"']),
        ("A well-known way", 2, ["A well-", "known way"]),
        ("I am 27 now", 2, ["I am", "27 now"]),
        ("月光照着故乡", 3, ["月光照", "着故乡"]),
    ],
)
def test_a_split_cuts_the_text_as_typed_and_a_join_mends_it(text, slot, halves):
    sheet = sheet_on("7.7", text)
    parted = split(sheet, 0, slot)
    assert texts(parted)[:2] == halves
    assert join(parted, 0).song == sheet.song


def test_a_join_leaves_words_on_their_notes():
    assert sung(join(sheet_on("4.2", "We sing", "all day"), 0)) == [
        "We",
        "sing",
        None,
        None,
        "all",
        "day",
    ]


def test_a_join_moves_words_only_where_both_lines_then_fit():
    assert sung(join(sheet_on("2.2", "We sing all", "day"), 0)) == ["We", "sing", "all", "day"]
    with pytest.raises(InputError, match="Shorten"):
        join(sheet_on("2.2", "We sing all", "the day"), 0)


@pytest.mark.parametrize(("length", "parts"), [(3, [2, 1]), (1.5, [1, 0.5]), (2, [1, 1])])
def test_a_note_is_split_at_its_dot_or_else_in_the_middle(length, parts):
    song = Song(lines=(Line(slots=(Slot(onset=0, duration=length, pitch=60),)),))
    slots = divide(Sheet.of(song), 0, 0).song.lines[0].slots
    assert [(slot.onset, slot.duration) for slot in slots] == [(0, parts[0]), tuple(parts)]


def test_a_section_break_can_be_removed():
    sheet = name_section(sheet_on("8.6.8.6"), 0, "verse")
    parted = name_section(sheet, 2, "chorus")
    assert [line.stanza for line in parted.song.lines] == [0, 0, 1, 1]
    assert remove_break(parted, 2) == sheet
    with pytest.raises(InputError, match="No section starts"):
        remove_break(parted, 1)
