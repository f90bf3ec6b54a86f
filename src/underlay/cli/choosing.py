"""`--interactive`: the songwriter settles the lines that the model is unsure of."""

from dataclasses import replace

from rich.console import Console
from rich.text import Text

from underlay import languages
from underlay.brief import Brief
from underlay.cli.display import Terminal
from underlay.errors import InputError
from underlay.song import Line, Song
from underlay.writing.checking import check
from underlay.writing.rules.hints import hints


def choose_lines(song: Song, brief: Brief) -> Song:
    """When the input ends or is interrupted, the lines that are left stay as they are."""
    console = Terminal(stderr=True)
    for index in range(len(song.lines)):
        if song.lines[index].status == "unsure" and song.lines[index].repeats is None:
            _show(console, song, index)
            try:
                song = _ask(console, song, index, brief)
            except (EOFError, KeyboardInterrupt):
                console.print()
                break
    return song


def _show(console: Console, song: Song, index: int) -> None:
    line = song.lines[index]
    console.print(f"\nLine {index + 1} is unsure. It has {len(line.slots)} syllables.")
    for before in song.lines[max(0, index - 1) : index]:
        console.print(Text(f"     {before.text}", style="dim"))
    for number, text in enumerate((line.text, *line.alternatives), 1):
        console.print(Text(f"  {number}  {text}", style="bold"))
    for after in song.lines[index + 1 : index + 2]:
        console.print(Text(f"     {after.text}", style="dim"))


def _ask(console: Console, song: Song, index: int, brief: Brief) -> Song:
    line = song.lines[index]
    offered = dict(enumerate((line.text or "", *line.alternatives), 1))
    while True:
        answer = " ".join(console.input("A number, or your own line (Enter keeps 1): ").split())
        try:
            if answer.isdecimal() and int(answer) not in offered:
                raise InputError("cli.no_such_offer", answer=answer, most=len(offered))
            text = offered[int(answer or 1)] if answer.isdecimal() or not answer else answer
            return _with_line(song, index, text, brief)
        except InputError as error:
            console.print(Text(str(error), style="red"))


def _with_line(song: Song, index: int, text: str, brief: Brief) -> Song:
    """A line of the songwriter's own need only fit its notes. Other rules are pointed out."""
    language, old = languages.get(song.lang or "en"), song.lines[index]
    others = tuple(other for other in (old.text, *old.alternatives) if other and other != text)

    def sung(line: Line) -> Line:
        line = languages.set_words(line, text, language)
        return replace(line, confidence=1.0, status="accepted", problems=hints(line))

    lines = [sung(line) if line.repeats == index else line for line in song.lines]
    lines[index] = replace(sung(old), alternatives=others)
    checked = check(replace(song, lines=tuple(lines)), None, replace(brief, rhyme=None)).lines[
        index
    ]
    lines[index] = replace(lines[index], problems=checked.problems)
    return replace(song, lines=tuple(lines))
