"""Make a bundled re-examiner from the lines that `benchmarks.labelled_lines` had labelled.

python scripts/train_examiner.py english|mandarin|mandarin-small
"""

from pathlib import Path

import typer
from scipy.stats import mannwhitneyu
from torch import Tensor

from underlay.cli.display import show_figures
from underlay.models import catalogue
from underlay.research.corpora.lyrics import read_records
from underlay.research.training.examiner import (
    Labelled,
    choices,
    fit_head,
    unseen_confidences,
)
from underlay.revising.examiner import Calibration, TrainedExaminer
from underlay.revising.readers import WRITER

LABELS = Path(__file__).parents[1] / "benchmarks" / "reading" / "labelled"
WEIGHTS = catalogue.ENGLISH_EXAMINER.folder().parent
# The reader, how many of its layers, the language, and the decay of the head's weights.
EXAMINERS = {
    "english": (catalogue.ENGLISH_ENCODER.name, 10, "en", 0.1),
    "mandarin": (catalogue.MANDARIN_ENCODER.name, 8, "zh", 0.03),
    "mandarin-small": (WRITER, 0, "zh", 0.02),
}
DOUBTED = 0.2
"""The share of lines to try again. Each costs another search."""


def main(name: str) -> None:
    """Every figure is of songs that the head was not fitted to."""
    reader, layers, lang, decay = EXAMINERS[name]
    examiner = TrainedExaminer(reader, layers, lang)
    lines = Labelled.read(examiner.reader, [*read_records([LABELS / f"{lang}.jsonl.xz"], dict)])
    confidences = unseen_confidences(lines, decay)

    def figures(scores: Tensor) -> list[str]:
        sung = choices(lines, scores)
        shares = (f"{marks[sung].float().mean():.1%}" for marks in (lines.kept, lines.broken))
        return [f"{auc(scores, lines.kept):.3f}", f"{auc(-scores, lines.broken):.3f}", *shares]

    show_figures(
        [f"{len(confidences)} lines", "AUC, kept", "AUC, broken", "choice kept", "choice broken"],
        [("the writer", *figures(-lines.gaps)), ("the re-examiner", *figures(confidences))],
    )
    chosen = choices(lines, confidences)
    own = confidences[chosen]
    examiner.head = fit_head(lines, decay)
    examiner.calibration = Calibration(threshold=own.quantile(DOUBTED).item())
    for label, side in (
        ("accepted", own > examiner.threshold),
        ("doubted", own <= examiner.threshold),
    ):
        kept, broken = (marks[chosen][side].float().mean() for marks in (lines.kept, lines.broken))
        print(f"Of the {label}, {kept:.0%} are kept and {broken:.0%} broken.")
    examiner.save(WEIGHTS / name)


def auc(scores: Tensor, is_so: Tensor) -> float:
    so, not_so = scores[is_so].tolist(), scores[~is_so].tolist()
    return mannwhitneyu(so, not_so).statistic / len(so) / len(not_so)


if __name__ == "__main__":
    typer.run(main)
