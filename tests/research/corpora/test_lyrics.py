import json
import lzma

import pytest

from underlay import InputError
from underlay.research.corpora.lyrics import Lyric, read_lyrics


def lyric_of(tmp_path, lines, title="夜雨 (Live)"):
    path = tmp_path / "songs.jsonl.xz"
    record = {"title": title, "sections": [{"label": None, "lines": lines}]}
    path.write_bytes(lzma.compress(json.dumps(record).encode()))
    return read_lyrics([path])[0]


def test_lines_are_split_into_phrases_without_credits_asides_or_english(tmp_path):
    lines = ["作词：某人", "男：风来了，雨来了 (啊)", "oh baby 你走吧", "我的baby"]
    assert lyric_of(tmp_path, lines) == Lyric("夜雨", ("风来了", "雨来了", "你走吧"), (None,) * 3)


def test_a_repeated_line_is_kept_once_and_taken_for_the_chorus(tmp_path):
    lyric = lyric_of(tmp_path, ["风来了", "你走吧", "雨来了", "你走吧", "雨来了", "你走吧"])
    assert lyric.lines == ("风来了", "你走吧", "雨来了")
    assert lyric.sections == ("verse", "chorus", None)


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "Cannot read"), ("", "no Mandarin lyrics"), ('{"sections": []}\n{"a"', "Line 2")],
)
def test_a_bad_corpus_is_refused(tmp_path, content, message):
    path = tmp_path / "songs.jsonl"
    if content is not None:
        path.write_text(content)
    with pytest.raises(InputError, match=message):
        read_lyrics([path])
