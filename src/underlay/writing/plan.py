"""The plan: which line rhymes with which, and where the hook and keywords go.

It needs no model, so an impossible brief is refused before one is loaded.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from underlay import languages
from underlay.errors import BriefError
from underlay.languages.base import Language
from underlay.song import Song
from underlay.writing import rhyme_scheme
from underlay.writing.brief import Brief
from underlay.writing.rules import Ending, Phrase, RhymeRule, contains

# Packing phrases into lines can take exponential time; no brief worth writing needs this many.
_MOST_ATTEMPTS = 20_000
_EASY_ROOM = 3
"""Free syllables that a line needs around a keyword to make a sentence of it."""


@dataclass(frozen=True, slots=True)
class LinePlan:
    syllables: int
    rhyme: str | None
    phrases: tuple[Phrase, ...] = ()

    @property
    def room(self) -> int:
        """The syllables that are left for the writer."""
        return self.syllables - sum(phrase.syllables for phrase in self.phrases)

    @property
    def ending(self) -> Ending | None:
        """How the line ends, if the given words leave no choice."""
        return self.phrases[-1].ending if self.room == 0 else None


@dataclass(frozen=True, slots=True)
class Plan:
    lines: tuple[LinePlan, ...]
    avoid: tuple[Phrase, ...]


def make_plan(song: Song, brief: Brief, language: Language) -> Plan:
    avoid = tuple(filter(None, (Phrase.of(text, language) for text in brief.avoid)))
    lines = _blank_lines(song, brief, language)
    hook = [_given(brief.hook, "hook", lines, avoid, language)] if brief.hook else []
    keywords = [_given(text, "keyword", lines, avoid, language) for text in brief.keywords]

    wishes = [(phrase, _hook_lines(phrase, song)) for phrase in hook]
    wishes += [
        (phrase, _keyword_lines(index / len(keywords), len(lines)))
        for index, phrase in enumerate(keywords)
    ]
    wishes.sort(key=lambda wish: (wish[0] not in hook, -wish[0].syllables))
    if not _Packer(lines, language, avoid, hook).place(wishes):
        raise BriefError(
            "The hook and keywords do not all fit in this tune with its rhymes; "
            "give fewer or shorter ones, or use --rhyme free."
        )
    return Plan(tuple(lines), avoid)


def _blank_lines(song: Song, brief: Brief, language: Language) -> list[LinePlan]:
    """A locked line is planned as one phrase, and leaves a rhyme that it does not keep."""
    scheme = rhyme_scheme.DEFAULT_SCHEMES[language.code] if brief.rhyme is None else brief.rhyme
    locked_endings: dict[str | None, tuple[Ending, ...]] = defaultdict(tuple)
    plans = []
    for line, label in zip(song.lines, rhyme_scheme.lay_out(scheme, song.lines), strict=True):
        plan = LinePlan(len(line.slots), label)
        if line.locked and (own := Phrase.of(line.text or "", language)):
            plan = replace(plan, phrases=(replace(own, syllables=plan.syllables),))
            if RhymeRule(locked_endings[plan.rhyme]).objection(own.ending):
                plan = replace(plan, rhyme=None)
            else:
                locked_endings[plan.rhyme] += (own.ending,)
        plans.append(plan)
    return plans


def _given(
    text: str, role: str, lines: Sequence[LinePlan], avoid: Sequence[Phrase], language: Language
) -> Phrase:
    if language.code == "en" and any(languages.detect(char) == "zh" for char in text):
        raise BriefError(f"The {role} {text!r} is not English; change it, or use --lang zh.")
    if languages.OPEN_SYLLABLE in text:
        raise BriefError(f"The {role} {text!r} has a blank in it; part its words with spaces.")
    if not (phrase := Phrase.of(text, language)):
        raise BriefError(f"The {role} {text!r} has nothing to sing; give a word or a phrase.")
    longest = max(line.syllables for line in lines)
    if phrase.syllables > longest:
        raise BriefError(
            f"The {role} {text!r} has {phrase.syllables} syllables, "
            f"but the longest line has {longest}; shorten it."
        )
    for unwanted in avoid:
        if contains(phrase.pieces, unwanted.pieces):
            raise BriefError(
                f"The {role} {text!r} has {unwanted.text!r}, which is to be avoided; drop one."
            )
    return phrase


def _hook_lines(hook: Phrase, song: Song) -> list[int]:
    """A hook is best in the chorus, then as a whole line, then late in the song."""

    def rank(index: int) -> tuple[bool, bool, bool, int]:
        line = song.lines[index]
        spare = len(line.slots) - hook.syllables
        return line.section != "chorus", spare != 0, spare < _EASY_ROOM, -index

    return sorted(range(len(song.lines)), key=rank)


def _keyword_lines(share: float, count: int) -> list[int]:
    """Keywords are spread evenly, in the order given."""
    return sorted(range(count), key=lambda index: abs(index - share * count))


class _Packer:
    """Puts each phrase in its most wished-for line, and backs up when the rest cannot follow."""

    def __init__(
        self,
        lines: list[LinePlan],
        language: Language,
        avoid: Sequence[Phrase],
        hook: Sequence[Phrase],
    ) -> None:
        self._lines = lines
        self._language = language
        self._avoid = avoid
        self._hook = hook
        self._attempts = 0

    def place(self, wishes: Sequence[tuple[Phrase, Sequence[int]]]) -> bool:
        placed = [phrase.pieces for line in self._lines for phrase in line.phrases]
        wishes = [wish for wish in wishes if not any(contains(p, wish[0].pieces) for p in placed)]
        if not wishes:
            return True
        (phrase, order), *rest = wishes
        for index, line in self._options(phrase, order):
            self._attempts += 1
            if self._attempts > _MOST_ATTEMPTS:
                return False
            before, self._lines[index] = self._lines[index], line
            if self._can_be_kept(line) and self.place(rest):
                return True
            self._lines[index] = before
        return False

    def _options(self, phrase: Phrase, order: Sequence[int]) -> Iterator[tuple[int, LinePlan]]:
        def crowding(index: int) -> tuple[int, int]:
            line = self._lines[index]
            return len(line.phrases), max(0, _EASY_ROOM + phrase.syllables - line.room)

        for index in order if phrase in self._hook else sorted(order, key=crowding):
            line = self._lines[index]
            if phrase.syllables <= line.room:
                yield index, replace(line, phrases=(*line.phrases, phrase))
                if line.phrases and phrase.syllables == line.room:
                    yield index, replace(line, phrases=(phrase, *line.phrases))

    def _can_be_kept(self, line: LinePlan) -> bool:
        given = tuple(piece for phrase in line.phrases for piece in phrase.pieces)
        if line.room == 0 and any(contains(given, phrase.pieces) for phrase in self._avoid):
            return False
        group = [other for other in self._lines if line.rhyme and other.rhyme == line.rhyme]
        endings = tuple(other.ending for other in group if other.ending)
        if any(RhymeRule(endings[:n]).objection(end) for n, end in enumerate(endings)):
            return False
        rooms = [other.room for other in group if other.room]
        if not endings or not rooms:
            return True
        return _has_answers(RhymeRule(endings), self._language, min(rooms), len(rooms))


@lru_cache(maxsize=256)
def _has_answers(rule: RhymeRule, language: Language, room: int, count: int) -> bool:
    return len(list(islice(rule.answers(language, room), count))) == count
