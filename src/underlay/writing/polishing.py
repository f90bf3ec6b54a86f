"""Polishing a draft: what stays of each line, and what the songwriter is told of the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from underlay import languages
from underlay.formats.text.sheet import words_of
from underlay.languages.base import Language
from underlay.messages import Message
from underlay.music.words.pairing import Pair, in_place, pair, song_of, sung_through, with_repeats
from underlay.music.words.text import line_text
from underlay.plan import Layout
from underlay.request import Request
from underlay.song import Line, Song
from underlay.writing.bending import bent
from underlay.writing.compose import compose
from underlay.writing.plan.frames import frames_of, locked_frames, whole
from underlay.writing.team import Team


def polish(
    draft: Song, tune: Song | None, request: Request, team: Team, *, bend: bool = False
) -> Song:
    draft = with_repeats(draft, tune) if tune else draft
    tune = tune and sung_through(draft, tune)
    pairs = in_place(draft) if tune is None else pair(draft, tune)
    lines = [replace(paired.line, text=_typed(paired)) for paired in pairs]
    song = song_of(lines, draft, tune or draft)
    if bend:
        song = bent(song)
        pairs, lines = list(map(_as_bent, pairs, song.lines, in_place(song))), list(song.lines)
    brief = replace(request.brief, lang=request.brief.lang or languages.detect(song.lyric))
    language = languages.of_brief(brief, song)
    frames: list[tuple[Layout, ...]] = [()] * len(pairs)
    for at, paired in enumerate(pairs):
        if not _follows(paired, pairs):
            frames[at] = _frames(paired, language)
            if lines[at].text and not frames[at]:
                lines[at] = _to_mend(paired)
    request = replace(request, brief=brief)
    song = compose(replace(song, lines=tuple(lines)), request, team, frames)
    lines = [replace(line, say=p.line.say) for line, p in zip(song.lines, pairs, strict=True)]
    return replace(song, lines=tuple(lines), remarks=(*song.remarks, *_remarks(pairs, song)))


def has_new_words(song: Song, draft: Song) -> bool:
    return not set(map(words_of, song.lines)) <= set(map(words_of, draft.lines))


def _as_bent(paired: Pair, line: Line, anew: Pair) -> Pair:
    """A line that was not bent may still have lent the end of its last note to a pickup."""
    return replace(paired, line=line) if len(line.slots) == len(paired.line.slots) else anew


def _to_mend(paired: Pair) -> Line:
    """A line of the wrong length is to say what it says now. Any blanks in it have given way."""
    words = line_text(slot for slot in paired.given if slot.text)
    text = _typed(paired) if all(slot.text for slot in paired.given) else words
    return replace(paired.line, text=text, say=text, repeats=None)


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
    locked = sum(slot.locked for slot in paired.given)
    must_stay |= locked > slots or (locked == sung and is_complete)
    if (is_complete and sung == slots) or must_stay or _is_foreign(text, language):
        return whole(text, slots, language)
    if is_complete or sung > slots:
        return locked_frames(paired.given, slots, language)
    return frames_of(paired.given, slots, language)


def _is_foreign(text: str, language: Language) -> bool:
    """The Mandarin writer can write around English words, but not the reverse."""
    return language.code == "en" and languages.of_line(text).code != "en"


def _remarks(pairs: Sequence[Pair], song: Song) -> Iterator[Message]:
    language = languages.get(song.lang or "en")
    for number, (paired, line) in enumerate(zip(pairs, song.lines, strict=True), 1):
        text = _typed(paired)
        if text is None or _follows(paired, pairs):
            continue
        if _is_foreign(text, language):
            yield Message("remark.foreign_line", line=number)
        elif paired.room == 0:
            yield Message("remark.no_notes", line=number)
        elif paired.surplus and line.text != text:
            counts = {"syllables": len(paired.given), "notes": paired.room}
            yield Message("remark.mended", line=number, text=text, **counts)
