"""`underlay evaluate`: a command for each table of results."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import Annotated, Literal

import typer

import underlay
from underlay.cli import evaluate_lyrics
from underlay.cli.display import progress_bar, show_figures, show_remarks
from underlay.errors import BriefError, InputError

app = typer.Typer(no_args_is_help=True, help="Measure Underlay on data with known answers.")
app.add_typer(evaluate_lyrics.commands)

Model = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A trained model in place of the bundled one.")
]


@app.command()
def reading(
    folders: Annotated[
        list[Path],
        typer.Argument(help="Tunes with an expected.jsonl, or recordings with a notes.jsonl."),
    ],
    write_back: Annotated[
        bool, typer.Option("--write-back", help="Also put new words into each tune.")
    ] = False,
    scaling: Annotated[
        bool, typer.Option("--scaling", help="Also time files ten times as long as usual.")
    ] = False,
) -> None:
    """How well tunes are read: the sung voice, its syllables and its lines."""
    from underlay.research.evaluation.audio import evaluate_audio
    from underlay.research.evaluation.reading import Figure, evaluate_reading
    from underlay.research.evaluation.scaling import evaluate_scaling
    from underlay.research.evaluation.write_back import evaluate_write_back

    figures: list[Figure] = []
    for folder in folders:
        recordings = (folder / "notes.jsonl").exists()
        report = evaluate_audio(folder) if recordings else evaluate_reading(folder)
        show_remarks([result.error for result in report.files if result.error])
        figures += report.figures
        if write_back and not recordings:
            tunes = [folder / result.file for result in report.files if not result.error]
            with progress_bar() as bar:
                more, failures = evaluate_write_back(bar.track(tunes, description="Writing back"))
            show_remarks(failures)
            figures += more
    rows = [(figure.name, f"{figure.value:.3f}", str(figure.files)) for figure in figures]
    show_figures(["measure", "mean", "files"], rows)
    if scaling:
        rows = [(g.suffix, f"{g.time:.1f}", f"{g.memory:.1f}") for g in evaluate_scaling()]
        show_figures(["ten times the file", "times the time", "times the memory"], rows)


@app.command()
def perplexity(
    lyrics: Annotated[list[Path], typer.Argument(help="Mandarin lyrics.")], model: Model = None
) -> None:
    """The Mandarin writer's novel-line perplexity."""
    from underlay.research.corpora.lyrics import read_lyrics
    from underlay.research.evaluation.networks import novel_line_perplexity
    from underlay.unilg.lyric_to_beat import LyricToBeat
    from underlay.unilg.template_to_lyric import TemplateToLyric

    songs = read_lyrics(lyrics)
    value = novel_line_perplexity(TemplateToLyric.load(model), LyricToBeat.load(), songs)
    show_figures(["songs", "novel-line perplexity"], [(str(len(songs)), f"{value:.1f}")])


@app.command()
def beats(
    aligned: Annotated[list[Path], typer.Argument(help="Lyrics aligned with their notes.")],
    model: Model = None,
) -> None:
    """Lyric-to-Beat's accuracy, beside its accuracy with the words hidden."""
    from underlay.research.corpora.lyrics import read_aligned
    from underlay.research.evaluation.networks import beat_scores, without_words
    from underlay.unilg.lyric_to_beat import LyricToBeat

    if not (lines := read_aligned(aligned)):
        raise InputError(f"There are no aligned Mandarin lines in {aligned[0]}; check the file.")
    network, rows = LyricToBeat.load(model), []
    for name, shown in (("shown", lines), ("hidden", without_words(lines))):
        scores = beat_scores(network, shown)
        accuracies = f"{scores.teacher_forced:.1%}", f"{scores.free_running:.1%}"
        rows.append((name, f"{scores.perplexity:.2f}", *accuracies))
    show_figures(["words", "perplexity", "teacher-forced", "free-running"], rows)


@app.command()
def briefs(
    lang: Annotated[Literal["zh", "en"], typer.Option(metavar="zh|en")],
    tunes: Annotated[list[str] | None, typer.Argument(help="Tunes to use beside metres.")] = None,
    count: Annotated[int, typer.Option(min=1)] = 40,
    model: Annotated[str | None, typer.Option(metavar="NAME|DIR")] = None,
) -> None:
    """Write to many varied briefs, print the songs, and count those that keep each hard rule."""
    from underlay.research.evaluation.briefs import Verdict, judge, varied_briefs

    kept = dict.fromkeys((rule.name for rule in fields(Verdict)), 0)
    written = 0
    with progress_bar() as bar:
        cases = bar.track(varied_briefs(lang, count, tunes or ()), count, description="Writing")
        for seed, (tune, brief) in enumerate(cases):
            print(f"{seed}. {brief}")
            try:
                song = underlay.write(tune, lang=lang, model=model, seed=seed, **asdict(brief))
            except BriefError as error:
                print(f"Refused: {error}\n")
                continue
            written += 1
            print(*(line.text for line in song.lines), "", sep="\n", flush=True)
            for rule, is_kept in asdict(judge(tune, brief, song)).items():
                kept[rule] += is_kept
    rows = [(rule, f"{songs} of {written}") for rule, songs in kept.items()]
    show_figures(["songs", "count"], [("written", f"{written} of {count}"), *rows])
