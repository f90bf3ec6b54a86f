"""The Score: what a file says about its notes and words, before anything is guessed.

Times are in quarter notes from the start of the file.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Literal, Self

from underlay.messages import Message
from underlay.song import Barline


@dataclass(frozen=True, slots=True)
class Syllable:
    text: str
    """With its punctuation, but no hyphen, surrounding space or line mark."""
    word_end: bool = True
    starts_line: bool = False
    starts_stanza: bool = False


@dataclass(frozen=True, slots=True)
class ScoreNote:
    onset: float
    duration: float
    pitch: int | None = None
    syllable: Syllable | None = None
    held: bool = False
    """The file says that the syllable before goes on: a tie, an extender or a melisma mark."""
    slurred: bool = False
    """A slur leads to this note. It may mean a melisma, or only a phrase."""
    seconds: float | None = None
    written: float | None = None
    turn: int = 0
    """These two are as in a Song's `Note`."""

    @property
    def end(self) -> float:
        return self.onset + self.duration


@dataclass(frozen=True, slots=True)
class Cue:
    """A syllable that has a time but no note yet. Without one, it marks a held note."""

    onset: float
    syllable: Syllable | None


@dataclass(frozen=True, slots=True)
class Heading:
    """A marker or rehearsal mark that names a section."""

    onset: float
    section: str


@dataclass(frozen=True, slots=True)
class Word:
    """What one row of a score's lyrics has under one note: a syllable, or with no text a hold."""

    text: str = ""
    word_end: bool = True
    word_start: bool = True
    extends: bool = False
    """An extender line follows it."""
    ends_line: bool = False
    ends_stanza: bool = False


@dataclass(frozen=True, slots=True)
class StaffNote:
    """A note as it is printed, once, with all the words that are stacked under it."""

    note: ScoreNote
    bar: int
    words: Mapping[int, Word]
    """By row, from 0."""
    voice: str = ""
    """Empty for the leading voice. Another is sung only in a bar where it has the words."""
    optional: bool = False
    """A small note, which is sung only by a row that has a syllable for it."""


@dataclass(slots=True)
class Signs:
    """What stands at a bar to direct the order of singing."""

    opens_repeat: bool = False
    times: int = 0
    """How often the passage that ends with this bar is sung. Without a repeat sign, 0."""
    ending: frozenset[int] = frozenset()
    """The passes that take this bar, if it is in a numbered ending."""
    segno: bool = False
    coda: bool = False
    to_coda: bool = False
    fine: bool = False
    jump: Literal["capo", "segno"] | None = None


@dataclass(frozen=True, slots=True)
class StaffBar:
    onset: float
    length: float
    meter: str
    signs: Signs


@dataclass(frozen=True, slots=True)
class Staff:
    """A voice as it is printed: no repeat taken, and no verse chosen."""

    notes: Sequence[StaffNote]
    """In order of onset."""
    bars: Sequence[StaffBar]


@dataclass(frozen=True, slots=True, kw_only=True)
class Voice:
    """A candidate for the sung line: a part, or one channel of a track."""

    notes: tuple[ScoreNote, ...]
    """In order of onset. They may overlap or form chords."""
    name: str = ""
    track: int | None = None
    channel: int | None = None
    part: str | None = None
    program: int | None = None
    """The General MIDI instrument, from 0."""
    loudness: float = 1.0
    """From 0 to 1."""
    staff: Staff | None = None
    """Where the file prints its music. The `notes` then serve only to choose among the voices."""

    @classmethod
    def of_staff(cls, staff: Staff, **fields: Any) -> Self:
        def worded(each: StaffNote) -> ScoreNote:
            text = next((word.text for word in each.words.values() if word.text), None)
            return replace(each.note, syllable=Syllable(text)) if text else each.note

        notes = (x for x in staff.notes if x.words or not (x.voice or x.optional))
        return cls(notes=tuple(map(worded, notes)), staff=staff, **fields)

    @property
    def label(self) -> str:
        """A Message, unless the voice has no address."""
        places = {"voice.track": self.track, "voice.channel": self.channel, "voice.part": self.part}
        parts = [Message(code, at=at) for code, at in places.items() if at is not None]
        if not parts:
            return self.name
        address = reduce(
            lambda wide, narrow: Message("voice.within", wide=wide, narrow=narrow), parts
        )
        return Message("voice.named", address=address, name=self.name) if self.name else address

    def __str__(self) -> str:
        return self.label


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    voices: tuple[Voice, ...]
    cues: tuple[Cue, ...] = ()
    """Words that the file does not tie to any voice, in order of onset."""
    verses: tuple[tuple[Cue, ...], ...] = ()
    """An entry for each such set of words in the file, empty unless it was asked for."""
    cue_track: int | None = None
    """The track that holds the cues."""
    headings: tuple[Heading, ...] = ()
    """In order of onset."""
    barlines: tuple[Barline, ...] = ()
    barred: bool = True
    """False where bar lines are only implied, as in MIDI, and so must be checked by the notes."""
    lined: bool = False
    """True where the file's line breaks are part of its timing, and outlast new words."""
    title: str | None = None
    author: str | None = None
    tempo: float | None = None
    encoding: str | None = None
    remarks: tuple[Message, ...] = ()

    @property
    def notes(self) -> list[ScoreNote]:
        """Those of every voice."""
        return [note for voice in self.voices for note in voice.notes]
