"""Having a plan recall the words that its tune came with."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from underlay import languages
from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.languages.english.word_list import as_inside_a_line
from underlay.languages.phrases import Phrase
from underlay.music.words.text import line_text
from underlay.plan import Layout, LinePlan, Placement, end_of
from underlay.song import Song
from underlay.writing.rules.echo import echoes
from underlay.writing.rules.hard import RhymeRule

_SPARE_RHYMES = 8


def echoing(lines: Sequence[LinePlan], song: Song, language: Language) -> tuple[LinePlan, ...]:
    """A rhyme takes the original's sound, unless a given word has set it or few words have it."""
    heard = echoes(song.lines, language)
    if not any(heard):
        raise BriefError("brief.nothing_to_echo")
    plans = [replace(line, echo=echo) for line, echo in zip(lines, heard, strict=True)]
    for label in {line.rhyme for line in plans if line.rhyme}:
        group = {at: line for at, line in enumerate(plans) if line.rhyme == label}
        sound = next((x.echo.sound for x in group.values() if x.echo), None)
        if sound and not any(line.ending for line in group.values()):
            room = min((x.room_to_rhyme for x in group.values() if x.repeats is None), default=0)
            enough = len(group) + _SPARE_RHYMES
            if len([*islice(RhymeRule((sound,)).answers(language, room), enough)]) == enough:
                for at, line in group.items():
                    plans[at] = replace(line, sound=sound)
    return tuple(plans)


def echo_frame(line: LinePlan, written: Sequence[str], language: Language) -> Layout:
    """The original's opening, and the new words that stand where it repeats its own.

    The last of `written` is an attempt at this very line.
    """
    if not line.echo or line.phrases or line.frames:
        return ()
    texts = {0: line.echo.opening} if line.echo.opening else {}
    for repeat in line.echo.repeats:
        slots = languages.syllables_of(written[repeat.line], language)
        start, stop = repeat.source.start, repeat.source.stop
        if stop <= len(slots) and slots[stop - 1].word_end and slots[start - 1].word_end:
            text = (line_text(slots[start:stop]) or "").strip(" ,.;!?，。")
            texts[repeat.start] = as_inside_a_line(text) if repeat.start else text
            if repeat.line == len(written) - 1:
                texts[start] = text
    frame: list[Placement] = []
    for start, text in sorted(texts.items()):
        phrase = Phrase.of(text, language)
        if phrase and start >= end_of(tuple(frame)) and start + phrase.syllables < line.syllables:
            frame.append(Placement(phrase, (start,)))
    return tuple(frame)
