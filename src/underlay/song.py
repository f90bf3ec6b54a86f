"""The Song: the one value that reading, writing and saving pass around.

Times are in quarter notes from the start, as sung: repeats are taken, and verse follows verse.
Indices count from 0. What is unknown is None.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import ClassVar, Literal, Self

from underlay.brief import Brief
from underlay.brief import Lang as Lang
from underlay.messages import Message

Status = Literal["accepted", "retried", "unsure"]


@dataclass(frozen=True, slots=True)
class Note:
    onset: float
    duration: float
    pitch: int | None = None
    written: float | None = None
    """Its onset in the file, where a repeat or a further verse sings it at another time."""
    turn: int = 0
    """How many times its verse has already sung this written note."""
    added: bool = False
    """Its file does not strike it: the tune was bent to the words."""

    @property
    def address(self) -> float:
        """Where the note stands in the file, with no repeat taken."""
        return self.onset if self.written is None else self.written


@dataclass(frozen=True, slots=True)
class Barline:
    """The start of a bar. Bars of the same metre follow it up to the next Barline."""

    onset: float
    meter: str
    missing: float = 0.0
    """How much is absent from the front of this bar: 2 for a one-beat pickup in 3/4."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Slot:
    """Room for one sung syllable: a note, or all the notes of a tie or a melisma."""

    text: str | None = None
    """The syllable as spelled under the note, with its punctuation but no hyphen or space."""
    word_end: bool = True
    """False where the word goes on in the next slot."""
    onset: float | None = None
    duration: float | None = None
    pitch: int | None = None
    bar: int | None = None
    beat: int | None = None
    """The felt beat during which the syllable starts."""
    strength: int | None = None
    """3 on the downbeat, 2 mid-bar, 1 on another beat, 0 off the beat."""
    seconds: float | None = None
    """When the syllable starts, where the source is a recording or is timed to one."""
    notes: tuple[Note, ...] = ()
    locked: bool = False
    """The word that this syllable belongs to stays when its line is written anew."""
    original: str | None = field(default=None, compare=False)
    """The syllable that the tune came with, and a hyphen if its word goes on."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Problem:
    """A rule that a line breaks."""

    rule: str
    slot: int | None
    hard: bool
    message: str
    code: str | None = None
    """With `arguments`, the message as a value, from which it can be worded otherwise."""
    arguments: dict[str, str | int | float] = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, message: Message, *, slot: int | None = None, hard: bool) -> Self:
        """The rule is the first part of the message's code."""
        return cls(
            rule=message.code.partition(".")[0],
            slot=slot,
            hard=hard,
            message=str(message),
            code=message.code,
            arguments=dict(message.arguments),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Idea:
    """What a line is to say, as it was planned before any line was written."""

    section: str | None = None
    """On the first line of a section, what the whole of it says."""
    image: str | None = None
    """A concrete image or event."""
    rhyme_word: str | None = None
    seal: int | None = None
    """A checksum of the rest as a planner left it, by which the songwriter's edits are known."""

    def sealed(self) -> Self:
        parts = (self.section, self.image, self.rhyme_word)
        return replace(self, seal=zlib.crc32(ascii(parts).encode()))

    @property
    def has_words(self) -> bool:
        return any((self.section, self.image, self.rhyme_word))

    @property
    def is_edited(self) -> bool:
        return self.has_words and self != self.sealed()


@dataclass(frozen=True, slots=True)
class Mark:
    """Something written inside a line that is not sung: a chord, a time, a tag or an ad-lib."""

    syllable: int | None
    """The one that it stands before, or None if it ends the line."""
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Written:
    """How a line stood in its lyric sheet, with all that is only written in it and around it."""

    row: str | None = None
    """As typed. None where a repeat mark or a bare heading stood for the line."""
    words: str = ""
    """What was sung of that row."""
    marks: tuple[Mark, ...] = ()
    above: tuple[str, ...] = ()
    """The rows since the line before: gaps, headings, chords, credits."""
    below: tuple[str, ...] = ()
    """The rows that belong to it, such as its translation, or after the last line all the rest."""
    section: str | None = None
    opens_stanza: bool = False
    again: tuple[int, ...] = ()
    """For each repeat that follows the line, how many lines it takes in: "x3" is (1, 1)."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """One sung phrase."""

    text: str | None = None
    section: str | None = None
    repeats: int | None = None
    """The index of the earlier line whose words this line sings again."""
    rhyme: str | None = None
    """Lines with the same label rhyme."""
    locked: bool = False
    confidence: float | None = None
    status: Status | None = None
    alternatives: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    stanza: int | None = None
    """The stanza that the line belongs to, where the source parts its lines into stanzas."""
    verse: int = 1
    """Which singing of the tune the line is in, from 1, as a hymn numbers its verses."""
    say: str | None = None
    """What the line is to mean, in any words and either language."""
    plan: Idea | None = None
    written: Written | None = field(default=None, compare=False)
    slots: tuple[Slot, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """The file that a song was read from, and which voice in it is sung."""

    name: str
    track: int | None = None
    channel: int | None = None
    part: str | None = None
    format: str | None = None
    encoding: str | None = None
    content: bytes | None = field(default=None, repr=False)
    """The file itself, so that words can be patched into it later."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Song:
    """Lines of slots, with or without words."""

    lang: Lang | None = None
    title: str | None = None
    author: str | None = None
    """Who wrote these words, if the songwriter has said. It is never taken from a score."""
    meter: str | None = None
    tempo: float | None = None
    """Quarter notes a minute, at the start."""
    barlines: tuple[Barline, ...] = ()
    source: Source | None = None
    brief: Brief | None = None
    """What the words were written to."""
    lines: tuple[Line, ...]
    remarks: tuple[str, ...] = ()
    """What was guessed or repaired on the way, for the user to see."""

    save: ClassVar[Callable[["Song", str | PathLike[str]], None]]
    """`song.save(path)` is `underlay.saving.save`, which the package supplies when it loads."""

    @property
    def pace(self) -> float:
        """The tempo, or an easy one to sing at where the song has none."""
        return self.tempo or 96

    @property
    def lyric(self) -> str:
        """The words of all the lines, run together."""
        return " ".join(line.text or "" for line in self.lines)
