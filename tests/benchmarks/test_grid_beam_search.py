from benchmarks.grid_beam_search import GridBeamSearch, repeats
from tests.cbart import tiny
from underlay.research.evaluation.weaving import keeps


def test_the_baseline_keeps_its_keywords(tmp_path):
    search = GridBeamSearch(tiny.causal_model(tmp_path), width=2, longest=6)
    assert keeps(["window", "rain"], search.write(["window", "rain"]))


def test_only_the_tokens_that_followed_the_last_two_are_repeats():
    assert repeats((1, 2, 3, 2, 4, 1, 2, 5, 1, 2)) == [3, 5]
    assert repeats((1, 2)) == []
