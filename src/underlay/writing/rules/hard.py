"""The hard rules of one line, as values. The search steers by masks that are made from them."""

from collections.abc import Iterator
from dataclasses import dataclass

from underlay.languages.base import Language
from underlay.languages.endings import is_conventional, is_near, rhymes_across
from underlay.languages.phrases import Ending, Phrase, roots
from underlay.plan import Layout


@dataclass(frozen=True, slots=True)
class RhymeRule:
    partners: tuple[Ending, ...] = ()
    """The endings to rhyme with. With none, the line chooses the sound."""
    taken: frozenset[str] = frozenset()
    """Sounds that belong to other rhymes nearby."""

    def allows(self, ending: Ending) -> bool:
        return self.has_sound(ending) and not any(map(ending.repeats, self.partners))

    def has_sound(self, ending: Ending) -> bool:
        if self.partners:
            first = self.partners[0]
            return ending.near_rhyme == first.near_rhyme or rhymes_across(ending, first)
        return ending.near_rhyme not in self.taken

    def is_nearly_kept(self, ending: Ending) -> bool:
        """By a near or conventional rhyme: a songwriter may choose one, but no writer does."""
        if not self.partners or any(map(ending.repeats, self.partners)):
            return False
        return is_near(ending, self.partners[0]) or is_conventional(ending, self.partners[0])

    def answers(self, language: Language, room: int) -> Iterator[str]:
        """The dictionary's words of at most `room` syllables that keep the rule, a word a root.

        A rhyme across the languages is heard, but not sought.
        """
        seen: set[str] = set()
        for word in language.dictionary():
            usual = language.pronounce(word)[0]
            ending = Ending.said(word, usual)
            if self.partners and ending.near_rhyme != self.partners[0].near_rhyme:
                continue
            if len(usual.sounds) <= room and self.allows(ending) and seen.isdisjoint(roots(word)):
                seen |= roots(word)
                yield word


@dataclass(frozen=True, slots=True)
class LineRules:
    syllables: int
    phrases: tuple[Phrase, ...] = ()
    """What the line must sing."""
    avoid: tuple[Phrase, ...] = ()
    rhyme: RhymeRule = RhymeRule()
    frames: tuple[Layout, ...] = ()
    """The line must have the words of one of these, each on its own slots."""
    meaning: str | None = None
