"""What is settled about a line before it is written."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from underlay.writing.plan.frames import alike_at_the_end, end_of, ending_of, with_phrase
from underlay.writing.plan.layouts import Layout
from underlay.writing.rules.hard import Ending, Phrase


@dataclass(frozen=True, slots=True)
class LinePlan:
    syllables: int
    rhyme: str | None
    phrases: tuple[Phrase, ...] = ()
    """What the line must sing, in order."""
    frames: tuple[Layout, ...] = ()
    """In a drafted line, the ways in which its words can stand. They all end alike."""
    repeats: int | None = None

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
        return self.room == 0 and len(self.frames) <= 1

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

    def adding(self, phrase: Phrase) -> Iterator[Self]:
        """The ways to have the line sing one more phrase."""
        if phrase.syllables > self.room:
            return
        if self.frames:
            frames = [
                new for old in self.frames for new in with_phrase(old, phrase, self.syllables)
            ]
            while alike := alike_at_the_end(frames, self.syllables):
                yield self.framed(alike)
                frames = [frame for frame in frames if frame not in alike]
            return
        yield replace(self, phrases=(*self.phrases, phrase))
        if self.phrases and phrase.syllables == self.room:
            yield replace(self, phrases=(phrase, *self.phrases))
