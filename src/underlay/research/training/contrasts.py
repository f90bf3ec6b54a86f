"""Examples for a re-examiner whose truth needs no reader: real lines against the writer's."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from underlay import languages
from underlay.brief import Brief
from underlay.languages.base import Language
from underlay.research.corpora.lyrics import Lyric
from underlay.revising.weak_words import frame_without, weakest
from underlay.song import Line, Slot, Song
from underlay.writing.compose import compose
from underlay.writing.line_writer import Choice
from underlay.writing.search.lexicon import Unit
from underlay.writing.search.model import Writer
from underlay.writing.search.printing import print_line
from underlay.writing.writers.masked import Proposal, Proposer

_LINES, _RIVALS = 6, 4


@dataclass(frozen=True, slots=True)
class Contrast:
    before: str
    real: str
    rivals: tuple[str, ...]


def contrasts(
    lyric: Lyric, language: Language, load_writer: Callable[[Language], Writer], seed: int
) -> list[Contrast]:
    """In turn, the writer writes a whole line of a real song, and recovers hidden words of one."""
    rng, found = Random(seed), []
    real = [_as_proposed(text, language) for text in lyric.lines[:_LINES]]

    def choose(proposer: Proposer) -> Choice:
        here = len(proposer.written)
        line = real[here]
        hidden = weakest(line, [rng.random() for _ in line.text])
        proposals = proposer.propose_within(frame_without(line, hidden) if here % 2 else ())
        if rivals := [rival.text for rival in proposals if rival.text != line.text][:_RIVALS]:
            found.append(Contrast("".join(proposer.written[-1:]), line.text, tuple(rivals)))
        return Choice(line.text)

    lines = (languages.syllables_of(line.text, language) for line in real)
    tune = Song(lines=tuple(Line(slots=(Slot(),) * len(slots)) for slots in lines))
    brief = Brief(theme=lyric.title, rhyme="free")
    compose(tune, brief, load_writer, seed=seed, lang=language.code, choose=choose)
    return found


def _as_proposed(text: str, language: Language) -> Proposal:
    words = text.replace(",", " ,").split() if language.space else text
    units = tuple(Unit.of_word(word, language) for word in words)
    return Proposal(print_line(units, language, traditional=False), units, 0.0)
