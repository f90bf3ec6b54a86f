"""The words in a MIDI file, as they are read.

Lyric events end a word with a space, a line with CR and a stanza with LF. Karaoke files use text
events, and start a word with a space, a line with / and a stanza with a backslash. Real files mix
the two, use hyphens, or mark nothing at all. A synthesizer exports each word whole, with + on
its further syllables. RP-026 adds tags that name the encoding, UTF-16 and escapes.
"""

import codecs
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from underlay.formats.decoding import decode
from underlay.formats.midi import smf
from underlay.formats.midi.karaoke import lead_of, title_card
from underlay.formats.midi.tracks import DRUM_CHANNEL, Track, name_in
from underlay.music import (
    Cue,
    Syllable,
    Voice,
    divide_word,
    find_word_ends,
    held_pieces,
    is_romanised,
    is_song_word,
)

_FEWEST_TEXT_SYLLABLES = 4
_SYLLABLE_BYTES = 16
_ENGLISH_SHARE = 0.7
CODE_SET = re.compile(rb"\s*\{@(\w+)\}")
_CODE_SETS = {b"LATIN": "cp1252", b"JP": "cp932"}
_BYTE_ORDERS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_HEADER = re.compile(rb"\s*(@|%|\{#|\$Lyrc)")
_CHORD = re.compile(rb"\s*[A-G][#b]?(m|M|maj|min|dim|aug|sus|add|[\d#b+()-])*(/[A-G][#b]?)?\s*")
_RUBY = re.compile(r"(?<=.)\[[^\[\]]*\]")
# Before a small letter, a backslash is more likely karaoke's mark for a new stanza.
_ESCAPE = re.compile(r"\\([rnt])(?![a-z])")
_TAGGED_ESCAPE = re.compile(r"\\([rnt])")
_ESCAPED = {"r": "\r", "n": "\n", "t": " "}
_SPACED_DASH = re.compile(r"(?<=\S) -$")
# Rock Band and its like mark unpitched, hidden and lenient syllables after the text.
_CHART_TRACK = re.compile(r"(?:PART )?(?:VOCALS|HARM\d)")
_CHART_MARKS = re.compile(r"[#^*%$]+$|^\$|^\[.*\]$")
NEXT = "+"
HOLD = re.compile(r"[-+*_~=–—ー]+")


@dataclass(frozen=True, slots=True)
class Stream:
    """The words in one track's events of one type."""

    track: Track
    meta: int
    events: tuple[smf.Event, ...]
    """Without headers, credits and a title card."""
    lead: float = 0.0
    """How long before its note each is shown, in quarter notes."""

    @property
    def declared(self) -> str | None:
        """The encoding that a tag or a byte-order mark names."""
        for event in self.track.meta[self.meta]:
            if tag := CODE_SET.match(event.data):
                return _CODE_SETS.get(tag[1].upper())
            if event.data[:2] in _BYTE_ORDERS:
                return _BYTE_ORDERS[event.data[:2]]
        return None

    def encoding(self, given: str | None = None) -> str:
        declared = self.declared
        if declared and declared in _BYTE_ORDERS.values():
            return declared
        texts = [text for event in self.events if not (text := _clean(event)).isascii()]
        # Words that were patched in are UTF-8, whatever the credits or the tag before them are.
        in_utf8 = sum("\ufffd" not in text.decode(errors="replace") for text in texts)
        if given is None and in_utf8 >= 0.9 * len(texts) and (texts or not declared):
            return "utf-8"
        if given is None and declared:
            return declared
        return decode(b"".join(map(_clean, self.events)), given)[1]

    def texts(self, encoding: str) -> list[str]:
        """Of each event, without its tag, and with its escapes resolved."""
        escape = _TAGGED_ESCAPE if self.declared and self.meta == smf.LYRIC else _ESCAPE
        texts = (_RUBY.sub("", text_in(event, encoding)) for event in self.events)
        resolved = [escape.sub(lambda match: _ESCAPED[match[1]], text) for text in texts]
        if _CHART_TRACK.fullmatch(self.track.name):
            return [
                _CHART_MARKS.sub("", text).replace("=", "-").replace("§", " ") for text in resolved
            ]
        return _without_idle_dashes(resolved)

    def hold_mark(self, encoding: str) -> str | None:
        """How this file marks a note that carries a syllable on, if it does."""
        texts = self.texts(encoding)
        if has_whole_words(texts):
            return "-"
        return next((text for text in texts if HOLD.fullmatch(text)), None)

    def cues(self, encoding: str) -> tuple[Cue, ...]:
        onsets = [round(x.tick / self.track.resolution + self.lead, 6) for x in self.events]
        texts = self.texts(encoding)
        return tuple(_parse(onsets, _divided(texts) if has_whole_words(texts) else texts))


def find_streams(tracks: Sequence[Track]) -> list[Stream]:
    """Lyric events first, then text events that look sung, each in the order of the tracks."""
    voices = [x for track in tracks for x in track.voices if x.channel != DRUM_CHANNEL]
    streams = [
        Stream(track, meta, _without_credits(track, meta, track.voices or voices))
        for track in tracks
        for meta in (smf.LYRIC, smf.TEXT)
    ]
    sung = (_against(stream, voices) for stream in streams if _is_sung(stream))
    return sorted(sung, key=lambda stream: stream.meta != smf.LYRIC)


