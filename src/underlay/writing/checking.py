"""Holding a whole lyric to its tune and its brief. No model is needed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from underlay import languages
from underlay.brief import Brief
from underlay.errors import InputError
from underlay.languages.phrases import Phrase
from underlay.music.words.pairing import Pair, in_place, pair, song_of, sung_through, with_repeats
from underlay.song import Line, Problem, Song
from underlay.writing.bending import with_bends_named
from underlay.writing.rules import rhyme_scheme
from underlay.writing.rules.echo import echoes, lent_labels, unechoed
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.rules.hints import hints, runs_on
from underlay.writing.rules.judge import judge, missing, sings
from underlay.writing.rules.rhymes_heard import heard_labels, rhyme_rules


def check(lyric: Song, tune: Song | None, brief: Brief) -> Song:
    """The lyric on the tune, or on its own slots, with each line's `problems` and `rhyme`.

    Without a scheme, lines are held to the rhyme labels that they have. If none has one, they
    are labelled as they happen to rhyme.
    """
    lyric = with_repeats(lyric, tune) if tune else lyric
    tune = tune and sung_through(lyric, tune)
    pairs = in_place(lyric) if tune is None else pair(lyric, tune)
    lines = _with_true_repeats([paired.line for paired in pairs])
    written = languages.detect(" ".join(line.text or "" for line in lines))
    if brief.lang == "en" and written == "zh":
        raise InputError("brief.lyric_is_mandarin")
    labels = [line.rhyme for line in lines]
    if brief.rhyme is not None:
        labels = rhyme_scheme.lay_out(brief.rhyme, lines)
    elif not any(labels):
        labels = (brief.echo and lent_labels(lines)) or heard_labels(lines)
    rhymes = rhyme_rules(lines, labels)
    for at, paired in enumerate(pairs):
        problems = _problems(paired, brief, rhymes.get(at, RhymeRule()))
        if at + 1 < len(lines) and runs_on(paired.line, lines[at + 1]):
            problems = tuple(problem for problem in problems if problem.rule != "ending")
        lines[at] = replace(lines[at], rhyme=labels[at], problems=problems)
    for at, problem in _unsung(lines, brief):
        lines[at] = replace(lines[at], problems=(*lines[at].problems, problem))
    song = with_bends_named(song_of(lines, lyric, tune or lyric))
    song = with_echoes_heard(song) if brief.echo else song
    return replace(song, lang=brief.lang or written or song.lang)


def with_echoes_heard(song: Song) -> Song:
    """With a hint wherever a line that fits does not recall the tune's own words."""
    lines = list(song.lines)
    for at, echo in enumerate(echoes(song.lines, languages.of_line(song.lyric))):
        line = lines[at]
        fits = all(slot.text for slot in line.slots) and not any(
            p.rule == "syllables" for p in line.problems
        )
        if echo and fits:
            missed = unechoed(line, echo, lines[:at])
            lines[at] = replace(line, problems=(*line.problems, *missed))
    return replace(song, lines=tuple(lines))


def _problems(paired: Pair, brief: Brief, rhyme: RhymeRule) -> tuple[Problem, ...]:
    if not (text := paired.line.text):
        return ()
    given = (p for p in _phrases([brief.hook, *brief.keywords], text) if sings(text, p))
    rules = LineRules(paired.room, tuple(given), _phrases(brief.avoid, text), rhyme)
    broken = judge(text, rules, syllables=paired.room + paired.surplus)
    # Until the count is right, there is no telling which note a syllable falls on.
    return (*broken, *(() if paired.surplus else hints(paired.line)))


def _unsung(lines: Sequence[Line], brief: Brief) -> Iterator[tuple[int, Problem]]:
    """A hook or keyword that no line sings is held against the last line with words."""
    texts = {at: line.text for at, line in enumerate(lines) if line.text}
    for role, wanted in [("hook", brief.hook), *(("keyword", word) for word in brief.keywords)]:
        is_sung = any(sings(text, p) for text in texts.values() for p in _phrases([wanted], text))
        if lines and not is_sung and _phrases([wanted], wanted):
            yield max(texts, default=0), Problem.of(missing(wanted, role), hard=True)


def _phrases(texts: Iterable[str], line: str) -> tuple[Phrase, ...]:
    """As they would be sung in the line, whose language says how a number is read."""
    readings = (Phrase.of(text, languages.of_line(line + text)) for text in filter(None, texts))
    return tuple(filter(None, readings))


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
