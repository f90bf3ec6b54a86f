"""`underlay evaluate lyrics` and `underlay evaluate ablations`."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import underlay
from underlay.cli.display import progress_bar, show_figures, show_remarks
from underlay.cli.train import require_extra
from underlay.cli.training import show_skipped
from underlay.errors import BriefError, InputError
from underlay.song import Lang

if TYPE_CHECKING:
    from underlay.research.evaluation.lyric_metrics import Reference
    from underlay.research.evaluation.paper import PaperScores

commands = typer.Typer()

_PAPER_COLUMNS = (
    "PPL",
    "Integrity",
    "Integrity, geometric",
    "Format F1",
    "Beat F1",
    "Structure F1",
)
_LINES_OF_A_TUNE = 8


@commands.command()
def lyrics(
    test: Annotated[
        list[Path] | None, typer.Argument(help="Mandarin lyrics, for the paper's measures.")
    ] = None,
    tunes: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Lyrics aligned with their notes, to write anew."),
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="The training lyrics, for Integrity and the copy rate."),
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="How many songs are written.")] = 40,
    model: Annotated[str | None, typer.Option(metavar="NAME|DIR")] = None,
) -> None:
    """How well a writer writes, beside human lyrics: by UniLG's measures, and on real tunes."""
    if not test and not tunes:
        raise InputError("There is nothing to measure on; give Mandarin lyrics, --tunes, or both.")
    from underlay.research.evaluation.prosody import read_songs

    songs = read_songs(tunes or ())
    if tunes and not songs:
        raise InputError(f"There are no aligned lines in {tunes[0]}; check the file.")
    lang = "zh" if test else songs[0].lang or "en"
    if any(song.lang != lang for song in songs):
        raise InputError("The files are in two languages; measure one at a time.")
    reference = _reference(corpus, lang) if corpus else None
    if test:
        _by_the_paper(test, reference, count, Path(model) if model else None)
    if songs:
        _on_tunes(songs, lang, reference, count, model)


@commands.command()
def ablations(
    lyrics: Annotated[list[Path], typer.Argument(help="Mandarin lyrics to learn from.")],
    test: Annotated[list[Path], typer.Option(metavar="PATH", help="Lyrics to be measured on.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the models go.")],
    batches: Annotated[int, typer.Option(min=1, help="The training that each model gets.")] = 500,
    count: Annotated[int, typer.Option(min=1, help="How many songs each model writes.")] = 40,
) -> None:
    """Train UniLG, its ablations and its baselines small and alike, and measure them."""
    require_extra()
    from underlay.research.corpora.lyrics import read_as_sung
    from underlay.research.evaluation.lyric_metrics import Reference
    from underlay.research.evaluation.paper import PaperTest, choose_songs
    from underlay.research.training.ablation import VARIANTS, Ablation

    songs = choose_songs(read_as_sung(test, show_skipped), count)
    taught = read_as_sung(lyrics, show_skipped)
    judge = PaperTest(songs, Reference([line for lyric in taught for line in lyric.lines]))
    ablation = Ablation(taught, batches)
    rows: list[tuple[str, ...]] = []
    with progress_bar() as bar:
        training = bar.add_task("Training", total=batches * len(VARIANTS))
        for variant in VARIANTS:
            network = ablation.train(
                variant,
                out / f"{batches}-batches",
                lambda progress: bar.update(
                    training, completed=batches * len(rows) + progress.steps
                ),
            )
            rows.append((variant.name, *_paper_cells(judge.of_network(network))))
            bar.console.print(*rows[-1], highlight=False)
    show_figures(["model", *_PAPER_COLUMNS], [*rows, ("human", *_paper_cells(judge.of_humans()))])


def _reference(corpus: Sequence[Path], lang: Lang) -> "Reference":
    from underlay.research.corpora.english import read_english
    from underlay.research.corpora.lyrics import read_lyrics
    from underlay.research.evaluation.lyric_metrics import Reference

    songs = (read_lyrics if lang == "zh" else read_english)(corpus, show_skipped)
    return Reference([line for song in songs for line in song.lines])


def _by_the_paper(
    test: Sequence[Path], reference: "Reference | None", count: int, model: Path | None
) -> None:
    from underlay.research.corpora.lyrics import read_as_sung, without_repeats
    from underlay.research.evaluation.networks import novel_line_perplexity
    from underlay.research.evaluation.paper import PaperTest, choose_songs
    from underlay.unilg.lyric_to_beat import LyricToBeat
    from underlay.unilg.template_to_lyric import TemplateToLyric

    network = TemplateToLyric.load(model)
    songs = choose_songs(read_as_sung(test, show_skipped), count)
    judge = PaperTest(songs, reference)
    novel = novel_line_perplexity(network, LyricToBeat.load(), list(map(without_repeats, songs)))
    rows = zip(
        ("novel-line PPL", *_PAPER_COLUMNS),
        (_cell(novel), *_paper_cells(judge.of_network(network))),
        (_cell(math.nan), *_paper_cells(judge.of_humans())),
        strict=True,
    )
    show_figures([f"{len(songs)} lyrics", "rules off", "human"], list(rows))


def _on_tunes(
    songs: Sequence[underlay.Song],
    lang: Lang,
    reference: "Reference | None",
    count: int,
    model: str | None,
) -> None:
    from underlay.research.evaluation.prosody import openings, without_words
    from underlay.research.evaluation.tunes import measure

    sample, human, written = openings(songs, count, _LINES_OF_A_TUNE), [], []
    with progress_bar() as bar:
        for seed, song in enumerate(bar.track(sample, description="Writing")):
            try:
                written.append(
                    underlay.write(without_words(song), lang=lang, model=model, seed=seed)
                )
            except BriefError as error:
                show_remarks([f"Skipped {song.title or 'a tune'}: {error}"])
            else:
                human.append(song)
    ours, theirs = measure(written, lang, reference), measure(human, lang, reference)
    rows = [(name, _cell(ours[name]), _cell(theirs[name])) for name in ours]
    show_figures([f"{len(written)} tunes", "rules on", "human"], rows)


def _paper_cells(scores: "PaperScores") -> list[str]:
    shares = (scores.format_f1, scores.beat_f1, scores.structure_f1)
    figures = (scores.perplexity, *scores.integrity, *(100 * share for share in shares))
    return [_cell(figure) for figure in figures]


def _cell(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:.1f}"
