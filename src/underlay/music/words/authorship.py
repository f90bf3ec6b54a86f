"""Which verses of a patched file keep their old words, and which have new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from underlay.music.score import ScoreNote


@dataclass(frozen=True, slots=True)
class Authorship:
    """A verse that keeps over half its words is old."""

    old: frozenset[int]
    new: frozenset[int]
    had_words: bool

    @classmethod
    def of(
        cls, before: Mapping[int, Mapping[object, str]], after: Mapping[int, Mapping[object, str]]
    ) -> Self:
        """Each has, by verse, the text at each place. `after` has only the verses that are set."""
        new = {
            verse
            for verse, texts in after.items()
            if texts and 2 * len(texts.items() & before.get(verse, {}).items()) <= len(texts)
        }
        kept = {verse for verse, texts in {**before, **after}.items() if texts}
        return cls(frozenset(kept - new), frozenset(new), any(before.values()))

    @classmethod
    def of_notes(
        cls, before: Mapping[int, Sequence[ScoreNote]], after: Mapping[int, Sequence[ScoreNote]]
    ) -> Self:
        def texts(verses: Mapping[int, Sequence[ScoreNote]]) -> dict[int, dict[object, str]]:
            return {
                verse: {note.onset: note.syllable.text for note in notes if note.syllable}
                for verse, notes in verses.items()
            }

        return cls.of(texts(before), texts(after))
