"""Holding a lyric to the rules that the search writes by. No model is needed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from underlay import languages
from underlay.errors import InputError
from underlay.languages.base import Language
from underlay.music.words.pairing import Pair, in_place, pair, song_of
from underlay.song import Lang, Line, Problem, Slot, Song
from underlay.writing.rules import rhyme_scheme, rhymes_heard
from underlay.writing.rules.habits import habits_of
from underlay.writing.rules.hard import Phrase, find_avoided, miscount
from underlay.writing.rules.prosody import Place, Sung, places, with_starts, words_of

_UNFINISHED = 2.5
"""The price of a last word above which it is worth a remark: it is 12 times rarer than chance."""


def check(
    lyric: Song,
    tune: Song | None = None,
    *,
    lang: Lang | None = None,
    rhyme: str | None = None,
    avoid: Sequence[str] = (),
) -> Song:
    """The lyric on the tune, or on its own slots, with each line's `problems` and `rhyme`.

    Without a scheme, lines are held to the rhyme labels that they have. If none has one, they
    are labelled as they happen to rhyme.
    """
    pairs = in_place(lyric) if tune is None else pair(lyric, tune)
    lines = _with_true_repeats([paired.line for paired in pairs])
    written = languages.detect(" ".join(line.text or "" for line in lines))
    if lang == "en" and written == "zh":
        raise InputError("The lyric is in Mandarin, not English; use --lang zh, or leave it out.")
    labels = [line.rhyme for line in lines]
    if rhyme is not None:
        labels = rhyme_scheme.lay_out(rhyme, lines)
    elif not any(labels):
        labels = rhymes_heard.heard_labels(lines)
    unrhymed = rhymes_heard.objections(lines, labels)
    for at, (paired, line) in enumerate(zip(pairs, lines, strict=True)):
        problems = tuple(_problems(paired, unrhymed.get(at), avoid))
        lines[at] = replace(line, rhyme=labels[at], problems=problems)
    song = song_of(lines, lyric, tune or lyric)
    return replace(song, lang=lang or written or song.lang)


def soft_problems(line: Line) -> tuple[Problem, ...]:
    """What a listener would notice in a line whose words fill its slots, in the order sung.

    Faults that songwriters allow themselves all the time steer the search, but are not reported.
    """
    language = languages.of_line(line.text or "")
    words, habits = words_of(line, language), habits_of(language.code)
    broken = (place for place in places(words, line.slots, language.code) if place.broken)
    found = [remark for place in broken for remark in _remarks(place, words, line.slots, language)]
    found += [("stock", at, f"{text!r} is a stock phrase") for at, text in habits.stock(words)]
    if habits.openness(words) >= _UNFINISHED:
        last = len(line.slots) - len(words[-1].accents)
        found.append(("ending", last, f"the line breaks off at {words[-1].text!r}"))
    found.sort(key=lambda problem: problem[1])
    return tuple(Problem(rule=rule, slot=at, hard=False, message=why) for rule, at, why in found)


def _problems(paired: Pair, unrhymed: str | None, avoid: Sequence[str]) -> Iterator[Problem]:
    line = paired.line
    if not line.text:
        return
    if paired.surplus:
        yield _hard("syllables", None, miscount(len(paired.given), paired.room))
    language = languages.of_line(line.text)
    unwanted = [phrase for text in avoid if (phrase := Phrase.of(text, language))]
    for stretch in line.text.split(languages.OPEN_SYLLABLE):
        if unwanted and (sung := Phrase.of(stretch, language)):
            yield from (_hard("avoid", None, why) for why in find_avoided(sung.pieces, unwanted))
    if unrhymed:
        yield _hard("rhyme", len(line.slots) - 1, unrhymed)
    # Until the count is right, there is no telling which note a syllable falls on.
    yield from () if paired.surplus else soft_problems(line)


def _hard(rule: str, slot: int | None, message: str) -> Problem:
    return Problem(rule=rule, slot=slot, hard=True, message=message)


def _with_true_repeats(lines: list[Line]) -> list[Line]:
    """A line that was a repeat may have been edited since."""

    def words(line: Line) -> tuple[str, ...] | None:
        phrase = Phrase.of(line.text or "", languages.of_line(line.text or ""))
        return phrase.pieces if phrase else None

    return [
        line
        if line.repeats is None or words(line) in (None, words(lines[line.repeats]))
        else replace(line, repeats=None)
        for line in lines
    ]


def _remarks(
    place: Place, words: Sequence[Sung], slots: Sequence[Slot], language: Language
) -> Iterator[tuple[str, int, str]]:
    start, word = _word_at(place.slot, words)
    if place.rule == "split":
        yield "split", place.slot, f"a rest splits {word.text!r}"
    elif place.rule == "article":
        yield "stress", place.slot, f"{word.text!r} falls on a strong beat"
    elif place.rule == "tone_leap":
        rises = (slots[place.slot].pitch or 0) > (slots[place.slot - 1].pitch or 0)
        tones = "-".join(map(str, word.accents))
        why = f"the tune leaps {'up' if rises else 'down'} against the tones of {word.text!r}"
        yield "tone", place.slot, f"{why} ({tones})"
    elif place.rule == "stress" and not _can_be_said_to_fit(word, slots[start:], language):
        own = slots[start : start + len(word.accents)]
        sung = ["".join(filter(str.isalpha, slot.text or "")).lower() for slot in own]
        sung[place.slot - start] = sung[place.slot - start].upper()
        yield "stress", place.slot, f"{word.text!r} is sung as {'-'.join(sung)}"


def _word_at(slot: int, words: Sequence[Sung]) -> tuple[int, Sung]:
    """The word that is sung at a slot, and the slot at which it starts."""
    return [(start, word) for start, word in with_starts(words) if start <= slot][-1]


def _can_be_said_to_fit(word: Sung, slots: Sequence[Slot], language: Language) -> bool:
    """Only the songwriter knows whether "record" is the noun or the verb."""
    ways = (Sung(word.text, said.accents) for said in language.pronounce(word.text))
    return any(
        Place("stress", 0, broken=False) in places([way], slots, language.code)
        for way in ways
        if len(way.accents) == len(word.accents)
    )
