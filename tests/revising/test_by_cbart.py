import underlay
from tests.cbart import tiny
from tests.writing.fakes import Doubter, FakeWriter, tune, without_models
from underlay.cbart.doubts import replace_scores
from underlay.revising import by_cbart


def test_each_word_has_its_replace_score_at_its_first_letter(tmp_path, monkeypatch):
    network = tiny.network(tmp_path)
    monkeypatch.setattr(by_cbart, "load_network", lambda _: network)
    first, second = replace_scores(network, "We hear")
    assert by_cbart.doubts("We hear") == [first, 0, 0, second, 0, 0, 0]


def test_a_woven_line_is_taken_only_if_it_keeps_the_hard_rules(monkeypatch):
    woven = ["The river is far too long", "Down by the stream", "Cross the river"]
    monkeypatch.setattr(by_cbart, "weave_to_rhyme", lambda *_: woven)
    without_models(monkeypatch, FakeWriter, judge := Doubter(sights=1))
    (line,) = underlay.write(tune(4), keywords="river", retry="weave", seed=0).lines
    assert (line.text, line.status) == ("Cross the river", "retried")
    assert ["Cross the river"] in [texts for _, texts in judge.asked]
