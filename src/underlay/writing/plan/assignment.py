"""An Assignment: a plan, and the place that the writing has reached in it."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Self

from underlay.languages.base import Language
from underlay.languages.phrases import Ending, Phrase, contains
from underlay.plan import Layout, LinePlan, Plan
from underlay.song import Slot
from underlay.writing.rules.guard import Guard
from underlay.writing.rules.hard import LineRules, RhymeRule
from underlay.writing.rules.judge import judge

# Mandarin has only thirteen sounds, so a long song must come back to the earlier ones.
_SOUNDS_KEPT_APART = 6


@dataclass(frozen=True)
class Assignment:
    """The line that is wanted is the one after those written. All else follows from the plan."""

    plan: Plan
    written: tuple[str, ...] = ()
    guard: Guard = field(default_factory=Guard)
    frames: tuple[Layout, ...] = ()
    """Words of an earlier attempt that are to stay, the given ones among them."""
    any_sound: bool = False
    """Whether a line that opens a rhyme may take the sound of another."""

    @property
    def here(self) -> int:
        return len(self.written)

    @property
    def section(self) -> range:
        """The line that is wanted and the rest of its stanza, which a writer may draft at once."""
        parts = [(line.section, line.stanza) for line in self.plan.song.lines[self.here :]]
        return range(self.here, self.here + len([*takewhile(parts[0].__eq__, parts)]))

    @property
    def line(self) -> LinePlan:
        return self.plan.lines[self.here].framed(self.frames)

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.plan.song.lines[self.here].slots

    @cached_property
    def rules(self) -> LineRules:
        """What the songwriter drafted is not avoided."""
        frames = self.plan.lines[self.here].frames
        own = [placement.phrase.pieces for frame in frames for placement in frame]
        avoid = tuple(p for p in self.plan.avoid if not any(contains(o, p.pieces) for o in own))
        line = self.line
        return LineRules(line.syllables, line.phrases, avoid, self._rhyme(), line.frames, line.say)

    @property
    def rooms_of_answers(self) -> list[int]:
        """For each later line that has yet to find a rhyme for this one, its room to do so."""
        label, later = self.line.rhyme, self.plan.lines[self.here + 1 :]
        rooms = (other.room_to_rhyme for other in later if label and other.rhyme == label)
        return list(filter(None, rooms))

    def admits(self, text: str) -> bool:
        return not self.objections(text)

    def objections(self, text: str) -> list[str]:
        guarded = self.guard.objections(text, self.plan.lines[self.here], self.plan)
        return [*(problem.message for problem in judge(text, self.rules)), *guarded]

    def keeping(self, *frames: Layout) -> Self:
        return replace(self, frames=tuple(filter(None, frames)))

    def in_any_words(self) -> Self:
        """For a writer that can put a meaning in other words. Only the brief's own must stay."""
        line, brief = self.plan.lines[self.here], self.plan.brief
        if line.say is None:
            return self
        asked = (Phrase.of(text, self.plan.language) for text in (brief.hook, *brief.keywords))
        kept = [p for p in asked if p and any(contains(q.pieces, p.pieces) for q in line.phrases)]
        lines = list(self.plan.lines)
        lines[self.here] = replace(line, frames=(), phrases=tuple(kept))
        return replace(self, plan=replace(self.plan, lines=tuple(lines)))

    def _rhyme(self) -> RhymeRule:
        line = self.plan.lines[self.here]
        if line.rhyme is None or line.ending:
            return RhymeRule()
        endings = self._endings()
        if partners := endings.get(line.rhyme):
            return RhymeRule(partners=tuple(partners))
        if line.sound:
            return RhymeRule(partners=(line.sound,))
        if self.any_sound:
            return RhymeRule()
        nearest_first = sorted(enumerate(self.plan.lines), key=lambda at: abs(at[0] - self.here))
        labels = (other.rhyme for _, other in nearest_first if other.rhyme in endings)
        sounds = dict.fromkeys(endings[label][0].near_rhyme for label in labels if label)
        return RhymeRule(taken=frozenset(list(sounds)[:_SOUNDS_KEPT_APART]))

    def _endings(self) -> dict[str, list[Ending]]:
        """By rhyme, the endings that were given, and then those that have been written."""
        endings: defaultdict[str, list[Ending]] = defaultdict(list)
        for at, line in enumerate(self.plan.lines):
            if line.rhyme and line.ending and not (line.say and at < self.here):
                endings[line.rhyme].append(line.ending)
        for line, text in zip(self.plan.lines, self.written, strict=False):
            is_new = line.repeats is None and (line.say or not line.ending)
            if line.rhyme and is_new:
                endings[line.rhyme] += _ending(text, line.syllables, self.plan.language)
        return {label: own for label, own in endings.items() if own}


@lru_cache(maxsize=4096)
def _ending(text: str, syllables: int, language: Language) -> tuple[Ending, ...]:
    """A line that was left open has none."""
    words = language.parse(text, syllables)
    return (Ending.of(words, language),) if words else ()
