"""`underlay rhyme`."""

import json as json_text
from dataclasses import asdict
from typing import Annotated

import typer
from rich.text import Text

import underlay
from underlay.cli.display import Terminal, show_remarks
from underlay.cli.request import option
from underlay.messages import Message

commands = typer.Typer()


@commands.command()
def rhyme(
    word: Annotated[str, typer.Argument(metavar="WORD", help="A word, or the end of a line.")],
    syllables: Annotated[int | None, option("Only rhymes of so many syllables.", "N")] = None,
    stress: Annotated[str, option("01 for to-NIGHT, or in Mandarin the tones.", "01")] = "",
    theme: Annotated[str, option("Rhymes that go with this come first.", "TEXT")] = "",
    json: Annotated[bool, typer.Option("--json", help="Print the rhymes as JSON.")] = False,
) -> None:
    """Find perfect, near and two-word rhymes, or in Mandarin the words of a rhyme class."""
    found = underlay.rhyme(word, syllables=syllables, stress=stress, theme=theme)
    if json:
        print(json_text.dumps(asdict(found), ensure_ascii=False))
        return
    console = Terminal()
    if found.rhyme_class:
        console.print(Text.assemble(("class: ", "dim"), f"{found.rhyme_class}辙"))
    for kind, words in found.kinds.items():
        console.print(Text.assemble((f"{kind}: ", "dim"), ", ".join(words)))
    if not found.kinds:
        show_remarks([Message("cli.no_rhymes", word=found.word)])
