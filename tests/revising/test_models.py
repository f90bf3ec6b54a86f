import pytest

import underlay
from tests.models.hub import empty_cache
from underlay.models.catalogue import ENGLISH_EXAMINER, MANDARIN_EXAMINER, SMALL_MANDARIN_EXAMINER
from underlay.revising import models
from underlay.revising.examiner import TrainedExaminer
from underlay.revising.revision import Context


@pytest.fixture
def offline(monkeypatch, tmp_path):
    empty_cache(monkeypatch, tmp_path)
    monkeypatch.setattr(models, "_load", TrainedExaminer.load)


def test_mandarin_needs_no_download_and_says_so_once(offline):
    song = underlay.write(underlay.write("5.5", lang="zh", seed=0), seed=1)
    assert all(0 < line.confidence < 1 and line.status for line in song.lines)
    assert sum("underlay models mandarin --fetch" in remark for remark in song.remarks) == 1


def test_english_goes_unexamined_rather_than_unwritten(offline):
    examiner, (remark,) = models.load_examiner("en")
    assert examiner is None
    assert "underlay models english --fetch" in remark


@pytest.mark.parametrize(
    ("bundled", "before", "good", "bad"),
    [
        (ENGLISH_EXAMINER, "The night is cold", "I wait for you to call", "I wait for you the of"),
        (MANDARIN_EXAMINER, "夜已经深了", "我还在这里等你", "我还在这里的着"),
        (SMALL_MANDARIN_EXAMINER, "夜已经深了", "我還在這裡等你", "我還在這裡的著"),
    ],
)
def test_a_bundled_examiner_doubts_a_broken_ending_and_finds_it(bundled, before, good, bad):
    examiner = TrainedExaminer.load(bundled.folder())
    context = Context("", [before])
    sure, unsure = examiner.confidences(context, [good, bad], [0.0, 0.0])
    assert unsure < min(examiner.threshold, sure)
    doubts = examiner.doubts(context, bad)
    assert len(doubts) == len(bad)
    assert sum(doubts[len(bad) // 2 :]) > 0.5
    assert 0 < examiner.confidences(Context(good * 200, [good * 200]), [good * 200], [0.0])[0] <= 1
