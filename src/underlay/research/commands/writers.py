"""Training the writers of both languages, and what they lean on: beats and topics."""

from pathlib import Path
from typing import Annotated

import typer

from underlay.cli.processes import is_first
from underlay.errors import InputError
from underlay.messages import Message
from underlay.models.catalogue import ENGLISH_BACKBONE, MANDARIN_ENCODER
from underlay.research.commands.training import (
    Dev,
    Lyrics,
    Minutes,
    Out,
    Start,
    guard_lines,
    read_split,
    remark,
    run_training,
    show_skipped,
    starting_folder,
)
from underlay.song import Lang

_FEW_SONGS = 1000

train = typer.Typer()


@train.command()
def beats(
    aligned: Annotated[list[Path], typer.Argument(help="Lyrics aligned with their notes.")],
    out: Out,
    timed: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="More lyrics, timed in seconds.")
    ] = None,
    minutes: Minutes = 0.4,
) -> None:
    """Train Lyric-to-Beat, which labels lyrics with beats."""
    from underlay.research.corpora.aligned import read_aligned, read_timed
    from underlay.research.training.lyric_to_beat import LyricToBeatTask

    lines = read_aligned(aligned) + (read_timed(timed, aligned) if timed else [])
    run_training(LyricToBeatTask(lines), out, minutes)


@train.command()
def writer(
    lyrics: Lyrics,
    out: Out,
    dev: Dev = None,
    minutes: Minutes = 60,
    passes: Annotated[
        int, typer.Option(min=1, help="End sooner, after so many passes over the lyrics.")
    ] = 8,
    rate: Annotated[
        float, typer.Option(min=0, max=100, metavar="N", help="Multiplies the learning rates.")
    ] = 1.0,
    start: Start = None,
    backbone: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="A T5 or mT5 model to start from.")
    ] = None,
    beats: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A Lyric-to-Beat model of your own.")
    ] = None,
    embeddings: Annotated[
        str, typer.Option(metavar="NAME|none", help="The encoder whose embeddings start a new run.")
    ] = MANDARIN_ENCODER.name,
    cycle_weight: Annotated[
        float, typer.Option(min=0, max=100, metavar="N", help="The weight of the cycle loss.")
    ] = 0.03,
) -> None:
    """Train Template-to-Lyric, the Mandarin writer.

    Lines are split at spaces and punctuation. Credits, asides and other scripts
    are dropped, and so are repeats, which teach a small model to loop. Under
    about 120,000 characters, batches and rates shrink with the corpus.
    """
    if start and backbone:
        raise InputError("train.two_starts")
    saved = starting_folder(start, out) if start else None

    from underlay.research.corpora.lyrics import read_lyrics
    from underlay.research.training import template_to_lyric as recipe
    from underlay.unilg.lyric_to_beat import LyricToBeat

    labeller = LyricToBeat.load(beats)
    songs, judged = read_split(read_lyrics, lyrics, dev)
    if start:
        network = recipe.saved_network(songs, saved, remark)
    elif backbone:
        network = recipe.backbone_network(songs, backbone, remark)
    else:
        if len(songs) < _FEW_SONGS:
            remark(Message("train.few_for_new"))
        network = recipe.new_network(songs, None if embeddings == "none" else embeddings)
    task = recipe.TemplateToLyricTask(network, labeller, songs, judged, cycle_weight, rate)
    run_training(task, out, minutes, passes * task.batches_a_pass)
    guard_lines(songs, out)


@train.command()
def adapter(
    lyrics: Lyrics,
    out: Out,
    dev: Dev = None,
    minutes: Minutes = 60,
    start: Start = None,
    aligned: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Lyrics with their notes, to teach a new run the beat."),
    ] = None,
    backbone: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="The causal model that a new run adapts.")
    ] = ENGLISH_BACKBONE.name,
) -> None:
    """Train the adapter that shows a pretrained model the template: the English writer.

    Lines with fillers, a stutter, an unknown word or a dangling end are
    dropped, as are songs of over 48 different lines. Dev perplexity is that of
    a token's whole template row, so it runs to thousands.
    """
    from underlay.models.causal import CausalModel
    from underlay.research.corpora.english import read_english, read_strengths
    from underlay.research.training.english_adapter import EnglishAdapterTask, new_adapter
    from underlay.unilg.english.adapter import EnglishAdapter
    from underlay.unilg.english.beats import BeatTable

    if start is None and not aligned:
        raise InputError("train.no_aligned")
    songs, dev_songs = read_split(read_english, lyrics, dev)
    if start is None:
        beats = BeatTable.learn(read_strengths(aligned or ()))
        model = CausalModel.load(backbone)
        network = new_adapter(backbone, model, beats, songs)
    else:
        network = EnglishAdapter.load(starting_folder(start, out))
        model = network.load_backbone()
    run_training(EnglishAdapterTask(network, model, songs, dev_songs), out, minutes)
    guard_lines(songs, out)


@train.command()
def topics(
    lyrics: Lyrics,
    lang: Annotated[Lang, typer.Option(help="The language of the lyrics.")],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the table goes: the folder of your --model.")
    ],
) -> None:
    """Learn which words go together, from which a song's images are planned."""
    if not is_first():  # This is counting, which takes a minute and is not shared out.
        return
    from underlay.research.training.topics import learn_topics, read_songs
    from underlay.writing.plan.topics import table_path

    songs = read_songs(lyrics, lang, show_skipped)
    table, path = learn_topics(songs, lang), table_path(out, lang)
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError("train.no_folder", folder=str(out), reason=str(error.strerror)) from None
    table.save(path)
    print(f"{path} holds {len(table.words):,} words, learned from {len(songs):,} songs.")
