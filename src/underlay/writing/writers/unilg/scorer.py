"""UniLG's Template-to-Lyric network under the search, for Mandarin."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import torch

from underlay import languages
from underlay.music.time.meter import Meter
from underlay.plan import Layout, Plan
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import Template, TemplateLine, blank_line, template_beat
from underlay.unilg.template_to_lyric import WINDOW, TemplateToLyric
from underlay.unilg.vocabulary import UNKNOWN
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.topics import Topics, load_topics
from underlay.writing.search.scorer import Breadth, Decoder, Tokens, Tuning
from underlay.writing.writers.unilg.decoder import UniLGDecoder
from underlay.writing.writers.unilg.steering import Steering
from underlay.writing.writers.unilg.wishes import rewards


class UniLGScorer:
    # The network is small, and loses its grammar as soon as it leaves the likeliest paths.
    tuning = Tuning(
        free=Breadth(32, 0.5), answering=Breadth(32, 0.5), reads_layout=True, firmness=1.2
    )

    def __init__(
        self, network: TemplateToLyric, labeller: LyricToBeat, topics: Topics | None = None
    ) -> None:
        self._network = network
        self._labeller = labeller
        self._topics = topics or load_topics("zh")
        self._language = languages.get("zh")

    def words(self) -> Sequence[str]:
        sayable = set(self._language.dictionary())
        characters = self._network.vocabulary.characters
        return [c for c in characters if c in sayable]

    def spell(self, texts: Sequence[str], *, opening: bool = False) -> list[Tokens]:
        known = self._network.vocabulary
        return [
            tuple(known.encode(t)) if len(t) == 1 and t in known else self._tokens(t) for t in texts
        ]

    def decoder(self, task: Assignment, layouts: Sequence[Layout]) -> Decoder:
        index = task.here
        window = _window([line.syllables for line in task.plan.lines], index)
        lines = [self._line(task, number) for number in window]
        here = index - window.start
        wished = rewards(task, self._topics)
        title, keywords = self._title(task.plan), self._keywords(task, wished)
        templates = [
            Template.build(
                [*lines[:here], self._pin(lines[here], layout), *lines[here + 1 :]], title, keywords
            )
            for layout in layouts
        ]
        template = Template.stack(templates)
        after = sum(len(line.beats) + 1 for line in lines[here:]) + 1
        return Steering(
            UniLGDecoder(self._network, template, start=template.lyric.shape[1] - after),
            self._network.vocabulary,
            self._topics.collocations,
            {word: reward for word, reward in wished.items() if self._can_spell(word)},
            task.rules.syllables,
        )

    def _tokens(self, text: str, syllables: int | None = None) -> Tokens:
        """A token for each syllable, even of words that are not Chinese."""
        tokens: list[int] = []
        for word in self._language.parse(text, syllables):
            known = self._network.vocabulary.encode(word.text)
            tokens += known if len(known) == len(word.spelling) else [UNKNOWN] * len(word.spelling)
        return tuple(tokens)

    def _line(self, task: Assignment, index: int) -> TemplateLine:
        line = blank_line(self._beats(task, index), task.plan.song.lines[index].section)
        if index < task.here:
            tokens = self._tokens(task.written[index], len(line.beats))
            return replace(line, lyric=tokens) if len(tokens) == len(line.beats) else line
        if index > task.here and (frames := task.plan.lines[index].frames):
            return self._pin(line, frames[0])
        if index == task.here and (partners := task.rules.rhyme.partners):
            return replace(line, rhyme=partners[0].near_rhyme)
        return line

    def _beats(self, task: Assignment, index: int) -> Sequence[int]:
        """The tune's own beats; or, where it has none, those that Lyric-to-Beat hears in it."""
        slots = task.plan.song.lines[index].slots
        meter = Meter.parse(task.plan.song.meter) if task.plan.song.meter else Meter()
        beats = [template_beat(slot.beat, meter) for slot in slots if slot.beat is not None]
        if len(beats) == len(slots):
            return beats
        text = "".join(self._language.normalise(slot.text or "_")[0] for slot in slots)
        return _heard_beats(self._labeller, text, index)

    def _pin(self, line: TemplateLine, layout: Layout) -> TemplateLine:
        masked = list(line.masked)
        for placement in layout:
            (start,), phrase = placement.starts, placement.phrase
            tokens = self._tokens(phrase.text, phrase.syllables)
            if len(tokens) == phrase.syllables:
                masked[start : start + phrase.syllables] = tokens
        return replace(line, masked=masked)

    def _title(self, plan: Plan) -> Tokens:
        """The theme (of a long one, its telling words), or the hook, or the first planned word."""
        theme, longest = plan.subject.theme, self._network.longest_title
        if len(theme) > longest:
            theme = " ".join(sorted(plan.subject.words[: longest // 3], key=theme.find))
        theme = theme and f"{plan.brief.style} {theme}"
        for text in chain([theme, plan.brief.hook], *(line.suggested for line in plan.lines)):
            if title := tuple(token for token in self._tokens(text) if token != UNKNOWN):
                return title[:longest]
        return ()

    def _keywords(self, task: Assignment, wished: Container[str]) -> list[Tokens]:
        """Only this line's word, since the network keeps singing whatever stands here."""
        planned = task.line.suggested
        return [self._tokens(word) for word in planned if word in wished and self._can_spell(word)]

    def _can_spell(self, word: str) -> bool:
        return UNKNOWN not in self._network.vocabulary.encode(word)


@lru_cache(maxsize=WINDOW)
def _heard_beats(labeller: LyricToBeat, text: str, seed: int) -> tuple[int, ...]:
    """Remembered, since a line stays in the window while many after it are written."""
    return tuple(labeller.label([text], torch.Generator().manual_seed(seed))[0])


def _window(lengths: Sequence[int], index: int) -> range:
    """The line to write, the one after it, and as many before it as the network has room for."""
    start, stop = index, min(index + 2, len(lengths))
    while start > 0 and sum(lengths[start - 1 : stop]) + stop - start + 1 <= WINDOW:
        start -= 1
    return range(start, stop)
