"""A word for most lines to be about, so that a song keeps to its subject and moves on within it.

These are suggestions. A writer may pass over one that would spoil its line.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

import numpy as np

from underlay import languages
from underlay.languages.phrases import Phrase, contains
from underlay.messages import Message
from underlay.plan import LinePlan, Plan, Subject
from underlay.song import Idea, Song
from underlay.writing.plan.precedents import nearest_examples, worth_singing
from underlay.writing.plan.rhyme_words import rhyme_words
from underlay.writing.plan.subject import (
    Gist,
    bare_theme,
    find_gist,
    merit,
    nearest,
    popular_gist,
    sayable_words,
    without_people,
)
from underlay.writing.plan.topics import Topics, load_topics, split_words

_SCENE_LINES = 4
_WORDS_OF_A_STORY, _PRECEDENTS = 7, 8
_SPARE_SYLLABLES = 2
_POOL, _RHYMING = 120, 400
_WORDS_OF_AN_IMAGE = 2
# What counts for a word, beside its cosine with the subject.
_VIVID, _SAME_SCENE, _IN_EXAMPLES, _CHANCE = 0.15, 0.25, 0.1, 0.03
_ECHO, _SYNONYM = 0.15, 0.65


@dataclass(frozen=True, slots=True)
class TopicPlanner:
    """Plans from the table of which words go together in songs, with no network."""

    seed: int | None = None
    model: str | None = None
    """A trained folder, which may have a table of its own."""

    def fill(self, plan: Plan) -> Plan:
        topics, rng = load_topics(plan.language.code, self.model), np.random.default_rng(self.seed)
        gist = find_gist(plan, topics)
        planned = gist if gist.words or gist.vector.any() else popular_gist(topics, rng)
        theme = bare_theme(topics.normalise(plan.brief.theme))
        chooser = _Chooser(planned, topics, plan, rng)
        is_story = len(split_words(theme, topics.lang)) >= _WORDS_OF_A_STORY
        story = topics.normalise(without_people(plan.brief.theme, topics.lang))
        words = _of_story(plan, story, chooser) if is_story else _words_for_lines(plan, chooser)
        vector = gist.vector if gist.vector.any() else topics.subject(chain(*words))
        # To end on a word that is only near its subject would lead a story astray.
        near = [] if is_story else [topics.words[row] for row in nearest(vector, topics, _RHYMING)]
        rhymes = rhyme_words(plan, [word for word in near if (word,) not in words])
        if not any(line.idea.image for line in plan.lines):
            plan = _with_ideas(plan, words, rhymes)
        lines = (
            replace(line, suggested=_sayable(line, topics) if line.idea.image else own)
            for line, own in zip(plan.lines, words, strict=True)
        )
        subject = Subject(theme, gist.words)
        is_foreign = languages.detect(plan.brief.theme) not in (None, plan.brief.lang)
        remarks = (Message("remark.foreign_theme"),) if is_foreign else ()
        return replace(plan, lines=tuple(lines), subject=subject, remarks=plan.remarks + remarks)


def _with_ideas(plan: Plan, words: Sequence[Sequence[str]], rhymes: Mapping[int, str]) -> Plan:
    """All that a table can imagine of a line is a word, and of a section its lines' words."""
    lines = list(plan.lines)
    for scene in _scenes(plan.song):
        said = ", ".join(word for at in scene for word in words[at])
        for at in scene:
            idea = Idea(
                section=said if said and at == scene[0] else None,
                image=" ".join(words[at]) or None,
                rhyme_word=rhymes.get(at),
            )
            if not lines[at].idea.is_edited:
                lines[at] = replace(lines[at], idea=idea.sealed())
    return replace(plan, lines=tuple(lines))


def _sayable(line: LinePlan, topics: Topics) -> tuple[str, ...]:
    image = line.idea.image or ""
    is_one_word = image in topics.index
    return (image,) if is_one_word else tuple(sayable_words(image, topics)[:_WORDS_OF_AN_IMAGE])


def _words_for_lines(plan: Plan, chooser: "_Chooser") -> tuple[tuple[str, ...], ...]:
    """Lines that repeat others, have given words or are very short get none."""
    song = plan.song
    chosen: dict[int, tuple[str, ...]] = {}
    scenes = [[n for n in scene if _is_open(plan.lines[n])] for scene in _scenes(song)]
    for number in _prominent(song, scenes):
        if word := chooser.from_subject(plan.lines[number].room):
            chosen[number] = (word,)
    for scene in scenes:
        sung = [word for number in scene for word in chosen.get(number, ())]
        for number in scene:
            is_chorus = song.lines[number].section == "chorus"
            if number not in chosen:
                chosen[number] = chooser.related(plan.lines[number].room, sung, vivid=not is_chorus)
                sung += chosen[number][:1]
    return tuple(chosen.get(number, ()) for number in range(len(song.lines)))


