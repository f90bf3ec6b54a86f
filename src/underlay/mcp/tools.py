"""The tools. Each docstring is what a model is told of its tool."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Field

import underlay
from underlay import languages
from underlay.errors import InputError
from underlay.mcp import views
from underlay.mcp.arguments import (
    Avoid,
    Bend,
    Echo,
    FirstLine,
    Hook,
    HookPlace,
    Keywords,
    Language,
    Lines,
    Reading,
    Rhyme,
    Text,
    Tune,
    read,
    with_lines,
)
from underlay.writing.bending import bent
from underlay.writing.rhyming_dictionary import Wanted, rhymes_for, words_for


def read_tune(
    tune: Tune, lang: Language = None, echo: Echo = False, reading: Reading | None = None
) -> str:
    """The lines of a tune: syllable counts, beats or pitches, repeats, and any words it has."""
    return views.tune_view(read(tune, reading), lang, echo=echo)


def check_lines(
    tune: Tune,
    lines: Lines,
    first_line: FirstLine = 1,
    rhyme: Rhyme = None,
    keywords: Keywords = (),
    hook: Hook = "",
    avoid: Avoid = (),
    echo: Echo = False,
    reading: Reading | None = None,
) -> str:
    """Hear your lines against the tune, in a moment.

    An error is a broken count, rhyme or brief, and must be mended: a count perhaps by the bend
    that it names, when you save. A hint is a stress or tone that a listener
    would notice: mend it if the line stays as good.
    """
    song = with_lines(read(tune, reading), lines, first_line)
    shown = range(first_line - 1, first_line - 1 + len(lines))
    if keywords or hook or rhyme:  # These are of the whole song.
        shown = range(len(song.lines))
    song = underlay.check(song, rhyme=rhyme, keywords=keywords, hook=hook, avoid=avoid, echo=echo)
    return views.lyric_view(replace(song, remarks=()), shown)


def find_words(
    rhymes_with: Text = "",
    syllables: Annotated[int | None, Field(ge=1)] = None,
    stress: Annotated[
        str,
        Field(
            pattern=r"^[0-5]*$",
            description="A digit for each syllable: 01 for to-NIGHT, or in Mandarin the tones.",
        ),
    ] = "",
    theme: Annotated[Text, Field(description="Words that go with this come first.")] = "",
    lang: Language = None,
) -> str:
    """Perfect, near and two-word rhymes for a word, or words of a given length and stress."""
    language = languages.get(lang or languages.of_line(rhymes_with or theme).code)
    wanted = Wanted(language, syllables, stress, theme)
    kinds = rhymes_for(rhymes_with, wanted).kinds if rhymes_with else {"words": words_for(wanted)}
    rows = [f"{kind}: {', '.join(words)}" for kind, words in kinds.items() if words]
    return "\n".join(rows) or "No word fits all of that. Ask for less."


def write_lyrics(
    tune: Tune,
    draft: Annotated[
        Lines | None,
        Field(
            description="Lines to polish, one for each line of the tune, with _ for an open "
            "syllable. Without it, all the words are new."
        ),
    ] = None,
    theme: Text = "",
    style: Text = "",
    lang: Language = None,
    rhyme: Rhyme = None,
    keywords: Keywords = (),
    hook: Hook = "",
    hook_at: HookPlace = "start",
    avoid: Avoid = (),
    echo: Echo = False,
    bend: Bend = False,
    seed: int | None = None,
    reading: Reading | None = None,
) -> str:
    """Have Underlay's own writer write the lyric, or polish a draft. Nothing is saved.

    Its words always fit, but it is small and slow, and English downloads 1.2 GB the first time.
    You will mostly write better yourself, with check_lines.
    """
    song = read(tune, reading)
    song = (partial(underlay.polish, bend=bend) if draft else underlay.write)(
        with_lines(song, draft) if draft else song,
        theme=theme,
        style=style,
        lang=lang,
        rhyme=rhyme,
        keywords=keywords,
        hook=hook,
        hook_at=hook_at,
        echo=echo,
        avoid=avoid,
        seed=seed,
    )
    return views.lyric_view(song, range(len(song.lines)))


def save_lyrics(
    tune: Tune,
    lines: Lines,
    output: Annotated[
        str, Field(description="An absolute path. Its suffix names the format: best the tune's.")
    ],
    first_line: FirstLine = 1,
    title: Text = "",
    author: Text = "",
    overwrite: Annotated[
        bool, Field(description="Replace a file that exists. Only if the user has said to.")
    ] = False,
    bend: Bend = False,
    reading: Reading | None = None,
) -> str:
    """Put the lines under their notes, in a copy of the user's file. Every count must be right."""
    path = Path(os.path.expanduser(output))  # noqa: PTH111 - unlike Path's, this never raises
    if os.path.lexists(path) and not overwrite:
        raise InputError("mcp.exists", path=str(path))
    song = with_lines(read(tune, reading), lines, first_line)
    song = underlay.check(bent(song) if bend else song)
    for number, line in enumerate(song.lines, 1):
        for problem in line.problems:
            if problem.rule == "syllables":
                raise InputError("mcp.misfit", line=number, problem=problem.message)
    replace(song, title=title or song.title, author=author or song.author).save(path)
    bends = [said for said in song.remarks if getattr(said, "code", None) == "remark.bent"]
    still_open = sum(not line.text for line in song.lines)
    saved = f"Saved {path.absolute()}." + f" Lines without words: {still_open}." * bool(still_open)
    return "\n".join([saved, *bends])
