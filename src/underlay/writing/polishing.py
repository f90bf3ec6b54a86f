"""Polishing a draft: what stays of each line, and what the songwriter is told of the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from underlay import languages
from underlay.formats.text.sheet import words_of
from underlay.languages.base import Language
from underlay.messages import Message
from underlay.music.words.pairing import Pair, in_place, pair, song_of, sung_through
from underlay.plan import Layout
from underlay.request import Request
from underlay.song import Song
from underlay.writing.compose import Team, compose
from underlay.writing.plan.frames import frames_of, whole


def polish(draft: Song, tune: Song | None, request: Request, team: Team) -> Song:
    tune = tune and sung_through(draft, tune)
    pairs = in_place(draft) if tune is None else pair(draft, tune)
    lines = [replace(paired.line, text=_typed(paired)) for paired in pairs]
    song = song_of(lines, draft, tune or draft)
    brief = replace(request.brief, lang=request.brief.lang or languages.detect(song.lyric))
    language = languages.of_brief(brief, song)
    frames = [() if _follows(paired, pairs) else _frames(paired, language) for paired in pairs]
    song = replace(song, remarks=(*song.remarks, *_remarks(pairs, language)))
    return compose(song, replace(request, brief=brief), team, frames)


def _typed(paired: Pair) -> str | None:
    """A line whose slots alone have words is given its text."""
    has_words = any(slot.text for slot in paired.given)
    return words_of(paired.line) if has_words else None


def _follows(paired: Pair, pairs: Sequence[Pair]) -> bool:
    """A return takes whatever its first singing comes to, unless it has words of its own."""
    first = paired.line.repeats
    return first is not None and not paired.line.locked and _typed(paired) == _typed(pairs[first])


def _frames(paired: Pair, language: Language) -> tuple[Layout, ...]:
    text, slots = _typed(paired), len(paired.line.slots)
    if text is None:
        return ()
    sung = sum(bool(slot.text) for slot in paired.given)
    is_complete = sung == len(paired.given)
    must_stay = paired.line.locked and (is_complete or sung > slots)
    if (is_complete and sung == slots) or must_stay or _is_foreign(text, language):
        return whole(text, slots, language)
    return frames_of(paired.given, slots, language)


def _is_foreign(text: str, language: Language) -> bool:
    """The Mandarin writer can write around English words, but not the reverse."""
    return language.code == "en" and languages.of_line(text).code != "en"


def _remarks(pairs: Sequence[Pair], language: Language) -> Iterator[Message]:
    for number, paired in enumerate(pairs, 1):
        text = _typed(paired)
        if text is None or _follows(paired, pairs):
            continue
        if _is_foreign(text, language):
            yield Message("remark.foreign_line", line=number)
        elif paired.room == 0:
            yield Message("remark.no_notes", line=number)
        elif paired.surplus and not paired.line.locked:
            counts = {"syllables": len(paired.given), "notes": paired.room}
            yield Message("remark.mended", line=number, text=text, **counts)
