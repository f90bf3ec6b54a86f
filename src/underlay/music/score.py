"""The Score: what a file says about its notes and words, before anything is guessed.

Times are in quarter notes from the start of the file.
"""

from dataclasses import dataclass
from functools import reduce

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
    tempo: float | None = None
    encoding: str | None = None
    remarks: tuple[Message, ...] = ()

    @property
    def notes(self) -> list[ScoreNote]:
        """Those of every voice."""
        return [note for voice in self.voices for note in voice.notes]
