"""The words in a MIDI file, read and written.

Lyric events end a word with a space, a line with CR and a stanza with LF. Karaoke files use text
events, and start a word with a space, a line with / and a stanza with a backslash. Real files mix
the two, use hyphens, or mark nothing at all.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from underlay.formats.decoding import decode
from underlay.formats.midi import smf
from underlay.formats.midi.tracks import Track, name_in
from underlay.music import Cue, ScoreNote, Syllable, find_word_ends, is_unspaced

_FEWEST_TEXT_SYLLABLES = 4
_SYLLABLE_BYTES = 16
_HEADER = re.compile(rb"\s*(@|%|\{[#@]|\$Lyrc)")
_CHORD = re.compile(rb"\s*[A-G][#b]?(m|M|maj|min|dim|aug|sus|add|[\d#b+()-])*(/[A-G][#b]?)?\s*")
_RUBY = re.compile(r"(?<=.)\[[^\[\]]*\]")
_ESCAPE = re.compile(r"\\([rn])$")
_HOLD = re.compile(r"[-+*_~=–—ー]+")
# A player would take these for line marks or headers, and MIDI has no way to escape them.
_LOOK_ALIKES = str.maketrans("/\\<>^@%{[]", "∕∖‹›ˆ﹫﹪﹛()")


@dataclass(frozen=True, slots=True)
class Stream:
    """The words in one track's events of one type."""

    track: Track
    meta: int
    events: tuple[smf.Event, ...]
    """Without headers and credits."""

    def encoding(self, given: str | None = None) -> str:
        texts = [text for event in self.events if not (text := _clean(event)).isascii()]
        # Words that were patched in are UTF-8, whatever the credits before them are.
        in_utf8 = sum("\ufffd" not in text.decode(errors="replace") for text in texts)
        if given is None and in_utf8 >= 0.9 * len(texts):
            return "utf-8"
        return decode(b"".join(map(_clean, self.events)), given)[1]

    @property
    def hold_mark(self) -> bytes | None:
        """How this file marks a note that carries a syllable on, if it does."""
        marks = (event.data for event in self.events if event.data.strip())
        return next((mark for mark in marks if _HOLD.fullmatch(mark.decode("latin-1"))), None)

    def cues(self, resolution: float, encoding: str) -> tuple[Cue, ...]:
        texts = [_plain(_clean(event).decode(encoding, "replace")) for event in self.events]
        onsets = [round(event.tick / resolution, 6) for event in self.events]
        return tuple(_parse(onsets, texts))


def find_streams(tracks: Iterable[Track]) -> list[Stream]:
    """Lyric events first, then text events that look sung, each in the order of the tracks."""
    streams = [
        Stream(track, meta, _without_credits(track.meta[meta]))
        for track in tracks
        for meta in (smf.LYRIC, smf.TEXT)
    ]
    return sorted(filter(_is_sung, streams), key=lambda stream: stream.meta != smf.LYRIC)


def karaoke_title(tracks: Iterable[Track]) -> str | None:
    for track in tracks:
        for event in track.meta[smf.TEXT]:
            if event.data.startswith(b"@T"):
                return name_in(event)[2:].strip() or None
    return None


def _clean(event: smf.Event) -> bytes:
    return event.data.replace(b"\0", b"")


def _plain(text: str) -> str:
    """Without the reading aids in brackets, or the escapes, that RP-026 adds for Asian players."""
    return _ESCAPE.sub(lambda escape: {"r": "\r", "n": "\n"}[escape[1]], _RUBY.sub("", text))


def _without_credits(events: Sequence[smf.Event]) -> tuple[smf.Event, ...]:
    """Among syllables, a whole sentence is a credit. Among sentences, it is a line."""
    events = [event for event in events if not _HEADER.match(event.data)]
    short = [event for event in events if _is_short(event.data)]
    worded = sum(bool(event.data.strip()) for event in short)
    return tuple(short if worded > len(events) - len(short) else events)


def _is_short(text: bytes) -> bool:
    return len(text) <= _SYLLABLE_BYTES and len(text.split()) < 3


def _is_sung(stream: Stream) -> bool:
    worded = [event for event in stream.events if _clean(event).strip()]
    if stream.meta == smf.LYRIC and len(worded) < _FEWEST_TEXT_SYLLABLES:
        return bool(worded)
    chords = sum(bool(_CHORD.fullmatch(event.data[:_SYLLABLE_BYTES])) for event in worded)
    moments = len({event.tick for event in worded})
    return moments >= _FEWEST_TEXT_SYLLABLES and chords < 0.8 * len(worded)


