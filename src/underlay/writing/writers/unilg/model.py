"""UniLG's Template-to-Lyric network as a writer of Mandarin."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import torch

from underlay import languages
from underlay.music.time.meter import Meter
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import Template, TemplateLine, blank_line, template_beat
from underlay.unilg.template_to_lyric import LONGEST_TITLE, WINDOW, TemplateToLyric
from underlay.unilg.vocabulary import UNKNOWN
from underlay.writing.plan.layouts import Layout
from underlay.writing.plan.subject import Subject, bare_theme, find_subject
from underlay.writing.plan.topics import Topics, load_topics
from underlay.writing.search.model import Decoder, Draft, Tokens
from underlay.writing.writers.unilg.decoder import UniLGDecoder
from underlay.writing.writers.unilg.steering import Steering
from underlay.writing.writers.unilg.wishes import rewards


class UniLGWriter:
    beam_width = 32
    reads_layout = True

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
        return [self._tokens(text) for text in texts]

    def decoder(self, draft: Draft, layouts: Sequence[Layout]) -> Decoder:
        index = len(draft.written)
        window = _window([line.syllables for line in draft.plan.lines], index)
        lines = [self._line(draft, number) for number in window]
        here = index - window.start
        subject = find_subject(draft.brief, draft.plan, self._topics)
        wished = rewards(draft, subject, self._topics)
        title, keywords = self._title(draft, subject), self._keywords(draft, wished)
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
            draft.rules.syllables,
        )

    def _tokens(self, text: str, syllables: int | None = None) -> Tokens:
        """A token for each syllable, even of words that are not Chinese."""
        tokens: list[int] = []
        for word in self._language.parse(text, syllables):
            known = self._network.vocabulary.encode(word.text)
            tokens += known if len(known) == len(word.spelling) else [UNKNOWN] * len(word.spelling)
        return tuple(tokens)

    def _line(self, draft: Draft, index: int) -> TemplateLine:
        line = blank_line(self._beats(draft, index), draft.song.lines[index].section)
        if index < len(draft.written):
            tokens = self._tokens(draft.written[index], len(line.beats))
            return replace(line, lyric=tokens) if len(tokens) == len(line.beats) else line
        if index > len(draft.written) and (frames := draft.plan.lines[index].frames):
            return self._pin(line, frames[0])
        if index == len(draft.written) and (partners := draft.rules.rhyme.partners):
            return replace(line, rhyme=partners[0].near_rhyme)
        return line

    def _beats(self, draft: Draft, index: int) -> Sequence[int]:
        """The tune's own beats; or, where it has none, those that Lyric-to-Beat hears in it."""
        slots = draft.song.lines[index].slots
        meter = Meter.parse(draft.song.meter) if draft.song.meter else Meter()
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

    def _title(self, draft: Draft, subject: Subject) -> Tokens:
        """The theme (of a long one, its telling words), or the hook, or the first planned word."""
        theme = bare_theme(self._topics.normalise(draft.brief.theme))
        if len(theme) > LONGEST_TITLE:
            theme = " ".join(sorted(subject.words[: LONGEST_TITLE // 3], key=theme.find))
        for text in chain([theme, draft.brief.hook], *draft.topics):
            if title := tuple(token for token in self._tokens(text) if token != UNKNOWN):
                return title[:LONGEST_TITLE]
        return ()

    def _keywords(self, draft: Draft, wished: Container[str]) -> list[Tokens]:
        """Only this line's word, since the network keeps singing whatever stands here."""
        planned = draft.topics[len(draft.written)] if draft.topics else ()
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
