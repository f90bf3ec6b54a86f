import pytest

from underlay import InputError
from underlay.research.corpora.lyrics import Lyric, read_lyrics

SHEET = "[Verse]\n风来了 雨来了\n你还没有回来\n\n[Chorus]\n我在车站等你\n我在车站等你\n"
LINES = ("风来了", "雨来了", "你还没有回来", "我在车站等你")
TRADITIONAL = str.maketrans("风来还没车", "風來還沒車")


@pytest.mark.parametrize(
    "content",
    [
        SHEET.encode(),
        SHEET.replace("\n", "\r\n").encode("utf-16"),
        SHEET.encode("gbk"),
        SHEET.translate(TRADITIONAL).encode("big5"),
    ],
    ids=["utf-8", "utf-16", "gbk", "big5"],
)
def test_a_sheet_is_read_in_simplified_characters_with_its_sections(tmp_path, content):
    (tmp_path / "夜雨.TXT").write_bytes(content)
    assert [*read_lyrics([tmp_path])] == [Lyric("夜雨", LINES, ("verse",) * 3 + ("chorus",))]


def test_lrc_loses_its_times_and_credits_and_takes_its_title_from_the_name(tmp_path):
    path = tmp_path / "某人 - 夜雨.lrc"
    rows = (f"[00:1{at}.00]{line}" for at, line in enumerate(("作词：某人", *LINES)))
    path.write_text("\n".join(rows), encoding="utf-8")
    assert [*read_lyrics([path])] == [Lyric("夜雨", LINES, (None,) * 4)]


def test_bad_files_are_named_and_the_others_are_read(tmp_path):
    (tmp_path / "album").mkdir()
    files = {
        "album/good.txt": SHEET.encode(),
        "album/._good.txt": b"\0\5\26\7",
        "binary.txt": bytes(range(256)),
        "cover.jpg": b"\xff\xd8",
        "empty.lrc": b"",
        "english.txt": b"The rain has come\nAnd you have not\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    skipped = []
    assert [lyric.lines for lyric in read_lyrics([tmp_path], skipped.append)] == [LINES]
    named = {name for name in files if any(name in reason for reason in skipped)}
    assert named == {"binary.txt", "cover.jpg", "empty.lrc", "english.txt"}


def test_a_folder_without_lyrics_is_refused(tmp_path):
    with pytest.raises(InputError, match="no Mandarin lyrics"):
        read_lyrics([tmp_path])
