import pytest

import underlay
from tests.writing.fakes import without_models
from underlay.editing import line_edits
from underlay.editing.sheet import Sheet

GRACE, TWINKLE = "examples/amazing-grace.musicxml", "examples/twinkle.mid"


@pytest.fixture
def draft(tmp_path):
    def write(*lines):
        (path := tmp_path / "draft.txt").write_text("\n".join(lines), "utf-8")
        return path

    return write


@pytest.fixture
def abc(tmp_path):
    def write(music):
        (path := tmp_path / "tune.abc").write_text(f"X:1\nM:4/4\nL:1/4\nK:C\n{music}\n")
        return underlay.read(path, lines=[4])

    return write


def bent(draft, tune):
    return underlay.polish(draft, tune=tune, bend=True, rhyme="free", seed=0)


def fix(draft, tune, line=0):
    return underlay.check(draft, tune=tune).lines[line].problems[0].message.partition(", or ")[2]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Twinkle, twinkle, my little star", "split a note for 'kle my'"),
        ("Twinkle, bright little star", "hold 'bright' over the next note"),
        (
            "Star, bright little star",
            "hold 'Star' over the next note and hold 'bright' over the next note",
        ),
        ("Twinkle, twinkle, twinkle, twinkle, star and moon", ""),
    ],
)
def test_check_names_the_bend_beside_the_count(draft, text, said):
    assert fix(draft(text, *["Up above the world so high"] * 5), TWINKLE) == said


def test_a_melisma_is_opened_before_a_note_is_split(draft):
    lines = ["A lantern is on the harbour wall", "To guide the boats to shore"]
    assert fix(draft(*lines), GRACE) == "open a melisma for 'tern is'"


@pytest.mark.parametrize("ending", ["F2 z2", "F4"])
def test_a_weak_opening_word_becomes_a_pickup(draft, abc, ending):
    tune = abc(f"C2 D E | {ending} | G2 F E | C4 |]")
    song = bent(draft("Under the moon", "And over the hill"), tune)
    first, second = song.lines
    assert [slot.bar for slot in second.slots] == [1, 2, 2, 2, 3]
    assert first.slots[-1].onset + first.slots[-1].duration <= second.slots[0].onset


def test_no_syllable_is_held_over_a_rest(draft, abc):
    assert fix(draft("Wait for me"), abc("C z D z | E z F z |]")) == ""


def test_mandarin_keeps_the_word_that_its_sense_turns_on(draft, abc):
    song = bent(draft("只是怕推开门"), abc("C2 D E | G4 |]"))
    assert song.lines[0].text == "只是怕推开门"
    assert not any(problem.hard for problem in song.lines[0].problems)


def test_a_return_is_bent_as_its_first_singing(draft, abc):
    tune = abc("C2 D E | F4 | C2 D E | F4 |]")
    song = bent(draft("[Chorus]", "Follow me on home", "[Chorus]"), tune)
    assert [len(line.slots) for line in song.lines] == [5, 5]
    assert sum("is bent" in remark for remark in song.remarks) == 1


def test_without_bend_no_note_changes(draft, abc, monkeypatch):
    without_models(monkeypatch)
    tune = abc("C2 D E | F4 |]")
    (line,) = underlay.polish(draft("Just follow me home"), tune=tune, seed=0).lines
    assert [slot.notes for slot in line.slots] == [slot.notes for slot in tune.lines[0].slots]


def test_an_edit_bends_a_line_or_says_why_not(draft, abc):
    sheet = Sheet.of(underlay.check(draft("Just follow me home"), tune=abc("C2 D E | F4 |]")))
    sheet = line_edits.bend(sheet, 0)
    assert [slot.text for slot in sheet.song.lines[0].slots] == ["Just", "fol", "low", "me", "home"]
    with pytest.raises(underlay.InputError, match="syllable or two"):
        line_edits.bend(sheet, 0)


def test_a_lyric_fits_a_file_that_has_its_words_wherever_that_breaks_its_lines(draft, tmp_path):
    words = draft(*["Twinkle, twinkle, little star"] * 6)
    underlay.check(words, tune=TWINKLE).save(saved := tmp_path / "saved.mid")
    misread = underlay.read(saved, lines=[10, 4])
    lines = underlay.check(words, tune=misread).lines
    assert [(len(line.slots), line.problems) for line in lines] == [(7, ())] * 6
