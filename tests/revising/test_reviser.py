from dataclasses import replace

import pytest

import underlay
from tests.writing.fakes import WORDS, Doubter, FakeJudge, FakeWriter, texts, tune, without_models
from underlay import languages
from underlay.brief import Brief
from underlay.request import Request
from underlay.research.evaluation.briefs import Verdict, judge

KEPT = Verdict(True, True, True, True)


@pytest.fixture
def write(monkeypatch):
    def write(judge, song, lang="en", **options):
        without_models(monkeypatch, FakeWriter, judge)
        return underlay.write(song, lang=lang, seed=0, **options)

    return write


def test_a_sure_line_is_accepted_and_is_judged_against_the_lines_before(write):
    judge = FakeJudge()
    song = write(judge, tune(6, 6))
    assert texts(song) == texts(write(judge, tune(6, 6), retry="none"))
    assert [(line.status, line.confidence) for line in song.lines] == [("accepted", 0.9)] * 2
    assert [context.before for context, _ in judge.asked] == [()] * 2 + [(song.lines[0].text,)] * 2


def test_a_line_that_will_do_gives_way_to_a_better_one(write):
    class Contrary(FakeJudge):
        def confidences(self, context, texts, gaps):
            self.asked.append((context, list(texts)))
            return [0.6 + 0.01 * rank for rank in range(len(texts))]

    (line,) = write(judge := Contrary(), tune(6), theme="rain").lines
    context, examined = judge.asked[-1]
    assert (line.text, line.status, context.theme) == (examined[-1], "accepted", "rain")
    assert len(examined) > 1


@pytest.mark.parametrize("method", ["retop", "rewrite", "ensemble"])
def test_each_method_can_replace_a_weak_line(write, method):
    (first,) = texts(write(None, tune(8), retry="none"))
    (line,) = write(FakeJudge(first.lower()), tune(8), retry=method).lines
    assert (line.status, line.text == first) == ("retried", False)
    assert line.confidence > FakeJudge.threshold


def test_rewriting_keeps_the_words_far_from_the_fault(write):
    (first,) = texts(write(None, tune(12), "zh", retry="none"))
    (line,) = write(FakeJudge(first[-2:]), tune(12), "zh", retry="rewrite").lines
    assert line.text[:4] == first[:4]
    assert line.text[-2:] != first[-2:]


def test_a_later_method_runs_only_if_the_earlier_ones_fail(write):
    early, late = Doubter(sights=1), Doubter()
    write(early, tune(8), retry="retop,rewrite")
    write(late, tune(8), retry="retop,rewrite")
    assert (len(early.asked), len(late.asked)) == (2, 3)


@pytest.mark.parametrize(
    ("lang", "brief"),
    [
        ("en", Brief("the sea", ("river", "golden"), "", "aabb", ("love",))),
        ("zh", Brief("故乡", ("月光",), "回家", "aaba", ("爱",))),
    ],
)
def test_an_unsure_line_is_still_sung_and_any_alternative_keeps_the_rules(write, lang, brief):
    melody = tune(8, 7, 8, 7)
    song = write(
        Doubter(), melody, lang, retry="retop,rewrite,ensemble", request=Request(brief=brief)
    )
    assert judge(melody, brief, song) == KEPT
    for index, line in enumerate(song.lines):
        assert (line.status, bool(line.alternatives)) == ("unsure", True)
        for text in line.alternatives:
            lines = list(song.lines)
            lines[index] = languages.set_words(line, text, languages.get(lang))
            assert judge(melody, brief, replace(song, lines=tuple(lines))) == KEPT


def test_a_return_is_as_sure_as_its_first_singing_and_given_lines_are_not_doubted(write):
    first, hook, again = tune(6, 2, 6).lines
    melody = underlay.Song(lines=(first, hook, replace(again, repeats=0)))
    first, hook, again = write(Doubter(), melody, hook="hold on", hook_at="end", rhyme="free").lines
    assert (again.status, again.confidence) == ("unsure", first.confidence)
    assert (hook.status, hook.confidence) == ("accepted", 1.0)


def test_retrying_never_moves_the_words_of_a_draft(monkeypatch):
    # A comma that opened a blank would be printed with the word before it.
    monkeypatch.setitem(WORDS, "en", [word for word in WORDS["en"] if word != ","])
    without_models(monkeypatch, FakeWriter, Doubter())
    draft = underlay.Song(lines=(languages.line_of("The _ _ river _ _", languages.get("en")),))
    (line,) = underlay.polish(draft, seed=0, retry="rewrite,ensemble").lines
    assert line.status == "unsure"
    assert [line.slots[at].text for at in (0, 3, 4)] == ["The", "riv", "er"]


def test_with_none_no_examiner_is_loaded(write, monkeypatch):
    without_models(monkeypatch)
    monkeypatch.setattr("underlay.api.load_examiner", pytest.fail)
    (line,) = underlay.write(tune(5), retry="none").lines
    assert (line.status, line.confidence) == (None, None)


@pytest.mark.parametrize(("retry", "cause"), [("again", "retop"), ("weave", "only English")])
def test_a_method_that_will_not_do_is_refused(write, retry, cause):
    with pytest.raises(underlay.BriefError, match=cause):
        write(FakeJudge(), tune(5), "zh", retry=retry)
