"""UniLG's Template-to-Lyric network as a writer of Mandarin."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import torch
from torch import Tensor

from underlay import languages
from underlay.music.meter import Meter
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import Template, TemplateLine, blank_line, template_beat
from underlay.unilg.template_to_lyric import LONGEST_TITLE, WINDOW, TemplateToLyric
from underlay.unilg.transformer import Cache, Source
from underlay.unilg.vocabulary import SEPARATOR, UNKNOWN
from underlay.writing.lineage import Lineage, own_rows
from underlay.writing.writer import Draft, Layout, Scores, Tokens

_MOST_KEYWORDS = 4


class UniLGWriter:
    beam_width = 48
    reads_layout = True

    def __init__(self, network: TemplateToLyric, labeller: LyricToBeat) -> None:
        self._network = network
        self._labeller = labeller
        self._language = languages.get("zh")

    def words(self) -> Sequence[str]:
        sayable = set(self._language.dictionary())
        characters = self._network.vocabulary.characters
        return [c for c in characters if c in sayable]

    def spell(self, texts: Sequence[str], *, opening: bool = False) -> list[Tokens]:
        return [self._tokens(text) for text in texts]

    def decoder(self, draft: Draft, layouts: Sequence[Layout]) -> "_Decoder":
        index = len(draft.written)
        window = _window([line.syllables for line in draft.plan.lines], index)
        lines = [self._line(draft, number) for number in window]
        here = index - window.start
        title, keywords = self._preamble(draft)
        templates = [
            Template.build(
                [*lines[:here], self._pin(lines[here], layout), *lines[here + 1 :]], title, keywords
            )
            for layout in layouts
        ]
        template = Template.stack(templates)
        after = sum(len(line.beats) + 1 for line in lines[here:]) + 1
        return _Decoder(self._network, template, start=template.lyric.shape[1] - after)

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
            masked[start : start + phrase.syllables] = self._tokens(phrase.text)
        return replace(line, masked=masked)

    def _preamble(self, draft: Draft) -> tuple[Tokens, list[Tokens]]:
        """The theme is the title, and its longer words are keywords to lean towards."""
        theme = draft.brief.theme or draft.brief.hook
        title = tuple(token for token in self._tokens(theme) if token != UNKNOWN)
        words = dict.fromkeys(self._tokens(word.text) for word in self._language.parse(theme))
        keywords = [word for word in words if len(word) > 1 and UNKNOWN not in word]
        return title[:LONGEST_TITLE], keywords[:_MOST_KEYWORDS]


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


class _Decoder:
    def __init__(self, network: TemplateToLyric, template: Template, start: int) -> None:
        """`start` is the index of the line's first slot in each of the templates."""
        self._network = network
        self._template = template
        self._start = start
        self._cache = Cache()
        self._lineage = Lineage(len(template.lyric), start + 1)
        self._last = template.lyric[:, start - 1]
        self._own_source = own_rows(*template.lyric.shape)
        with torch.inference_mode():
            self._source = network.encode(template)

    @torch.inference_mode()
    def start(self) -> Scores:
        context = self._template.at(slice(None), slice(self._start + 1))
        states = self._network.read(context, self._source, self._cache)
        self._cache.concatenate_batch()
        return self._scores(states[:, -1])

    @torch.inference_mode()
    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> Scores:
        lineage = self._lineage
        lineage.branch(parents)
        last_but_one, self._last = self._last[list(parents)], torch.tensor(tokens)
        here = self._template.at(lineage.root, lineage.positions)
        states = self._network.transformer.decode(
            self._network.decoder_input(here, last_but_one, self._last)[None],
            Source(self._source.states, self._own_source[lineage.root]),
            self._cache,
            lineage.positions,
            lineage.visible,
        )
        return self._scores(states[0])

    def _scores(self, states: Tensor) -> Scores:
        scores = self._network.logits(states).log_softmax(-1)
        return Scores(scores.numpy(), scores[:, SEPARATOR].numpy())
