"""What stays of a line when some of its words are to be written again."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

from underlay.languages.base import Language
from underlay.languages.phrases import Phrase
from underlay.plan import Layout, LinePlan, Placement

_HIDDEN_SHARE, _FEWEST_HIDDEN = 0.45, 3
_PART = re.compile(r"[A-Za-z0-9À-ɏ'’]+|\S")


class Part(NamedTuple):
    """A word, a character, a mark, or a whole phrase that the line was given."""

    span: slice
    syllables: int
    given: bool


class Parted:
    """A line of text, cut into the parts that can be hidden or kept."""

    def __init__(self, text: str, line: LinePlan, language: Language) -> None:
        self.text, self._language = text, language
        anywhere = tuple(Placement(p, tuple(range(line.syllables))) for p in line.phrases)
        cuts = [list(self._cut(layout)) for layout in line.frames or [anywhere]]
        self.parts = max(cuts, key=lambda parts: sum(p.syllables for p in parts if p.given))

    def weakest(self, doubts: Sequence[float]) -> set[int]:
        """The parts nearest to the most doubted one, given a doubt for each character.

        One word alone would come back the same, so its neighbours go too. Given words never do.
        """
        parts = self.parts
        own = [sum(doubts[part.span]) for part in parts]
        centre = max(range(len(parts)), key=own.__getitem__)
        free = (index for index, part in enumerate(parts) if not part.given)
        wanted = max(_FEWEST_HIDDEN, _HIDDEN_SHARE * sum(part.syllables for part in parts))
        hidden: set[int] = set()
        for index in sorted(free, key=lambda index: (abs(index - centre), -own[index])):
            if sum(parts[other].syllables for other in hidden) < wanted:
                hidden.add(index)
        return hidden

    def frame_without(self, hidden: Container[int]) -> Layout:
        """The other parts, each run of them as one phrase on the slots where it stands."""
        parts = self.parts
        starts = [*accumulate((part.syllables for part in parts), initial=0)]
        placements = []
        for is_hidden, run in groupby(range(len(parts)), hidden.__contains__):
            if is_hidden or not (sung := [index for index in run if parts[index].syllables]):
                continue
            text = self.text[parts[sung[0]].span.start : parts[sung[-1]].span.stop]
            if phrase := Phrase.of(text, self._language):
                phrase = replace(phrase, syllables=starts[sung[-1] + 1] - starts[sung[0]])
                placements.append(Placement(phrase, (starts[sung[0]],)))
        return tuple(placements)

    def _cut(self, layout: Layout) -> Iterator[Part]:
        due, filled, at = list(layout), 0, 0
        while word := _PART.search(self.text, at):
            rest = self.text[word.start() :]
            placed = next((p for p in due if filled in p.starts and _opens(rest, p.phrase)), None)
            if placed:
                due.remove(placed)
                at, syllables = word.start() + len(placed.phrase.text), placed.phrase.syllables
            else:
                at = word.end()
                syllables = sum(len(said.spelling) for said in self._language.parse(word[0]))
            filled += syllables
            yield Part(slice(word.start(), at), syllables, given=placed is not None)


def _opens(text: str, phrase: Phrase) -> bool:
    """Whether the text starts with the phrase's whole words."""
    own = _PART.findall(phrase.text.lower())
    return _PART.findall(text.lower())[: len(own)] == own
