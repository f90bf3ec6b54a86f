"""Examples for a re-examiner whose truth needs no reader: real lines against the writer's."""

from dataclasses import dataclass
from random import Random

from underlay import languages
from underlay.brief import Brief
from underlay.languages.base import Language
from underlay.request import Request
from underlay.research.corpora.lyrics import Lyric
from underlay.revising.weak_words import Parted
from underlay.song import Line, Slot, Song
from underlay.writing.choosing import Choice
from underlay.writing.compose import compose
from underlay.writing.plan.assignment import Assignment
from underlay.writing.search.units import capitalise
from underlay.writing.team import local_team
from underlay.writing.writers.writer import Writer

_LINES, _RIVALS = 6, 4


@dataclass(frozen=True, slots=True)
class Contrast:
    before: str
    real: str
    rivals: tuple[str, ...]


def contrasts(lyric: Lyric, language: Language, seed: int) -> list[Contrast]:
    """In turn, the writer writes a whole line of a real song, and recovers hidden words of one."""
    rng, found = Random(seed), []
    real = [capitalise(text) for text in lyric.lines[:_LINES]]

    def choose(writer: Writer, task: Assignment) -> Choice:
        line = Parted(real[task.here], task.line, language)
        hidden = line.weakest([rng.random() for _ in line.text])
        frame = line.frame_without(hidden) if task.here % 2 else ()
        proposals = writer.propose(task.keeping(frame))
        if rivals := [rival.text for rival in proposals if rival.text != line.text][:_RIVALS]:
            found.append(Contrast("".join(task.written[-1:]), line.text, tuple(rivals)))
        return Choice(line.text)

    lines = (languages.syllables_of(text, language) for text in real)
    tune = Song(lines=tuple(Line(slots=(Slot(),) * len(slots)) for slots in lines))
    request = Request(brief=Brief(theme=lyric.title, rhyme="free", lang=language.code), seed=seed)
    compose(tune, request, local_team(request, choose))
    return found
