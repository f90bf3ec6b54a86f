"""`underlay weave`."""

import json
import re
import sys
from dataclasses import asdict
from difflib import SequenceMatcher
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from underlay.cbart.text import Style
from underlay.cli.device import Device
from underlay.cli.display import Terminal, show_remarks
from underlay.errors import InputError
from underlay.formats.files import blaming, load
from underlay.formats.limits import MAX_FILE_BYTES
from underlay.formats.text.rows import TextFile
from underlay.messages import Message
from underlay.weaving import Options, Weave, weave_each

commands = typer.Typer()

Model = Annotated[str | None, typer.Option(metavar="DIR", help="A model that you trained.")]
Length = Annotated[
    int | None, typer.Option(metavar="N", help="About N words, or exactly N Chinese characters.")
]
Chains = Annotated[
    int | None, typer.Option(metavar="N", help="Lines to grow and choose from; 1 is greedy.")
]
TopK = Annotated[int | None, typer.Option(metavar="K", help="Draw from the K likeliest tokens.")]
TopP = Annotated[float | None, typer.Option(metavar="P", help="Draw from the likeliest share P.")]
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
        raise InputError("cli.words_and_file")
    options = Options(style, count, length, seed, explicit, model, chains, top_k, top_p)
    rows = _numbered_rows(file) if file else {0: words or []}
    refused = 0
    for number, result in zip(rows, weave_each([*rows.values()], options), strict=True):
        if isinstance(result, list):
            for line in result:
                _show(line, as_json, rounds)
            if len(result) < count:
                show_remarks(
                    [
                        Message(
                            "cli.few_woven", count=len(result), words=", ".join(result[0].keywords)
                        )
                    ]
                )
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
        raise InputError("cli.unwoven_rows", bad=refused, count=len(rows), path=str(file))


def _numbered_rows(file: Path) -> dict[int, str | list[str]]:
    with blaming(file):
        rows = TextFile.load(load(file, MAX_FILE_BYTES), None).rows
    return {number: row for number, row in enumerate(rows, 1) if row.strip()}


def _show(line: Weave, as_json: bool, rounds: bool) -> None:
    if as_json:
        print(json.dumps(asdict(line), ensure_ascii=False))
    elif rounds:
        console = Terminal()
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
