import subprocess
import sys

import pytest

from underlay.abstention import Candidate, decide

FIRST = [Candidate("b", 0.2), Candidate("a", 0.5), Candidate("c", 0.1)]


def giving(value, confidence):
    return lambda first: [Candidate(value, confidence), *first[1:]]


def never(first):
    pytest.fail("This re-attempt should not have run.")


def test_a_confident_first_attempt_is_left_alone():
    decision = decide(FIRST, never, threshold=0.4)
    assert (decision.status, decision.answer.value, decision.choices(2)) == ("accepted", "a", ())


def test_a_confidence_equal_to_the_threshold_abstains_but_leaves_a_best_guess():
    decision = decide(FIRST, threshold=0.5)
    assert (decision.status, decision.answer, decision.best.value) == ("unsure", None, "a")


def test_a_cascade_stops_at_the_first_confident_reattempt():
    decision = decide(FIRST, giving("x", 0.6), giving("y", 0.7), never, threshold=0.6)
    assert (decision.status, decision.answer.value) == ("retried", "y")
    assert decision.first[0].value == "a"


def test_when_all_fail_the_nearest_reattempt_is_kept():
    decision = decide(FIRST, giving("x", 0.7), giving("y", 0.6), lambda first: [], threshold=0.8)
    assert (decision.status, decision.best.value) == ("unsure", "x")


def test_a_person_is_asked_at_every_abstention_or_only_where_a_reattempt_is_confident():
    unsure = decide(FIRST, giving("x", 0.1), threshold=0.8)
    retried = decide(FIRST, giving("x", 0.9), threshold=0.8)
    assert [choice.value for choice in unsure.choices(2)] == ["a", "b"]
    assert unsure.choices(2, confident_only=True) == ()
    assert [choice.value for choice in retried.choices(2, confident_only=True)] == ["x", "b"]


def test_no_candidates_is_an_abstention():
    decision = decide([], threshold=0)
    assert (decision.status, decision.best, decision.choices(3)) == ("unsure", None, ())


def test_the_library_imports_no_pytorch():
    code = "import sys, underlay.abstention; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
