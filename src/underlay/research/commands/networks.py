"""Measuring UniLG's networks, and keeping their tests apart from what they learned."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, stdev
from typing import Annotated

import typer

from underlay.cli.display import progress_bar, show_figures
from underlay.errors import InputError
from underlay.formats.files import blaming, check_writable, replace_atomically
from underlay.research.commands.training import Trained, show_skipped
from underlay.research.extras import require

evaluate = typer.Typer()

Runs = Mapping[str, Sequence[Mapping[str, float]]]
"""For each model, the figures of each of its runs."""


@evaluate.command()
def ablations(
    lyrics: Annotated[list[Path], typer.Argument(help="Mandarin lyrics to learn from.")],
    test: Annotated[list[Path], typer.Option(metavar="PATH", help="Lyrics to be measured on.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the models go.")],
    aligned: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A second test, with true beats.")
    ] = None,
    batches: Annotated[int, typer.Option(min=1, help="The training that each model gets.")] = 300,
    count: Annotated[int, typer.Option(min=1, help="How many songs each model writes.")] = 40,
    seeds: Annotated[int, typer.Option(min=1, help="How often each model is trained.")] = 3,
) -> None:
    """Train UniLG, its ablations and its baselines small and alike, and measure them.

    Each sees whole songs, with their repeats. A cell has the mean over the
    seeds, and their standard deviation.
    """
    require("accelerate")
    from underlay.research.corpora.aligned import as_lyrics, read_aligned
    from underlay.research.corpora.lyrics import read_as_sung
    from underlay.research.evaluation.lyric_metrics import Reference
    from underlay.research.evaluation.paper import PaperTest, choose_songs
    from underlay.research.training.ablation import VARIANTS, WINDOW, Ablation

    tests = {"labelled": choose_songs(read_as_sung(test, show_skipped), count)}
    if aligned:
        tests["true"] = choose_songs(as_lyrics(read_aligned(aligned)), count)
    taught = read_as_sung(lyrics, show_skipped)
    reference = Reference([line for lyric in taught for line in lyric.lines])
    judges = {name: PaperTest(songs, reference, WINDOW) for name, songs in tests.items()}
    ablation = Ablation(taught, batches, out / f"{batches}-batches")
    tables: dict[str, dict[str, list[dict[str, float]]]] = {n: defaultdict(list) for n in tests}
    with progress_bar() as bar:
        runs = list(product(range(seeds), VARIANTS))
        for seed, variant in bar.track(runs, description="Training"):
            network = ablation.train(variant, seed)
            for name, judge in judges.items():
                tables[name][variant.name].append(judge.of_network(network).figures())
    for name, judge in judges.items():
        others = {source: [scores.figures()] for source, scores in judge.of_others().items()}
        _show_runs(f"{len(tests[name])} songs, {name} beats", tables[name] | others)


@evaluate.command()
def perplexity(
    lyrics: Annotated[list[Path], typer.Argument(help="Mandarin lyrics.")], model: Trained = None
) -> None:
    """The Mandarin writer's novel-line perplexity."""
    from underlay.research.corpora.lyrics import read_lyrics
    from underlay.research.evaluation.networks import novel_line_perplexity
    from underlay.unilg.lyric_to_beat import LyricToBeat
    from underlay.unilg.template_to_lyric import TemplateToLyric

    songs = read_lyrics(lyrics)
    value = novel_line_perplexity(TemplateToLyric.load(model), LyricToBeat.load(), songs)
    show_figures(["songs", "novel-line perplexity"], [(str(len(songs)), f"{value:.1f}")])


@evaluate.command()
def beats(
    aligned: Annotated[list[Path], typer.Argument(help="Lyrics aligned with their notes.")],
    model: Trained = None,
) -> None:
    """Lyric-to-Beat's accuracy, beside its accuracy with the words shuffled or hidden.

    Teacher-forced, each beat is predicted from the true ones before it;
    free-running, from the predicted ones. Chance guesses the commonest beat.
    """
    from underlay.research.corpora.aligned import read_aligned
    from underlay.research.evaluation.networks import beat_table
    from underlay.unilg.lyric_to_beat import LyricToBeat

    table = beat_table(lines=read_aligned(aligned), network=LyricToBeat.load(model))
    rows = [
        (name, f"{each.perplexity:.2f}", f"{each.teacher_forced:.1%}", f"{each.free_running:.1%}")
        for name, each in table.items()
    ]
    show_figures(["words", "perplexity", "teacher-forced", "free-running"], rows)


@evaluate.command()
def overlap(
    songs: Annotated[Path, typer.Argument(help="A Mandarin corpus, of lyrics or aligned.")],
    corpus: Annotated[list[Path], typer.Option(metavar="FILE", help="What it must not share.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new .jsonl file for the other songs.")
    ] = None,
) -> None:
    """List the songs that another corpus has too, and save the rest as a clean test.

    A song is shared if a fifth of its runs of eight characters are in --corpus.
    """
    from underlay.research.corpora.lyrics import read_records
    from underlay.research.corpora.overlap import HEAVY, shares_seen, text_of

    if out:
        with blaming(out):
            if out.suffix != ".jsonl" or out.exists():
                raise InputError("evaluate.new_corpus")
            check_writable(out)
    read = list(read_records([songs], lambda record: (record, text_of(record))))
    shares = shares_seen([text for _, text in read], read_records(corpus, text_of, show_skipped))
    rows, kept = [], []
    for (record, text), share in zip(read, shares, strict=True):
        if share >= HEAVY:
            rows.append((str(record.get("title") or text[:8]), f"{share:.0%}"))
        else:
            kept.append(f"{json.dumps(record, ensure_ascii=False)}\n")
    show_figures([f"{len(rows)} of {len(read)} songs", "shared"], rows)
    if out:
        with blaming(out):
            replace_atomically(out, "".join(kept).encode())


def _show_runs(title: str, models: Runs) -> None:
    measures = list(next(iter(models.values()))[0])
    rows = [
        (model, *(_spread([run[measure] for run in runs]) for measure in measures))
        for model, runs in models.items()
    ]
    show_figures([title, *measures], rows)


def _spread(values: Sequence[float]) -> str:
    if math.isnan(mean := fmean(values)):
        return "-"
    return f"{mean:.1f} ± {stdev(values):.1f}" if len(values) > 1 else f"{mean:.1f}"
