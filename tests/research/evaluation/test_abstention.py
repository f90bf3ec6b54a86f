from underlay.abstention import Candidate, retop
from underlay.qa.questions import Question
from underlay.qa.spans import Span
from underlay.research.evaluation.abstention import Experiment, Item
from underlay.research.evaluation.abstention_tables import Report


def item(right, wrong, auxiliary, ensemble):
    """`auxiliary` scores the right answer, and the wrong one gets 0."""
    first = [Candidate(Span("yes", 0), right), Candidate(Span("no", 4), wrong)]
    order = 1 if right > wrong else -1
    first, scores = first[::order], [auxiliary, 0][::order]
    second = {
        "retop": retop(first, scores, 0.5),
        "ensemble-mean": [Candidate(Span("no", 4), ensemble)],
        "second-reader": [Candidate(Span("yes", 0), 1.0)],
    }
    return Item(Question(0, "yes no", "?", ("yes",)), first, scores, second)


SET = Experiment(
    "set",
    [
        item(0.91, 0.01, 0.9, 0.9),  # answered at once
        item(0.15, 0.35, 1.0, 0.6),  # REToP changes it to right; the ensemble keeps it wrong
        item(0.45, 0.05, 0.8, 0.1),  # REToP confirms it
        item(0.05, 0.47, 0.1, 0.7),  # only the ensemble answers, wrongly
    ],
)


def table(title, sets=(SET,), methods=("retop", "ensemble-mean")):
    report = Report(sets, methods, threshold=0.5, offer=2, risk=0.2, resamples=5)
    return next(each.rows for each in report.tables() if each.title.startswith(title))


def test_table_1_sets_each_method_beside_the_base_at_its_coverage():
    assert ["0.54", "25.0/0.0", "75.0/0.0", "33.3", "75.0/66.7", "33.3"] in table("Table 1")


def test_table_2_sums_the_sets_after_the_first():
    one, *_, total = table("Table 2", [SET] * 3)
    assert total[0] == "sum, without set"
    assert abs(float(total[1].split()[0]) - 2 * float(one[1].split()[0])) < 0.11


def test_table_3_falls_as_a_person_takes_over_more():
    assert table("Table 3") == [["set (4)", "50.0", "50.0", "25.0", "0.0", "0.0"]]


def test_the_analyses_count_what_was_rescued():
    assert table("Answers that REToP changes") == [["set (4)", "3", "2", "1", "0", "1"]]
    assert table("Abstentions that REToP") == [["set (4)", "0", "0", "0", "1", "1"]]
    assert table("Abstentions that each method") == [["set (4)", "2", "2", "1"]]


def test_retop_trails_a_second_reader_that_is_always_right():
    ((_, first, second, lead),) = table("REToP against", methods=["retop", "second-reader"])
    assert (first, second) == ("50.0", "0.0")
    assert float(lead.split()[0]) < 0
