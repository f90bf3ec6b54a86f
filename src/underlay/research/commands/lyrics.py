"""Measuring the lyrics that the writers write."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import underlay
from underlay.cli.display import progress_bar, show_figures, show_remarks
from underlay.errors import BriefError, InputError
from underlay.messages import Message
from underlay.research.commands.training import show_skipped
from underlay.song import Lang

if TYPE_CHECKING:
    from underlay.research.evaluation.lyric_metrics import Reference

evaluate = typer.Typer()

_LINES_OF_A_TUNE = 8


@evaluate.command()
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
    """How well a writer writes, beside human lyrics: by UniLG's measures, and on real tunes.

    PPL: the perplexity of characters and separators. Novel-line PPL: of
    characters, all masked, with each line once in its song.

    Integrity: the mean of 1 / P(a line ends there), counted from each line's
    last two words or characters in --corpus. Lower is better.

    F1 compares two sequences index by index. Format: the separators of the
    template and the output. Beat: the template's beats and those that
    Lyric-to-Beat reads from the output. Structure: the song's chorus labels and
    those that Lyric-to-Structure gives the output.

    Rhymed lines nearly rhyme, on another word, with one up to two away.
    Distinct-n: the share of different runs of n words or characters. Copy rate:
    the share of lines of 6 words or 8 characters that are in --corpus.

    Chance is the human lyrics shuffled, or one character throughout.
    """
    if not test and not tunes:
        raise InputError("evaluate.nothing")
    from underlay.research.evaluation.prosody import read_songs

    songs = read_songs(tunes or ())
    if tunes and not songs:
        raise InputError("corpus.no_aligned", path=str(tunes[0]))
    lang = "zh" if test else songs[0].lang or "en"
    if any(song.lang != lang for song in songs):
        raise InputError("evaluate.two_languages")
    reference = _reference(corpus, lang) if corpus else None
    if test:
        _by_the_paper(test, reference, count, Path(model) if model else None)
    if songs:
        _on_tunes(songs, lang, reference, count, model)


@evaluate.command()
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
                options = asdict(replace(brief, lang=lang))
                song = underlay.write(tune, model=model, seed=seed, **options)
            except BriefError as error:
                print(f"Refused: {error}\n")
                continue
            written += 1
            print(*(line.text for line in song.lines), "", sep="\n", flush=True)
            for rule, is_kept in asdict(judge(tune, brief, song)).items():
                kept[rule] += is_kept
    rows = [(rule, f"{songs} of {written}") for rule, songs in kept.items()]
    show_figures(["songs", "count"], [("written", f"{written} of {count}"), *rows])


@evaluate.command()
def prosody(
    aligned: Annotated[list[Path], typer.Argument(help="Lyrics aligned with their notes.")],
    write: Annotated[int, typer.Option(min=0, help="Write anew to this many of the tunes.")] = 0,
    lines: Annotated[int, typer.Option(min=1, help="Lines to write to each.")] = 8,
    model: Annotated[str | None, typer.Option(metavar="NAME|DIR")] = None,
) -> None:
    """How well human lyrics sit on their notes, and how well ours do on the same notes.

    Stress fit: the share of longer words whose stress is on a position no
    weaker than their other syllables. Tone fit: the share of steps between a
    higher and a lower tone that the tune does not go against.
    """
    from underlay.research.evaluation.prosody import figures, openings, read_songs, without_words

    if not (songs := read_songs(aligned)):
        raise InputError("corpus.no_aligned", path=str(aligned[0]))
    columns = {"human": songs}
    if write:
        columns["human, same tunes"] = sample = openings(songs, write, lines)
        with progress_bar() as bar:
            columns["ours"] = [
                underlay.write(without_words(song), model=model, seed=seed)
                for seed, song in enumerate(bar.track(sample, description="Writing"))
            ]
    measured = [figures(column) for column in columns.values()]
    rows = [_row(name, [each[name] for each in measured]) for name in measured[0]]
    show_figures(["", *columns], [row for row in rows if any(row[1:])])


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
    scores = {"rules off": judge.of_network(network), **judge.of_others()}
    columns = {name: each.figures() for name, each in scores.items()}
    columns["rules off"] = {"novel-line PPL": novel, **columns["rules off"]}
    _show_columns(f"{len(songs)} lyrics", columns)


def _on_tunes(
    songs: Sequence[underlay.Song],
    lang: Lang,
    reference: "Reference | None",
    count: int,
    model: str | None,
) -> None:
    from underlay.research.evaluation.chance import shuffled_words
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
                show_remarks(
                    [Message("evaluate.skipped_tune", number=seed + 1, reason=error.message)]
                )
            else:
                human.append(song)
    sung = {"rules on": written, "human": human, "chance: shuffled": shuffled_words(human)}
    columns = {name: measure(each, lang, reference) for name, each in sung.items()}
    _show_columns(f"{len(written)} tunes", columns)


def _show_columns(title: str, columns: Mapping[str, Mapping[str, float]]) -> None:
    """The first column has every measure."""
    rows = [
        (measure, *(_cell(column.get(measure, math.nan)) for column in columns.values()))
        for measure in next(iter(columns.values()))
    ]
    show_figures([title, *columns], rows)


def _cell(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:.1f}"


def _row(name: str, shares: Sequence[tuple[float, int]]) -> list[str]:
    return [name, *("" if math.isnan(share) else f"{share:.1%} of {n:,}" for share, n in shares)]
