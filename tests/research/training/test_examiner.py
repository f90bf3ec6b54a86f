from itertools import product

import torch

from underlay.research.training.examiner import (
    Labelled,
    choices,
    fit_head,
    unseen_confidences,
)
from underlay.revising.examiner import Calibration, joined
from underlay.revising.readers.reading import Reading


class LetterReader:
    def read(self, context, texts):
        rows = ([[float(letter == known) for known in "abx"] for letter in text] for text in texts)
        return [Reading(torch.tensor(row), range(len(row))) for row in rows]


def labelled(places):
    """An x breaks a line, and one of nothing but b is filler."""

    def line(text):
        verdict = "broken" if "x" in text else "keep" if "a" in text else "filler"
        return {"text": text, "gap": 0.0, "verdict": verdict}

    rows = [
        {"song": song, "theme": "", "before": [], "lines": [*map(line, texts)]}
        for song, texts in enumerate(places)
    ]
    return Labelled.read(LetterReader(), rows)


def test_labels_of_lines_teach_which_token_is_at_fault_and_what_is_filler():
    lines = labelled([["aab", "baa", "bbb", "axb", "xba"]])
    head = fit_head(lines, decay=0.01)
    doubts = head(*joined(lines.states), lines.gaps)
    assert (doubts.broken > 0).tolist() == [False, False, False, True, True]
    assert (Calibration().confidence(doubts) > 0.5).tolist() == [True, True, False, False, False]
    assert head.token(torch.eye(3))[:, 0].argmax() == 2


def test_heads_fitted_to_other_songs_choose_the_line_to_keep():
    lines = labelled(product(["axa", "xab"], ["bbb", "bb"], ["aab", "aa"]))
    assert lines.kept[choices(lines, unseen_confidences(lines, decay=0.01))].all()
