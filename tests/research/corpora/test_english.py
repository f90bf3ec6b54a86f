import json

import pytest

from underlay import InputError
from underlay.research.corpora.english import read_english, read_strengths

LINES = [f"We walk down to the {place}" for place in ("sea", "mill", "town", "gate", "well")]


def corpus(path, *records):
    path.write_text("\n".join(map(json.dumps, records)))
    return [path]


def test_repeats_asides_and_fillers_are_left_out(tmp_path):
    lines = [f"{LINES[0]} (oh oh)", *LINES, "Yeah we go again", "And I go to the"]
    (lyric,) = read_english(corpus(tmp_path / "a.jsonl", {"sections": [{"lines": lines}]}))
    assert lyric.lines == tuple(map(str.lower, LINES))


def test_a_corpus_with_no_english_is_refused(tmp_path):
    with pytest.raises(InputError, match="no English lyrics"):
        read_english(corpus(tmp_path / "a.jsonl", {"sections": [{"lines": ["天边风雨来"]}]}))


def test_strengths_are_read_from_onsets(tmp_path):
    sung = [("The", 3, True), ("riv", 4, False), ("er", 4.5, True), ("runs", 6, True)]
    line = [{"text": text, "onset": onset, "word_end": end} for text, onset, end in sung]
    paths = corpus(tmp_path / "a.jsonl", {"meter": "4/4", "lines": [line]})
    assert read_strengths(paths) == [("The river runs ", [1, 3, 0, 2])]
