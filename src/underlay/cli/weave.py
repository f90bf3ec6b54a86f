"""The commands of CBART. Their imports are slow, so they wait until a command runs."""

import json
import re
import sys
from dataclasses import asdict
from difflib import SequenceMatcher
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from underlay.cbart.edits import Restore
from underlay.cbart.text import Style
from underlay.cli.device import Device
from underlay.cli.display import progress_bar, show_figures, show_remarks
from underlay.cli.training import Minutes, Out, Start, run_training, starting_folder
from underlay.errors import InputError, UnderlayError
from underlay.formats.files import blaming, load
from underlay.formats.limits import MAX_FILE_BYTES
from underlay.formats.text.rows import TextFile
from underlay.models.catalogue import CBART_BACKBONE
from underlay.weaving import Options, Weave, weave_each

commands = typer.Typer()
train = typer.Typer()
evaluate = typer.Typer()

Files = list[Path] | None
Model = Annotated[str | None, typer.Option(metavar="DIR", help="A model that you trained.")]
Length = Annotated[
    int | None, typer.Option(metavar="N", help="About N words, or exactly N Chinese characters.")
]
Chains = Annotated[
    int | None, typer.Option(metavar="N", help="Lines to grow and choose from; 1 is greedy.")
]
TopK = Annotated[int | None, typer.Option(metavar="K", help="Draw from the K likeliest tokens.")]
TopP = Annotated[float | None, typer.Option(metavar="P", help="Draw from the likeliest share P.")]
_TIMED_ITEMS = 5
_UNIT = re.compile(r"[A-Za-z0-9']+|\S")


@commands.command()
def weave(
    words: Annotated[
        list[str] | None, typer.Argument(help="Words or quoted phrases.", show_default=False)
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="A set of words on each line.")
    ] = None,
    style: Annotated[Style, typer.Option(help="A line of a song, or a sentence.")] = Style.LYRIC,
    count: Annotated[int, typer.Option("--count", "-n", metavar="N", help="Lines wanted.")] = 1,
    length: Length = None,
    rounds: Annotated[bool, typer.Option("--rounds", help="Show how each line grew.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives other lines.")] = 0,
    explicit: Annotated[bool, typer.Option("--explicit", help="Allow profanity.")] = False,
    model: Model = None,
    chains: Chains = None,
    top_k: TopK = None,
    top_p: TopP = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a line.")] = False,
    _device: Device = None,
) -> None:
    """Write a line that uses all your words, in their order."""
    if words and file:
        raise InputError("There are both words and --file; give one or the other.")
    options = Options(style, count, length, seed, explicit, model, chains, top_k, top_p)
    rows = _numbered_rows(file) if file else {0: words or []}
    refused = 0
    for number, result in zip(rows, weave_each([*rows.values()], options), strict=True):
        if isinstance(result, list):
            for line in result:
                _show(line, as_json, rounds)
            if len(result) < count:
                show_remarks([f"Found only {len(result)} for {', '.join(result[0].keywords)}."])
        elif not file:
            raise result
        else:
            refused += 1
            error = {"line": number, "error": str(result)}
            print(
                json.dumps(error, ensure_ascii=False) if as_json else f"[line {number}: {result}]"
            )
        sys.stdout.flush()
    if refused:
        raise InputError(f"{refused} of the {len(rows)} lines of {file} could not be woven.")


def _numbered_rows(file: Path) -> dict[int, str | list[str]]:
    with blaming(file):
        rows = TextFile.load(load(file, MAX_FILE_BYTES), None).rows
    return {number: row for number, row in enumerate(rows, 1) if row.strip()}


def _show(line: Weave, as_json: bool, rounds: bool) -> None:
    if as_json:
        print(json.dumps(asdict(line), ensure_ascii=False))
    elif rounds:
        console = Console(highlight=False, soft_wrap=True)
        texts = [" ".join(line.keywords), *line.rounds]
        for number, text in enumerate(texts):
            shown = highlight_new(text, texts[max(0, number - 1)])
            console.print(Text.assemble((f"{number:>2}  ", "dim"), shown))
    else:
        print(line.text)


def highlight_new(text: str, before: str) -> Text:
    """The text, with the words that `before` lacks in colour."""
    old, new = ([*_UNIT.finditer(words)] for words in (before, text))
    matcher = SequenceMatcher(None, [m[0].lower() for m in old], [m[0].lower() for m in new])
    shown = Text(text)
    for change, _, _, start, end in matcher.get_opcodes():
        if change in ("insert", "replace"):
            shown.stylize("bold green", new[start].start(), new[end - 1].end())
    return shown


@train.command("weave")
def train_weave(
    out: Out,
    news: Annotated[Files, typer.Option(metavar="FILE", help="Sentences to learn from.")] = None,
    lyric: Annotated[Files, typer.Option(metavar="FILE", help="Lines or songs likewise.")] = None,
    minutes: Minutes = 60,
    start: Start = None,
    backbone: Annotated[
        str, typer.Option(metavar="NAME", help="The BART model that a new run adapts.")
    ] = CBART_BACKBONE.name,
    alpha: Annotated[float, typer.Option(min=0, help="The weight of the decoder's loss.")] = 1.0,
    restore: Annotated[Restore, typer.Option(help="The token to restore in a gap.")] = Restore.LEFT,
) -> None:
    """Train CBART, which weaves English lines around given words."""
    if not (news or lyric):
        raise InputError("There is nothing to learn from; give --news FILE, --lyric FILE or both.")
    from underlay.cbart.network import Cbart
    from underlay.research.corpora.sentences import hold_out, read_sentences
    from underlay.research.training.cbart import CbartTask

    corpora, dev = {}, {}
    for style, paths in {Style.NEWS: news, Style.LYRIC: lyric}.items():
        if paths:
            corpora[style], dev[style] = hold_out(read_sentences(paths))
    network = Cbart(backbone) if start is None else Cbart.load(starting_folder(start, out))
    run_training(CbartTask(network, corpora, dev, alpha=alpha, restore=restore), out, minutes)


@evaluate.command("weave")
def evaluate_weave(
    files: Annotated[list[Path], typer.Argument(help="Test files, one for each keyword count.")],
    items: Annotated[int, typer.Option(min=2, help="How many of each file to use.")] = 200,
    style: Style = Style.NEWS,
    length: Length = None,
    model: Model = None,
    chains: Chains = 1,
    top_k: TopK = None,
    top_p: TopP = None,
    _device: Device = None,
) -> None:
    """Woven sentences against the human ones that their keywords came from."""
    if not find_spec("nltk"):
        raise UnderlayError("These measures need NLTK; install Underlay with its evaluate extra.")
    from underlay.research.evaluation.weaving import (
        mean,
        read_items,
        score,
        table,
        timed,
        weave_all,
    )

    options = Options(style, length=length, model=model, chains=chains, top_k=top_k, top_p=top_p)
    samples, columns = [read_items(path)[:items] for path in files], []
    with progress_bar() as bar:
        for sample in bar.track(samples, description="Weaving"):
            scores = score(sample, weave_all(sample, options))
            _, latency = timed(sample[:_TIMED_ITEMS], lambda item: weave_all([item], options)[0])
            columns.append({"items": len(sample), **scores, **latency})
    counts = [str(len(sample[0].keywords)) for sample in samples]
    show_figures(["keywords", *counts, "mean"], table([*columns, mean(columns)]))
    if columns[0]["METEOR"] is None:
        show_remarks(["METEOR needs Java, and `pip install pycocoevalcap`."])