def _against(stream: Stream, voices: Sequence[Voice]) -> Stream:
    worded = [at for at, event in enumerate(stream.events) if _clean(event).strip()]
    times = [stream.events[at].tick / stream.track.resolution for at in worded]
    lead = lead_of(times, voices)
    if card := title_card([time + lead for time in times], voices):
        return replace(stream, events=stream.events[worded[card] :], lead=lead)
    return replace(stream, lead=lead)


def _without_idle_dashes(texts: list[str]) -> list[str]:
    """Some editors end every event with a dash. A space before it then ends the word."""
    spaced = sum(bool(_SPACED_DASH.search(text)) for text in texts)
    is_tight = any(re.search(r"\w-$", text) for text in texts)
    if spaced and (is_tight or spaced > 0.6 * len(texts)):
        return [_SPACED_DASH.sub(" ", text) for text in texts]
    return texts


def karaoke_title(tracks: Iterable[Track]) -> str | None:
    for track in tracks:
        for event in track.meta[smf.TEXT]:
            if event.data.startswith(b"@T"):
                return name_in(event)[2:].strip() or None
    return None


def text_in(event: smf.Event, encoding: str) -> str:
    if encoding in _BYTE_ORDERS.values() and (
        len(event.data) > 1 and not CODE_SET.match(event.data)
    ):
        return event.data.decode(encoding, "replace").strip("\ufeff\0")
    return _clean(event).decode(
        "ascii" if encoding in _BYTE_ORDERS.values() else encoding, "replace"
    )


def encoded(text: str, encoding: str) -> bytes:
    return ("\ufeff" * (encoding in _BYTE_ORDERS.values()) + text).encode(encoding, "replace")


def has_whole_words(texts: Sequence[str]) -> bool:
    if NEXT not in texts or any(text != text.strip(" ") for text in texts):
        return False
    words = [text for text in texts if text.strip() and not HOLD.fullmatch(text)]
    return not is_romanised(words) and sum(map(str.isascii, words)) > len(words) / 2


def _divided(texts: Sequence[str]) -> list[str]:
    """Each + takes the next syllable of the word before it, while there is one."""
    divided = list(texts)
    starts = [at for at, text in enumerate(texts) if not HOLD.fullmatch(text)]
    for start, stop in pairwise([*starts, len(texts)]):
        takers = [start, *(at for at in range(start, stop) if texts[at] == NEXT)]
        before, word, after = split_marks(texts[start])
        for at, part in zip(takers, divide_word(word, len(takers)), strict=False):
            divided[at] = before * (at == start) + part.text + f" {after}" * part.word_end
    return divided


def _clean(event: smf.Event) -> bytes:
    return _untagged(event.data).replace(b"\0", b"")


def _untagged(data: bytes) -> bytes:
    return data[tag.end() :] if (tag := CODE_SET.match(data)) else data


def _without_credits(track: Track, meta: int, voices: Sequence[Voice]) -> tuple[smf.Event, ...]:
    """Among sentences, a sentence is a line. Among syllables, it is a credit.

    But one that follows a syllable, on a note of its own, is the end of a line that was too long.
    """
    events = [
        x
        for x in track.meta[meta]
        if (_untagged(x.data) or not x.data) and not _HEADER.match(_clean(x))
    ]
    long = {at for at, event in enumerate(events) if not _is_short(_clean(event))}
    ticks = [event.tick for at, event in enumerate(events) if at not in long and event.data.strip()]
    if not long or len(ticks) <= len(long):
        return tuple(events)
    struck = {round(note.onset * track.resolution) for voice in voices for note in voice.notes}
    free = {tick for tick in struck.difference(ticks) if tick > ticks[0]}
    return tuple(x for at, x in enumerate(events) if at not in long or x.tick in free)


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
        before, core, after = split_marks(text)
        if not text.strip(" "):
            holds.append(Cue(onset, None))
        elif core and HOLD.fullmatch(core):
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
    return sorted([*_with_melismas(cues), *holds], key=lambda cue: cue.onset)


def _with_melismas(cues: Sequence[Cue]) -> list[Cue]:
    """To light a word up as it is held, karaoke spreads its letters over the notes."""
    sung = list(cues)
    syllables = [cue.syllable or Syllable("") for cue in cues]
    ends = [at for at, syllable in enumerate(syllables, 1) if syllable.word_end]
    words = {start: [x.text for x in syllables[start:stop]] for start, stop in pairwise([0, *ends])}
    if sum(is_song_word("".join(word)) for word in words.values()) < _ENGLISH_SHARE * len(words):
        return sung  # In Latin, "di-es" has two syllables.
    for start, pieces in words.items():
        held = held_pieces(pieces)
        for at in sorted((start + index for index in held), reverse=True):
            before, piece = syllables[at - 1 : at + 1]
            syllables[at - 1] = replace(
                before, text=before.text + piece.text, word_end=piece.word_end
            )
            sung[at - 1 : at + 1] = (
                Cue(cues[at - 1].onset, syllables[at - 1]),
                Cue(cues[at].onset, None),
            )
    return sung


def split_marks(text: str) -> tuple[str, str, str]:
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
