import math

import pytest

from tests.unilg.tiny import writer_network
from underlay.research.corpora.lyrics import Lyric
from underlay.research.evaluation.lyric_metrics import Reference
from underlay.research.evaluation.paper import PaperTest, choose_songs
from underlay.unilg.lyric_to_structure import LyricToStructure
from underlay.unilg.vocabulary import SEPARATOR

LINES = ("我看见月光", "天边风雨来", "你走下山", "看海")
# Long enough to be cut into two windows.
SONG = Lyric("", LINES * 10, ("verse", None, "bridge", "chorus") * 10)


@pytest.fixture
def judge(monkeypatch):
    def label(self, lines):
        return ["chorus" if line in LINES[2:] else "verse" for line in lines]

    monkeypatch.setattr(LyricToStructure, "load", LyricToStructure)
    monkeypatch.setattr(LyricToStructure, "label", label)
    return PaperTest([Lyric("", LINES, (None,) * 4), SONG], Reference(LINES * 100))


def test_human_lyrics_have_their_own_format_and_are_labelled_as_whole_songs(judge):
    scores = judge.of_others()["human"]
    assert (scores.format_f1, scores.structure_f1) == (1, 3 / 4)
    assert scores.integrity == pytest.approx((1, 1), abs=0.01)
    assert math.isnan(scores.perplexity)


def test_nonsense_has_the_format_and_the_structure_that_come_for_nothing(judge):
    scores = judge.of_others()["chance: one character"]
    assert (scores.format_f1, scores.structure_f1) == (1, 3 / 4)
    assert scores.integrity.geometric > 2


@pytest.mark.parametrize(("lines", "has_repeats"), [(LINES, False), (LINES * 2, True)])
def test_repeats_have_a_perplexity_of_their_own(judge, lines, has_repeats):
    test = PaperTest([Lyric("", lines, (None,) * len(lines))], None)
    assert math.isfinite(test.of_network(writer_network()).repeat_perplexity) == has_repeats


@pytest.mark.parametrize("bias", [-100, 100], ids=["no separator", "nothing else"])
def test_a_network_that_ignores_the_format_scores_nothing_for_it(judge, bias):
    network = writer_network()
    network.output_bias.data[SEPARATOR] = bias
    assert judge.of_network(network).format_f1 == 0


def test_half_of_a_sample_has_labels_if_the_songs_allow():
    plain = [Lyric(str(n), LINES, (None,) * 4) for n in range(50)]
    labelled = [Lyric(str(n), SONG.lines, SONG.sections) for n in range(3)]
    chosen = choose_songs(plain + labelled, 6)
    assert len(set(chosen)) == 6
    assert set(labelled) < set(chosen)
