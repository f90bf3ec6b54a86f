import underlay
from tests.editing.helpers import sheet_on
from underlay.brief import Brief
from underlay.editing.checking import checked
from underlay.editing.word_edits import repeat


def test_checking_rhyme_by_rhyme_finds_what_checking_the_whole_song_does():
    lines = [
        "Tonight we will sail the sea",
        "Over all the silver night",
        "Over hills away",
        "I see",
    ]
    sheet = repeat(sheet_on("twinkle.mid", *lines, "", "Sing a song of morning light"), 4, 0)
    for rhyme in ("abab", "aaaa", "free"):
        whole = underlay.check(sheet.song, rhyme=rhyme, avoid="hill")
        found = checked(sheet, Brief(rhyme=rhyme, avoid=("hill",)))
        assert [x.problems for x in found.lines] == [x.problems for x in whole.lines]
        assert sum(bool(line.problems) for line in found.lines) > 2


def test_a_keyword_is_not_flagged_as_a_form_of_an_avoided_word_nor_missed_elsewhere():
    sheet, avoiding = (
        sheet_on("3.3", "Loving you", "Far away"),
        {"rhyme": "free", "avoid": ("love",)},
    )
    assert [p.rule for p in checked(sheet, Brief(**avoiding)).lines[0].problems] == ["avoid"]
    assert not any(
        x.problems for x in checked(sheet, Brief(keywords=("loving",), **avoiding)).lines
    )
