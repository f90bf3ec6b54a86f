"""Measuring how tunes are read."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from underlay.cli.display import progress_bar, show_figures, show_remarks
from underlay.research.extras import require

evaluate = typer.Typer()


@evaluate.command()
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
    from underlay.research.evaluation.reading.audio import evaluate_audio
    from underlay.research.evaluation.reading.notation import Figure, evaluate_reading
    from underlay.research.evaluation.reading.scaling import evaluate_scaling
    from underlay.research.evaluation.reading.write_back import evaluate_write_back

    if write_back:
        require("mido", "music21")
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


@evaluate.command()
def form(
    folder: Annotated[Path, typer.Argument(help="Tunes whose expected.jsonl has their sections.")],
) -> None:
    """How well the chorus is found in tunes without words.

    Each row of expected.jsonl has a tune's "file", its "note_onsets" in quarter
    notes, and "sections", each with a "label" and a "start". Capitals are sung
    sections, and X is a one-off.
    """
    from underlay.research.evaluation.reading.form import ENOUGH, evaluate_form

    matches, rows = evaluate_form(folder), []
    for file, match in matches.items():
        if match is None:
            rows.append((file, "none returns", "", ""))
        else:
            section = match.label + " (the first)" * match.opens_the_song
            rows.append((file, section, f"{match.precision:.0%}", f"{match.recall:.0%}"))
    show_figures(["file", "section", "of our chorus in it", "of it covered"], rows)
    found = sum(match.is_found for match in matches.values() if match)
    print(f"Both reach {ENOUGH:.0%} in {found} of {len(matches)} files.")


@evaluate.command()
def alarms(
    corpora: Annotated[list[Path], typer.Argument(help="Songs with a note for each syllable.")],
    half: Annotated[
        Literal["dev", "test"], typer.Option(help="The rules were calibrated on dev.")
    ] = "test",
) -> None:
    """How often `check` faults published lines, and how often it catches planted faults."""
    from underlay.research.evaluation import alarms, prosody

    measured = {
        corpus.name.partition(".")[0]: alarms.alarms(prosody.read_songs([corpus], half))
        for corpus in corpora
    }
    rows = [
        (name, label, f"{share.value:.1%}", f"{share.of:,}")
        for name, figures in (measured | {"all": alarms.pooled(measured.values())}).items()
        for label, share in figures.items()
        if share.of
    ]
    show_figures(["corpus", "measure", "share", "lines"], rows)