def _of_story(plan: Plan, story: str, chooser: "_Chooser") -> tuple[tuple[str, ...], ...]:
    """Its own words, in order, on lines that answer no rhyme. Others would lead the song astray."""
    rhymes = [line.rhyme for line in plan.lines]
    free = [
        at
        for at, line in enumerate(plan.lines)
        if _is_open(line) and (line.rhyme is None or line.rhyme not in rhymes[:at])
    ]
    best, chosen = worth_singing(story, plan.language.code)[: len(free)], {}
    best.sort(key=story.find)
    for at in free[:: max(1, len(free) // max(1, len(best)))]:
        if word := next((w for w in best if chooser.suits(w, plan.lines[at].room)), None):
            best.remove(word)
            chosen[at] = (word,)
    return tuple(chosen.get(at, ()) for at in range(len(plan.lines)))


def _is_open(line: LinePlan) -> bool:
    return not (line.phrases or line.frames or line.say) and line.room > _SPARE_SYLLABLES


def _scenes(song: Song) -> Iterator[list[int]]:
    """Runs of a few lines, within one stanza and section, that share a picture."""
    places = [(line.section, line.stanza) for line in song.lines]
    for _, run in groupby(range(len(places)), places.__getitem__):
        numbers = list(run)
        for part in np.array_split(numbers, max(1, round(len(numbers) / _SCENE_LINES))):
            yield part.tolist()


def _prominent(song: Song, scenes: Sequence[Sequence[int]]) -> list[int]:
    """Where the theme's own words are best heard: at the start, in the chorus, then evenly."""
    lines = [number for scene in scenes for number in scene]
    chorus = [number for number in lines if song.lines[number].section == "chorus"]
    return list(dict.fromkeys([*lines[:1], *chorus[:1], *lines[2::2]]))


class _Chooser:
    """Hands out each word once."""

    def __init__(
        self,
        subject: Gist,
        topics: Topics,
        plan: Plan,
        rng: np.random.Generator,
    ) -> None:
        self._topics, self._language, self._avoid = topics, languages.get(topics.lang), plan.avoid
        self._given = [phrase.pieces for line in plan.lines for phrase in line.phrases]
        self._own = list(subject.words)
        self._rows = nearest(subject.vector, topics, _POOL)
        self._words = [topics.words[row] for row in self._rows]
        luck = _CHANCE * rng.gumbel(size=len(self._rows))
        shown = {word for example in nearest_examples(plan, _PRECEDENTS) for word in example.images}
        precedent = _IN_EXAMPLES * np.array([word in shown for word in self._words])
        self._merit = merit(subject.vector, topics, self._rows) + precedent + luck
        self._echo = np.zeros(len(self._rows))
        for word in subject.words:
            self._spend(word)

    def from_subject(self, room: int) -> str | None:
        if word := next((word for word in self._own if self.suits(word, room)), None):
            self._own.remove(word)
        return word

    def related(self, room: int, scene: Sequence[str], *, vivid: bool) -> tuple[str, ...]:
        """Verses show things, and a chorus may name the feeling."""
        topics = self._topics
        score = self._merit - self._echo + _VIVID * vivid * topics.vividness[self._rows]
        if known := [topics.index[word] for word in scene if word in topics.index]:
            score += _SAME_SCENE * topics.vectors[self._rows] @ topics.vectors[known].mean(axis=0)
        for n in np.argsort(-score):
            if np.isfinite(score[n]) and self.suits(word := self._words[n], room):
                self._spend(word)
                return (word,)
        return ()

    def _spend(self, word: str) -> None:
        """What is much like a word that has been sung would say the same again."""
        stem = set(word) if self._topics.lang == "zh" else {word[:4]}
        for n, other in enumerate(self._words):
            if other.startswith(word) or word.startswith(other):
                self._echo[n] = np.inf
            elif any(part in other for part in stem):
                self._echo[n] += _ECHO
        if (row := self._topics.index.get(word)) is not None:
            likeness = self._topics.vectors[self._rows] @ self._topics.vectors[row]
            self._echo += np.maximum(likeness - _SYNONYM, 0)

    def suits(self, word: str, room: int) -> bool:
        phrase = Phrase.of(word, self._language)
        return (
            phrase is not None
            and phrase.syllables <= room - _SPARE_SYLLABLES
            and not any(contains(given, phrase.pieces) for given in self._given)
            and not any(contains(phrase.pieces, unwanted.pieces) for unwanted in self._avoid)
        )
