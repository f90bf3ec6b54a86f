from dataclasses import replace

import pytest

import underlay
from tests.writing.fakes import Doubter, assignment, tune, without_models
from tests.writing.writers.large.fakes import FakeEngine, writer
from underlay import Song, languages
from underlay.writing.writers.large.scorer import LargeScorer


@pytest.fixture(autouse=True)
def _few_words(monkeypatch):
    words = "the rain is falling I saved our stub a day".split()  # noqa: SIM905
    monkeypatch.setattr("underlay.writing.writers.causal.spelling.english_words", lambda: words)


def meaning(text, syllables):
    return Song(lines=(replace(tune(syllables).lines[0], say=text),))


@pytest.mark.parametrize(("lang", "line"), [("zh", "想你的月光"), ("en", "The rain is falling")])
def test_the_models_own_line_is_found_if_it_fits(lang, line):
    task = assignment(tune(5), lang=lang, rhyme="free")
    assert writer(FakeEngine(line), task).propose(task)[0].text == line


def test_a_model_that_wants_another_line_is_held_to_the_rules():
    task = assignment(tune(4, 4), "我要回家", lang="zh", rhyme="aa", avoid=("故乡",))
    found = writer(FakeEngine("故乡的月光"), task).propose(task)
    assert found
    for proposal in found:
        assert len(proposal.text) == 4
        assert task.admits(proposal.text)


def test_whole_texts_of_unequal_length_are_scored_as_each_would_be_alone():
    scorer = LargeScorer(FakeEngine("Rain"), languages.get("en"))
    lines = ["Snow again", "Rain", "Hail"]
    alone = [scorer.of_meaning("It is wet", [line])[0] for line in lines]
    assert scorer.of_meaning("It is wet", lines) == pytest.approx(alone)
    assert len(set(alone)) == 3


def test_a_meaning_is_put_in_other_words_and_the_change_is_pointed_out():
    said = "I kept the ticket from the first film that we saw together"
    task, engine = assignment(meaning(said, 4), lang="en"), FakeEngine("I saved our stub")
    best = writer(engine, task).propose(task)[0]
    assert best.text == "I saved our stub"
    assert "ticket" in best.caveat
    assert engine.contexts[0][1].endswith(f"{said}\nIn 4 syllables:\n")


def test_a_rewording_never_loses_a_denial():
    task = assignment(meaning("这么多年过去我再也不想回到那个家", 4), lang="zh")
    found = writer(FakeEngine("我想回家", "不想回家"), task).propose(task)
    assert found[0].text == "不想回家"
    assert "我想回家" not in [proposal.text for proposal in found]


def test_a_reworded_line_can_be_examined_and_tried_again(monkeypatch):
    engine = FakeEngine("我们想回家")
    without_models(monkeypatch, lambda lang: LargeScorer(engine, languages.get(lang)), Doubter())
    (line,) = underlay.polish(
        meaning("大家都想要回家", 5), lang="zh", seed=0, retry="retop,rewrite"
    ).lines
    assert (len(line.text), line.status) == (5, "unsure")
