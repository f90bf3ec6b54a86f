import json
import random

import pytest

from underlay import InputError
from underlay.music.time.meter import Meter
from underlay.research.corpora.aligned import AlignedLine, as_lyrics, read_aligned, read_timed

TEXT, RHYTHM = "我看见天边风雨来", [3, 3.5, 4, 5, 5.75, 6, 7.5, 8]


def corpus(path, lines, key="onset", meter="4/4"):
    rows = [[{"text": c, key: at} for c, at in zip(TEXT, line, strict=False)] for line in lines]
    path.write_text(json.dumps({"id": "a", "meter": meter, "lines": rows}))
    return [path]


@pytest.fixture
def scored(tmp_path):
    return corpus(tmp_path / "scored.jsonl", [RHYTHM] * 5)


def test_onsets_become_template_beats(tmp_path):
    lines = read_aligned(corpus(tmp_path / "a.jsonl", [[2, 3, 4.5], [6]], meter="3/4"))
    assert lines[0] == AlignedLine("a", "我看见", (3, 0, 1), Meter(3, 4))
    (lyric,) = as_lyrics(lines)
    assert (lyric.lines, lyric.beats) == (("我看见", "我"), ((3, 0, 1), (0,)))


@pytest.mark.parametrize("tempo", [62, 87.3, 131])
def test_a_lyric_timed_by_hand_is_put_on_the_beats_that_it_was_sung_on(tmp_path, scored, tempo):
    rng = random.Random(0)
    seconds = [
        [13.37 + (8 * line + at) * 60 / tempo + rng.gauss(0, 0.012) for at in RHYTHM]
        for line in range(20)
    ]
    lines = read_timed(corpus(tmp_path / "timed.jsonl", [*seconds, []], "start_s"), scored)
    assert lines == [AlignedLine("a", TEXT, (3, 3, 0, 1, 1, 2, 3, 0), None)] * 20


def test_a_lyric_that_keeps_no_time_is_left_out(tmp_path, scored):
    rng = random.Random(0)
    seconds = [sorted(5 * (line + rng.random()) for _ in TEXT) for line in range(40)]
    with pytest.raises(InputError, match="no aligned Mandarin lines"):
        read_timed(corpus(tmp_path / "timed.jsonl", seconds, "start_s"), scored)


def test_a_score_given_for_timings_is_refused(scored):
    with pytest.raises(InputError, match="Line 1"):
        read_timed(scored, scored)
