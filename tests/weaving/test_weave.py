import re
from threading import Event

import pytest

from tests.cbart import tiny
from tests.unilg.tiny import writer_network
from underlay.errors import BriefError, ModelError, StoppedError
from underlay.weaving import Options, english, weave, weave_each


@pytest.fixture
def model(tmp_path, monkeypatch):
    return tiny.install(tmp_path, monkeypatch)


def test_several_lines_differ_and_come_best_first(model):
    lines = weave("rain, my window", count=4, model=model)
    texts = [line.text for line in lines]
    assert len(set(texts)) == 4
    assert all(re.search(r"\b[Rr]ain\b.* my window\b", text) for text in texts)
    assert all(line.rounds[-1] == line.text for line in lines)


def test_lines_are_ranked_by_the_language_model_and_the_label_head(model, monkeypatch):
    monkeypatch.setattr(english, "edit_costs", lambda _, texts, style: [0.5] * len(texts))
    texts = [line.text for line in weave("rain", count=4, chains=4, model=model)]
    losses = english.load_ranker().losses(texts)
    assert losses == sorted(losses)

    def sure_only_of_the_last(network, lines, style):
        return [0 if line == texts[-1] else 9 for line in lines]

    monkeypatch.setattr(english, "edit_costs", sure_only_of_the_last)
    assert weave("rain", chains=4, model=model)[0].text == texts[-1] != texts[0]


@pytest.mark.parametrize(("length", "kinds"), [(None, 4), (9, 1)])
def test_chains_try_several_lengths_unless_one_is_asked_for(model, monkeypatch, length, kinds):
    lengths = set()

    def refine(network, vocabulary, goals, before_pass):
        lengths.update(goal.length for goal in goals)
        return [["rain"]] * len(goals)

    monkeypatch.setattr(english, "refine", refine)
    weave("rain", length=length, model=model)
    assert len(lengths) == kinds


def test_the_seed_decides_the_lines(model):
    first, again, other = (weave("rain", count=3, seed=seed, model=model) for seed in (1, 1, 2))
    assert first == again != other


def test_one_chain_is_greedy_and_needs_no_ranker(model, monkeypatch):
    monkeypatch.delattr(english, "load_ranker")
    assert weave("rain", chains=1, model=model) == weave("rain", chains=1, seed=5, model=model)


@pytest.mark.parametrize("style", ["lyric", "news"])
def test_profanity_is_added_only_when_asked_for(model, style):
    network = english.load_network(str(model))
    swear = network.tokenize(["shit"])[0][1]
    network.bart.decoder.layers[-1].final_layer_norm.bias += 50 * network.bart.shared.weight[swear]
    for explicit in (True, False):
        (line,) = weave("rain", style=style, chains=1, explicit=explicit, model=model)
        assert ("shit" in line.text.lower()) == explicit


@pytest.mark.parametrize("word", ["rain", "海"])
def test_weaving_can_be_stopped(model, word):
    stop = Event()
    stop.set()
    with pytest.raises(StoppedError):
        weave(word, model=model, stop=stop)


def test_a_style_that_the_model_never_saw_is_refused(tmp_path):
    network = tiny.network(tmp_path / "bart")
    del network.usual_lengths["lyric"]
    network.save(tmp_path / "news")
    with pytest.raises(ModelError, match="use --style news"):
        weave("rain", model=tmp_path / "news")


def test_results_keep_their_places_across_batches_and_refusals(model):
    rows = [f"word{number}" if number % 7 else "дождь" for number in range(40)]
    results = weave_each(rows, Options(model=str(model), chains=1))
    found = ["дождь" if isinstance(r, BriefError) else r[0].keywords[0] for r in results]
    assert found == rows


@pytest.mark.parametrize("length", [None, 3, 9])
def test_mandarin_keeps_the_order_and_the_length(tmp_path, length):
    writer_network().save(tmp_path)
    lines = weave("海 風雨", count=2, length=length, model=tmp_path)
    assert len(lines) == (1 if length == 3 else 2)
    for line in lines:
        assert re.search("海.*風雨", line.text)
        assert len(line.text) in ([length] if length else range(7, 10))
