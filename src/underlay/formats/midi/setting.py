"""Syllables as MIDI events: a whole verse in our own manner, or one line in the file's."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Self

from underlay.formats.midi import smf
from underlay.formats.midi.lyrics import HOLD, NEXT, Stream, encoded, has_whole_words, split_marks
from underlay.music import Heading, ScoreNote, Syllable, is_unspaced, verse_number

# A player would take these for line marks or headers, and MIDI has no way to escape them.
_LOOK_ALIKES = str.maketrans("/\\<>^@%{[]", "∕∖‹›ˆ﹫﹪﹛()")
_REACH = 0.3  # Quarter notes: how far a syllable may lie from its note.


def lyric_events(
    notes: Sequence[ScoreNote],
    resolution: float,
    hold_mark: str | None = None,
    encoding: str = "utf-8",
    opens_stanza: bool = False,
) -> Iterator[smf.Event]:
    def event(tick: int, text: str) -> smf.Event:
        return smf.Event.of_meta(tick, smf.LYRIC, encoded(text, encoding))

    last_tick = 0 if opens_stanza else None
    for note in notes:
        tick, syllable = round(note.onset * resolution), note.syllable
        if syllable:
            if syllable.starts_line and last_tick is not None:
                # A tick early, so that no importer takes the mark for the note's word.
                for mark in "\r\n"[: 1 + syllable.starts_stanza]:
                    yield event(max(tick - 1, last_tick), mark)
            yield event(tick, _spelled(syllable) + " " * _ends_word(syllable))
            last_tick = tick
        elif note.held and hold_mark:
            yield event(tick, hold_mark)


def karaoke_events(
    notes: Sequence[ScoreNote], resolution: float, encoding: str = "utf-8"
) -> Iterator[smf.Event]:
    mark = ""
    for note in notes:
        if syllable := note.syllable:
            if syllable.starts_line:
                mark = "\\" if syllable.starts_stanza else "/"
            text = encoded(mark + _spelled(syllable), encoding)
            yield smf.Event.of_meta(round(note.onset * resolution), smf.TEXT, text)
            mark = " " * _ends_word(syllable)


def karaoke_header(title: str | None) -> list[smf.Event]:
    headers = ["@KMIDI KARAOKE FILE", *([f"@T{title}"] if title else [])]
    return [smf.Event.of_meta(0, smf.TEXT, text.encode(errors="replace")) for text in headers]


def marker(heading: Heading, resolution: float) -> smf.Event:
    name = heading.section.capitalize().encode(errors="replace")
    return smf.Event.of_meta(round(heading.onset * resolution), smf.MARKER, name)


@dataclass(frozen=True, slots=True)
class Revision:
    """New texts, each after its tick, in place of a run of a stream's events."""

    events: range
    texts: list[tuple[int, str]]


def revisions(
    stream: Stream,
    encoding: str,
    lines: Sequence[Sequence[ScoreNote]],
    onsets: Sequence[float],
    resolution: float,
) -> Iterator[Revision]:
    """One for each line. `onsets` are those of all the notes of the tune."""
    texts = stream.texts(encoding)
    manner = _Manner.of(texts, stream.hold_mark(encoding))
    cores = [split_marks(text)[1] for text in texts]
    sung = {at: stream.events[at].tick / resolution for at, core in enumerate(cores) if core}
    lead = median([_nearest(onsets, time) - time for time in sung.values()] or [0.0])
    lead = lead if abs(lead) < _REACH else 0.0
    notes = {at: _nearest(onsets, time + lead) for at, time in sung.items()}
    near = [at for at in sung if abs(notes[at] - sung[at] - lead) <= _REACH]
    for line in lines:
        own = [at for at in near if line[0].onset <= notes[at] <= line[-1].onset]
        # Punctuation in an event of its own belongs to the word before it.
        while own and _is_punctuation(cores[own[0]]):
            del own[0]
        start = own[0] if own else sum(x.tick < line[0].onset * resolution for x in stream.events)
        stop = own[-1] + 1 if own else start
        while own and stop < len(cores) and _is_punctuation(cores[stop]):
            stop += 1
        before, first, _ = split_marks(texts[start]) if own else (manner.before, "", "")
        after = split_marks(texts[stop - 1])[2] if own else manner.after
        timed = manner.texts(line, before + verse_number(first), after)
        ticks = [(max(round((onset - lead) * resolution), 0), text) for onset, text in timed]
        yield Revision(range(start, stop), ticks)


@dataclass(frozen=True, slots=True)
class _Manner:
    """How a file marks its words. A line in another manner would upset the reading of the rest."""

    before: str
    after: str
    inside: str
    """After a syllable whose word goes on."""
    hold: str | None
    is_whole: bool

    @classmethod
    def of(cls, texts: Sequence[str], hold: str | None) -> Self:
        marked = [marks for text in texts if (marks := split_marks(text))[1]]
        leading, trailing = (sum(" " in marks[side] for marks in marked) for side in (0, 2))
        hyphens = sum(core.endswith("-") and not HOLD.fullmatch(core) for _, core, _ in marked)
        return cls(
            before=" " * (leading > trailing),
            after=" " * (0 < trailing >= leading),
            inside="-" * (hyphens > 0 and not leading + trailing),
            hold=hold,
            is_whole=has_whole_words(texts),
        )

    def texts(
        self, line: Sequence[ScoreNote], opening: str, closing: str
    ) -> list[tuple[float, str]]:
        texts: list[tuple[float, str]] = []
        before, word_start, last = opening, None, None
        for note in line:
            if syllable := note.syllable:
                after = self.after * _ends_word(syllable) if syllable.word_end else self.inside
                if self.is_whole and word_start is not None:
                    texts[word_start] = (
                        texts[word_start][0],
                        texts[word_start][1] + _spelled(syllable),
                    )
                    texts.append((note.onset, NEXT))
                else:
                    word_start = last = len(texts)
                    texts.append((note.onset, before + _spelled(syllable) + after))
                before = self.before * _ends_word(syllable)
                word_start = None if syllable.word_end else word_start
            elif note.held and self.hold:
                texts.append((note.onset, self.hold))
        if last is not None and closing.strip(" "):
            texts[last] = texts[last][0], texts[last][1].rstrip(" ") + closing
        return texts


def _is_punctuation(core: str) -> bool:
    return bool(core) and not HOLD.fullmatch(core) and not any(map(str.isalnum, core))


def _nearest(onsets: Sequence[float], time: float) -> float:
    after = bisect_left(onsets, time)
    return min(onsets[max(after - 1, 0) : after + 1], key=lambda onset: abs(onset - time))


def _ends_word(syllable: Syllable) -> bool:
    return syllable.word_end and not is_unspaced(syllable.text)


def _spelled(syllable: Syllable) -> str:
    return " ".join(syllable.text.translate(_LOOK_ALIKES).split())
