"""Training and measuring CBART."""

from pathlib import Path
from typing import Annotated

import typer

from underlay.cbart.edits import Restore
from underlay.cbart.text import Style
from underlay.cli.device import Device
from underlay.cli.display import progress_bar, show_figures, show_remarks
from underlay.cli.weave import Chains, Length, Model, TopK, TopP
from underlay.errors import InputError
from underlay.messages import Message
from underlay.models.catalogue import CBART_BACKBONE
from underlay.research.commands.training import Minutes, Out, Start, run_training, starting_folder
from underlay.research.extras import require
from underlay.weaving import Options

train = typer.Typer()
evaluate = typer.Typer()


Files = list[Path] | None


_TIMED_ITEMS = 5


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
    """Train CBART, which weaves English lines around given words.

    The last tenth of each style, 2,000 sentences at most, is held out. Dev
    perplexity is the exponential of the joint loss.
    """
    if not (news or lyric):
        raise InputError("train.no_sentences")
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
    """Woven sentences against the human ones that their keywords came from.

    An item is three lines, as in CBART's own files: its number; "Keywords:", a
    tab and the words; "Ground truth:", a tab and the sentence.

    BLEU and NIST are NLTK's, unsmoothed; case counts if the references have
    any. METEOR 1.5 needs Java and pycocoevalcap. Self-BLEU sets each output
    against all the others, so it rises with --items. Repetition: the first 20
    words have a word or a pair three times, or a longer run twice. Seconds are
    for one item at a time, over the first five.
    """
    require("nltk")
    from underlay.research.evaluation import weaving

    options = Options(style, length=length, model=model, chains=chains, top_k=top_k, top_p=top_p)
    samples, columns = [weaving.read_items(path)[:items] for path in files], []
    with progress_bar() as bar:
        for sample in bar.track(samples, description="Weaving"):
            scores = weaving.score(sample, weaving.weave_all(sample, options))
            few = sample[:_TIMED_ITEMS]
            _, latency = weaving.timed(few, lambda item: weaving.weave_all([item], options)[0])
            columns.append({"items": len(sample), **scores, **latency})
    counts = [str(len(sample[0].keywords)) for sample in samples]
    show_figures(["keywords", *counts, "mean"], weaving.table([*columns, weaving.mean(columns)]))
    if columns[0]["METEOR"] is None:
        show_remarks([Message("evaluate.no_meteor")])
