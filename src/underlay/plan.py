"""The Plan: all that is decided about a song before a word of it is written."""

from dataclasses import dataclass, field, replace
from typing import Self

from underlay import languages
from underlay.brief import Brief
from underlay.languages.base import Language
from underlay.languages.phrases import Ending, Phrase
from underlay.song import Idea, Song


@dataclass(frozen=True, slots=True)
class Placement:
    """A given phrase, and the slots at which it may start."""

    phrase: Phrase
    starts: tuple[int, ...]


Layout = tuple[Placement, ...]
"""Given phrases in their order. With one start for each, it is called a frame."""


def end_of(frame: Layout) -> int:
    """The slot after the frame's last word."""
    return frame[-1].starts[0] + frame[-1].phrase.syllables if frame else 0


def ending_of(frame: Layout, syllables: int) -> Ending | None:
    """None if the last word is left to the writer."""
    return frame[-1].phrase.ending if end_of(frame) == syllables else None


@dataclass(frozen=True, slots=True)
class Repeat:
    """A phrase that a tune's own words sing again."""

    line: int
    first: int
    """The line and the slot at which it was sung before."""
    start: int
    length: int
    text: str

    @property
    def source(self) -> slice:
        return slice(self.first, self.first + self.length)

    @property
    def place(self) -> slice:
        return slice(self.start, self.start + self.length)


@dataclass(frozen=True, slots=True)
class Echo:
    """What a line may recall of the words that its tune came with."""

    text: str
    sound: Ending | None
    opening: str
    """The small words that give it its shape, such as "How I"."""
    repeats: tuple[Repeat, ...]
    inner_rhyme: tuple[str, str, int, int] | None
    """Two words, and the last slot of each."""


@dataclass(frozen=True, slots=True)
class LinePlan:
    syllables: int
    rhyme: str | None
    phrases: tuple[Phrase, ...] = ()
    """What the line must sing, in order."""
    frames: tuple[Layout, ...] = ()
    """In a drafted line, the ways in which its words can stand. They all end alike."""
    repeats: int | None = None
    say: str | None = None
    """What the line must mean. Any frames are then only the ways to say it in these very words."""
    idea: Idea = field(default_factory=Idea)
    suggested: tuple[str, ...] = ()
    """Words that would keep the line on the song's subject. None has to be sung."""
    echo: Echo | None = None
    sound: Ending | None = None
    """What the line's rhyme must answer, where no given word says."""

    @property
    def room(self) -> int:
        """The syllables that are left for the writer."""
        if self.repeats is not None:
            return 0
        options = [tuple(placement.phrase for placement in frame) for frame in self.frames]
        given = (sum(phrase.syllables for phrase in sung) for sung in options or [self.phrases])
        return self.syllables - min(given)

    @property
    def is_settled(self) -> bool:
        """Whether there is nothing for a model to choose."""
        return self.room == 0 and len(self.frames) <= 1 and self.say is None

    @property
    def ending(self) -> Ending | None:
        """How the line ends, if the given words leave no choice."""
        if self.frames:
            return ending_of(self.frames[0], self.syllables)
        return self.phrases[-1].ending if self.phrases and self.room == 0 else None

    @property
    def room_to_rhyme(self) -> int:
        """The most syllables that a last word of the writer's may have."""
        return self.syllables - min(map(end_of, self.frames)) if self.frames else self.room

    def keeps(self, text: str) -> bool:
        """Whether the line is a drafted one that stays just as it is."""
        return bool(self.frames) and self.is_settled and self.phrases[0].text == text

    def framed(self, frames: tuple[Layout, ...]) -> Self:
        if not frames:
            return self
        first, *others = ([placement.phrase for placement in frame] for frame in frames)
        always = tuple(phrase for phrase in first if all(phrase in sung for sung in others))
        return replace(self, phrases=always, frames=frames)


@dataclass(frozen=True, slots=True)
class Subject:
    """What a song is about."""

    theme: str = ""
    """Less the words that only ask for a song."""
    words: tuple[str, ...] = ()
    """What the song should say outright, the most telling first."""


@dataclass(frozen=True, slots=True)
class Plan:
    song: Song
    """The tune, with any words that it came with."""
    brief: Brief
    """With its language and script settled."""
    lines: tuple[LinePlan, ...]
    avoid: tuple[Phrase, ...] = ()
    subject: Subject = field(default_factory=Subject)
    remarks: tuple[str, ...] = ()
    """What the songwriter should know of how it was planned."""

    @property
    def language(self) -> Language:
        return languages.of_brief(self.brief, self.song)
