"""Post-Abstention (Varshney and Baral, ACL 2023) for any task that scores its candidates.

Nothing here loads a model. `decide` runs the loop, and `retop` and the ensembles serve as its
re-attempts. `Trials` measures the loop on items with known truth, and `calibrate` sets its
threshold.
"""

from underlay.abstention.candidates import Candidate, ensemble_max, ensemble_mean, retop
from underlay.abstention.decision import Decision, Reattempt, decide
from underlay.abstention.risk import THRESHOLDS, Outcome, Point, Trials, judge
from underlay.abstention.statistics import Estimate, calibrate, estimate_improvement

__all__ = [
    "THRESHOLDS",
    "Candidate",
    "Decision",
    "Estimate",
    "Outcome",
    "Point",
    "Reattempt",
    "Trials",
    "calibrate",
    "decide",
    "ensemble_max",
    "ensemble_mean",
    "estimate_improvement",
    "judge",
    "retop",
]
