"""The rhymes of a song in the making: what each line must answer, and may leave to be answered."""

from collections import defaultdict

from underlay.writing.plan.feasible import Plan
from underlay.writing.plan.line_plan import LinePlan
from underlay.writing.rules.hard import Ending, RhymeRule
from underlay.writing.search.lexicon import Lexicon, Mask

# Mandarin has only thirteen sounds, so a long song must come back to the earlier ones.
_SOUNDS_KEPT_APART = 6
_SPARE_RHYMES = 7


class RhymeBook:
    def __init__(self, plan: Plan) -> None:
        self._lines = plan.lines
        self._endings: defaultdict[str, list[Ending]] = defaultdict(list)
        for line in plan.lines:
            if line.rhyme and line.ending:
                self._endings[line.rhyme].append(line.ending)

    def enter(self, index: int, ending: Ending) -> None:
        line = self._lines[index]
        if line.rhyme and not line.ending:
            self._endings[line.rhyme].append(ending)

    def rule(self, index: int) -> RhymeRule:
        line = self._lines[index]
        if line.rhyme is None or line.ending:
            return RhymeRule()
        if partners := self._endings.get(line.rhyme):
            return RhymeRule(partners=tuple(partners))
        nearest_first = sorted(enumerate(self._lines), key=lambda item: abs(item[0] - index))
        labels = (other.rhyme for _, other in nearest_first if other.rhyme in self._endings)
        sounds = dict.fromkeys(self._endings[label][0].near_rhyme for label in labels if label)
        return RhymeRule(taken=frozenset(list(sounds)[:_SOUNDS_KEPT_APART]))

    def rooms_of_answers(self, index: int) -> list[int]:
        """For each later line that has yet to find a rhyme for this one, its room to do so."""
        label, later = self._lines[index].rhyme, self._lines[index + 1 :]
        rooms = (other.room_to_rhyme for other in later if label and other.rhyme == label)
        return list(filter(None, rooms))

    def last_words(
        self, index: int, line: LinePlan, rule: RhymeRule, lexicon: Lexicon, usable: Mask
    ) -> tuple[Mask, bool]:
        """The words that may end the line, and whether its last given phrase may."""
        endings = usable & lexicon.keeping(rule, line.room_to_rhyme)
        last = line.phrases[-1].ending if line.phrases else None
        may_end = last is not None and not rule.objection(last)
        if not rule.partners and (rooms := self.rooms_of_answers(index)):
            answers = usable & lexicon.keeping(rule, min(rooms))
            rich = lexicon.answerable_rhymes(answers, len(rooms), _SPARE_RHYMES)
            endings &= lexicon.rhyming(rich)
            # A phrase often makes sense only at the end, so less is asked of its rhyme.
            passable = lexicon.answerable_rhymes(answers, len(rooms), spare=1)
            may_end = may_end and last is not None and last.rhyme in passable
        return endings, may_end
