"""Make a bundled re-examiner, in three steps.

python scripts/train_examiner.py contrast LYRICS CONTRASTS.jsonl --lang zh --songs 100
python scripts/train_examiner.py fit mandarin CONTRASTS.jsonl
python scripts/train_examiner.py calibrate mandarin --risk 0.10

Between the last two, write and label the calibration lines with `benchmarks.labelled_lines`.
"""

import json
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Annotated

import torch
import typer
from scipy.stats import mannwhitneyu

from underlay import languages
from underlay.abstention import Outcome
from underlay.cli.display import show_figures
from underlay.models import catalogue
from underlay.research.corpora.english import read_english
from underlay.research.corpora.lyrics import read_lyrics, read_records
from underlay.research.training.contrasts import Contrast, contrasts
from underlay.research.training.examiner import Contrasted, Labelled, calibrated, fit_head
from underlay.revising.examiner import TrainedExaminer
from underlay.revising.readers import WRITER

LABELS = Path(__file__).parents[1] / "benchmarks" / "reading" / "labelled"
WEIGHTS = catalogue.ENGLISH_EXAMINER.folder().parent
# The reader, how many of its layers, the language, and the decay of the head's weights.
EXAMINERS = {
    "english": (catalogue.ENGLISH_ENCODER.name, 10, "en", 0.05),
    "mandarin": (catalogue.MANDARIN_ENCODER.name, 8, "zh", 0.03),
    "mandarin-small": (WRITER, 0, "zh", 0.01),
}
CONTRAST_WEIGHTS = (0.0, 0.02, 0.1)

app = typer.Typer(add_completion=False)


@app.command()
def contrast(
    lyrics: Path, out: Path, lang: Annotated[str, typer.Option()], songs: int = 100
) -> None:
    """Set real lines against the writer's. Use lyrics that the writer has not learned from."""
    corpus = (read_lyrics if lang == "zh" else read_english)([lyrics])
    with out.open("w", encoding="utf-8") as rows:
        for seed, lyric in enumerate(Random(0).sample(corpus, songs)):
            for found in contrasts(lyric, languages.get(lang), seed):
                print(json.dumps(asdict(found), ensure_ascii=False), file=rows, flush=True)


@app.command()
def fit(name: str, contrasts: Path) -> None:
    """Weigh the contrasts on a quarter of the labelled songs, then learn from all the songs."""
    reader, layers, lang, decay = EXAMINERS[name]
    examiner = TrainedExaminer(reader, layers, lang)
    places = list(read_records([LABELS / f"train-{lang}.jsonl.xz"], dict))
    held_out = [place for place in places if place["song"] % 4 == 0]
    train = Labelled.read(examiner.reader, [place for place in places if place["song"] % 4])
    dev = Labelled.read(examiner.reader, held_out)
    real = Contrasted.read(examiner.reader, read_records([contrasts], lambda row: Contrast(**row)))

    def auc(doubts: torch.Tensor) -> float:
        bad, good = doubts[dev.bad == 1].tolist(), doubts[dev.bad == 0].tolist()
        return mannwhitneyu(bad, good).statistic / len(bad) / len(good)

    def trial(*sources: tuple[Labelled | Contrasted, float]) -> float:
        return auc(fit_head(sources, decay)(dev.states, dev.gaps))

    scores = torch.tensor([line["score"] for place in held_out for line in place["lines"]])
    mixes = {weight: trial((train, 1.0), (real, weight)) for weight in CONTRAST_WEIGHTS}
    figures = {
        "the writer's score": auc(-scores),
        "its gap to the best": auc(dev.gaps),
        "contrasts": trial((real, 1.0)),
        **{f"labels + {weight} contrasts": value for weight, value in mixes.items()},
    }
    show_figures([f"{len(dev.bad)} lines", "AUC"], [(k, f"{v:.3f}") for k, v in figures.items()])
    examiner.head = fit_head([(train, 0.75), (dev, 0.25), (real, max(mixes, key=mixes.get))], decay)
    examiner.save(WEIGHTS / name)


@app.command()
def calibrate(name: str, risk: Annotated[float, typer.Option()]) -> None:
    """Set the scale of confidence, and the threshold that keeps accepted lines under a risk."""
    attempts = [
        [Outcome(line["confidence"], line["fault"] is None) for line in place["lines"]]
        for place in read_records([LABELS / f"calibration-{name}.jsonl.xz"], dict)
    ]
    examiner = TrainedExaminer.load(WEIGHTS / name)
    examiner.calibration, point = calibrated(attempts, risk)
    examiner.save(WEIGHTS / name)
    print(f"{point}\n{examiner.calibration}")


if __name__ == "__main__":
    app()
