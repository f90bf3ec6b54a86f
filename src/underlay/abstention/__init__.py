"""Post-Abstention (Varshney and Baral, ACL 2023) for any task that scores its candidates.

Nothing here loads a model. `decide` runs the loop, and `retop` and the ensembles serve as its
re-attempts. `Trials` measures the loop on items with known truth, and `calibrate` sets its
threshold.

Where the paper is silent:

- Improvements are totalled as a sum of percentage points, which fits its printed totals.
- The base risk is that of the most confident items, as many as the system answered. Ties share
  their errors, so order does not matter. With no answers, both risks are 0.
- On questions, correct means SQuAD's exact match with any given answer.
- The original question votes beside the distinct ones of ten paraphrases, which may change its
  meaning.
- Right and wrong candidates are not balanced in training, so that scores stay probabilities.
"""

from underlay.abstention.candidates import Candidate, ensemble_max, ensemble_mean, retop
from underlay.abstention.decision import decide
from underlay.abstention.risk import Outcome, Point, Trials, judge
from underlay.abstention.statistics import calibrate, estimate_improvement, estimate_lead

__all__ = [
    "Candidate",
    "Outcome",
    "Point",
    "Trials",
    "calibrate",
    "decide",
    "ensemble_max",
    "ensemble_mean",
    "estimate_improvement",
    "estimate_lead",
    "judge",
    "retop",
]