def _parse(onsets: Sequence[float], texts: Sequence[str]) -> list[Cue]:
    """Each syllable, with its place in word and line worked out from the marks between them."""
    holds: list[Cue] = []
    sung: list[tuple[float, str]] = []
    gaps = [""]  # The marks before each syllable, and after the last.
    for onset, text in zip(onsets, texts, strict=True):
        before, core, after = _split_marks(text)
        if not text.strip(" "):
            holds.append(Cue(onset, None))
        elif core and _HOLD.fullmatch(core):
            holds.append(Cue(onset, None))
            gaps[-1] += before + after
        elif any(character.isalnum() for character in core):
            gaps[-1] += before + "-" * core.startswith("-")
            sung.append((onset, " ".join(core.strip("-_").split())))
            gaps.append("-" * core.endswith("-") + after)
        else:
            if sung and not gaps[-1].strip():  # Punctuation, in an event of its own.
                sung[-1] = (sung[-1][0], sung[-1][1] + core)
            gaps[-1] += before + after
    word_ends = _word_ends([text for _, text in sung], gaps[1:])
    cues = [
        Cue(onset, replace(_marked(text, gap), word_end=word_end))
        for (onset, text), gap, word_end in zip(sung, gaps, word_ends, strict=False)
    ]
    return sorted(cues + holds, key=lambda cue: cue.onset)


def _split_marks(text: str) -> tuple[str, str, str]:
    rest = text.lstrip(" \t\r\n/\\<>^\u3000")
    core = rest.rstrip(" \t\r\n/\\^\u3000")
    return text[: len(text) - len(rest)], core, rest[len(core) :]


def _marked(text: str, gap: str) -> Syllable:
    starts_line = any(mark in gap for mark in "\r\n/\\<")
    return Syllable(text, starts_line=starts_line, starts_stanza=any(m in gap for m in "\n\\<"))


def _word_ends(texts: Sequence[str], gaps: Sequence[str]) -> list[bool]:
    if any(" " in gap for gap in gaps):
        return [bool(gap.strip("-")) and "-" not in gap for gap in gaps[:-1]] + [True]
    if any("-" in gap for gap in gaps):
        return ["-" not in gap for gap in gaps]
    return [end or bool(gap) for end, gap in zip(find_word_ends(texts), gaps, strict=True)]


def lyric_events(
    notes: Sequence[ScoreNote], resolution: float, hold_mark: bytes | None = None
) -> Iterator[smf.Event]:
    last_tick = None
    for note in notes:
        tick, syllable = round(note.onset * resolution), note.syllable
        if syllable:
            if syllable.starts_line and last_tick is not None:
                # A tick early, so that no importer takes the mark for the note's word.
                for mark in (b"\r", b"\n")[: 1 + syllable.starts_stanza]:
                    yield smf.Event.of_meta(max(tick - 1, last_tick), smf.LYRIC, mark)
            space = b" " * (syllable.word_end and not is_unspaced(syllable.text))
            yield smf.Event.of_meta(tick, smf.LYRIC, _encode(syllable) + space)
            last_tick = tick
        elif note.held and hold_mark:
            yield smf.Event.of_meta(tick, smf.LYRIC, hold_mark)


def karaoke_events(notes: Sequence[ScoreNote], resolution: float) -> Iterator[smf.Event]:
    mark = b""
    for note in notes:
        if syllable := note.syllable:
            if syllable.starts_line:
                mark = b"\\" if syllable.starts_stanza else b"/"
            text = mark + _encode(syllable)
            yield smf.Event.of_meta(round(note.onset * resolution), smf.TEXT, text)
            mark = b" " * (syllable.word_end and not is_unspaced(syllable.text))


def karaoke_header(title: str | None) -> list[smf.Event]:
    headers = ["@KMIDI KARAOKE FILE", *([f"@T{title}"] if title else [])]
    return [smf.Event.of_meta(0, smf.TEXT, text.encode(errors="replace")) for text in headers]


def _encode(syllable: Syllable) -> bytes:
    return " ".join(syllable.text.translate(_LOOK_ALIKES).split()).encode(errors="replace")
