"""What is sung and what is only written, in every format of text."""

from dataclasses import replace

import pytest

import underlay
from tests.formats.text.sheets import load, reworded, saved, texts

BOAT, TIDE = "The boat is on the bay", "The tide is out"
PASTE = f"""\
# Harbour
Words by Ann Lee
Capo 3

[Verse 1 - softly]
[Piano]
G    D/F#   N.C.
Ann: {BOAT} (on the bay)
Bo: {TIDE} x2
(Fiddle solo)

[Chorus]
Row on home [breath]

[Chorus]
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lyric.txt"


def in_format(suffix, rows):
    times = (f"[00:{10 + at}.00]" * (suffix == ".lrc") for at in range(len(rows)))
    return "".join(f"{time}{row}\n" for time, row in zip(times, rows, strict=True))


@pytest.mark.parametrize("suffix", [".txt", ".md", ".lrc", ".cho"])
@pytest.mark.parametrize(
    "rows",
    [
        [f"[Whispered] {BOAT}", f"{TIDE} [hold]"],
        [f"{BOAT} (oh yeah)", "The tide (the tide) is out"],
        [BOAT, "(Sax solo)", "(ooh, ooh)", TIDE, "*fade out*"],
        [BOAT, "(the bay)", TIDE],
        [f"Mary Ann: {BOAT}", f"Joe & Mary: {TIDE}"],
        [f"ALL: {BOAT}", TIDE],
        [f"MARY: {BOAT}", "Backing: sha la la", TIDE],
        [BOAT, "(Banjo riff)", TIDE, "(Crowd cheers)"],
        [BOAT, "See Ann Lee Live", "Get tickets as low as $20", TIDE],
        ["Ann:", BOAT, TIDE],
        [f"{BOAT} (x 3)", f"{TIDE} (twice)"],
        [f"{BOAT} 2X", f"{TIDE} (repeat x2)"],
        [f"**{BOAT}**", f"_{TIDE}_"],
        [f"♪ {BOAT} ♪", f"<i>{TIDE}</i>"],
        [BOAT, TIDE, "Writer(s): Ann Lee", "Lyrics licensed by Somebody"],
        [f"{BOAT} / 船在海湾", f"{TIDE} 潮水退了"],
        [f"{BOAT} 船在海湾".replace(" ", "\xa0"), f"{TIDE}\u3000潮水退了"],
        [BOAT.replace("o", "о"), TIDE.replace(" is ", "&nbsp;is&#32;")],
        [BOAT, f"{TIDE}27Embed"],
    ],
)
def test_every_format_sings_the_same_and_saves_the_rest(tmp_path, suffix, rows):
    path, typed = tmp_path / f"lyric{suffix}", in_format(suffix, rows)
    song = load(path, typed)
    assert texts(song) == [BOAT, TIDE]
    assert saved(song, path) == typed


@pytest.mark.parametrize(
    "rows",
    [
        ["男：月光落在窗前（啊）", "合：我们回家×3"],
        ["小明：月光落在窗前", "小红：我们回家（两遍）"],
        ["yuè guāng luò zài chuāng qián", "月光落在窗前", "wo3 men hui2 jia1", "我们回家"],
        ["月光落在窗前", "Moonlight at the window", "我们回家", "We go home"],
        ["⽉光落(luò)在窗前", "（吉他独奏）", "我们回家", "未经许可不得翻唱"],
    ],
)
def test_mandarin(path, rows):
    assert texts(load(path, "\n".join(rows))) == ["月光落在窗前", "我们回家"]


@pytest.mark.parametrize(
    "rows",
    [
        ["Listen: it is raining", TIDE],
        ["(Break my heart)", "Fade out"],
        ["我说：回家", "你说：再等等"],
        ["慢慢走 baby", "回家 my love"],
        ["Twice", "You might also like the rain"],
        ["月光落在窗前", "I am going home", "我们回家", "慢慢地走"],
    ],
)
def test_what_only_looks_unsung_is_sung(path, rows):
    assert texts(load(path, "\n".join(rows))) == rows


def test_a_paste_is_read_and_remarked_on_once(path):
    song = load(path, PASTE)
    assert texts(song) == [BOAT, TIDE, "Row on home", "Row on home"]
    assert [line.section for line in song.lines] == ["verse", "verse", "chorus", "chorus"]
    assert song.lines[3].repeats == 2
    assert len(song.remarks) == 1


def test_new_words_go_among_the_old_marks_even_by_way_of_a_tune_and_json(path, tmp_path):
    song = underlay.check(load(path, PASTE), tune="6.4.4.3.3")
    assert texts(song) == [BOAT, TIDE, TIDE, "Row on home", "Row on home"]
    song.save(tmp_path / "song.json")
    song = reworded(underlay.read(tmp_path / "song.json"), "The boat is far away")
    assert saved(song, path) == PASTE.replace(BOAT, "The boat is far away")


def test_a_tune_that_is_written_once_takes_the_repeat_for_granted(path):
    song = underlay.check(load(path, f"{BOAT} x2\n{TIDE}\n"), tune="6.4")
    assert texts(song) == [BOAT, TIDE]


@pytest.mark.parametrize("marked", ["[Chorus x2]\n{}", "[Chorus] (2x)\n{}", "{}\n(Repeat)"])
def test_a_whole_stanza_can_be_repeated(path, marked):
    song = underlay.check(load(path, marked.format(f"{BOAT}\n{TIDE}")), tune="6.4.6.4")
    assert [line.repeats for line in song.lines] == [None, None, 0, 1]


@pytest.mark.parametrize("again", ["Chorus", "(Repeat chorus)", "重复副歌", "[Refrain]"])
def test_a_bare_heading_sings_its_section_again(path, again):
    song = load(path, f"[Chorus]\n{BOAT}\n\n{again}\n\n{TIDE}\n")
    assert texts(song) == [BOAT, BOAT, TIDE]


def test_a_tag_does_not_end_its_section(path):
    song = load(path, f"Verse 1 - Ann\n{BOAT}\n[Big build]\n{TIDE}\n")
    assert [line.section for line in song.lines] == ["verse", "verse"]


def test_a_gap_under_every_heading_means_nothing(path):
    assert texts(load(path, f"[Chorus]\n\n{BOAT}\nRow\n\n[Chorus]\n\n{TIDE}\n")) == [
        BOAT,
        "Row",
        TIDE,
    ]


@pytest.mark.parametrize(
    ("name", "typed"),
    [("a.txt", "[Chorus]\nRow on\n\n[Chorus]\n"), ("a.cho", "{soc}\n[G]Row on\n{eoc}\n{chorus}\n")],
)
def test_a_chorus_that_comes_to_differ_is_written_out(tmp_path, name, typed):
    reworded(load(tmp_path / name, typed), None, "Sail on").save(tmp_path / name)
    assert texts(underlay.read(tmp_path / name)) == ["Row on", "Sail on"]


def test_marks_that_would_now_be_sung_are_kept_as_comments(path):
    song = load(path, f"Ann: {BOAT}\nBo: {TIDE}\n")
    assert saved(replace(song, lines=song.lines[:1]), path) == f"// Ann:\n\\{BOAT}\n"


def test_the_old_credit_goes_with_the_old_words(path):
    song = reworded(load(path, f"Words by Ann Lee\nMusic by Bo Chan\n\n{TIDE}\n"), "Sail far away")
    assert saved(song, path) == "Music by Bo Chan\n\nSail far away\n"


@pytest.mark.parametrize(
    "sheet",
    [
        "Words by the choir\n{}",
        "{}\nWords by the choir",
        "Music by the band\n\n{}",
        "{}\n\n(music by a friend)\n",
        "{}\nWords by the choir\nMusic by X",
        "Music and words by my mother\n{}",
        "Harbour\nWords by the choir\nMusic by the band\n\n{}",
    ],
)
def test_a_credit_at_the_head_or_foot_needs_no_capital(path, sheet):
    assert texts(load(path, sheet.format(f"{BOAT}\n{TIDE}\n{BOAT}"))) == [BOAT, TIDE, BOAT]


@pytest.mark.parametrize(
    "rows",
    [
        [BOAT, "Words by the fire", TIDE],
        [BOAT, "Written by the wind"],
        [BOAT, TIDE, "Music by night"],
    ],
)
def test_a_line_that_is_worded_like_a_credit_is_sung(path, rows):
    assert texts(load(path, "\n".join(rows))) == rows
