"""Post-Abstention's methods, tried on questions with known answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from underlay.abstention import Outcome, Trials, judge, retop
from underlay.qa.answerer import Answerer, Attempt, Stage
from underlay.qa.questions import Question


@dataclass(frozen=True, slots=True)
class Item:
    """A question with every attempt at it. Each is made, as some threshold will call for it."""

    question: Question
    first: Attempt
    auxiliary: Sequence[float]
    second: dict[Stage, Attempt]

    def outcome(self, attempt: Attempt, offer: int = 1, *, always: bool = False) -> Outcome:
        return judge(attempt, self.question.is_answered_by, offer=offer, always=always)


@dataclass(frozen=True, slots=True)
class Rescue:
    """What REToP did with the abstentions at one threshold."""

    abstained: int
    first_confidences: list[float]
    """One for each abstention that it answered."""
    changed: int
    right_before: int
    right_after: int


@dataclass(frozen=True, slots=True)
class Experiment:
    """One set of questions."""

    name: str
    items: Sequence[Item]

    @classmethod
    def run(
        cls, name: str, questions: Iterable[Question], answerer: Answerer, stages: Sequence[Stage]
    ) -> "Experiment":
        items = []
        for question in questions:
            first = answerer.attempt(question.text, question.context)
            auxiliary = answerer.reexamine(question, first) if "retop" in stages else ()
            second = {stage: answerer.reattempt(stage, question, first) for stage in stages}
            items.append(Item(question, first, auxiliary, second))
        return cls(name, items)

    def trials(self, *stages: Stage, offer: int = 1) -> Trials:
        """With an `offer` above 1, this is the second variant of human intervention."""
        second = ([item.outcome(item.second[s], offer) for item in self.items] for s in stages)
        return Trials(self._first(), *second)

    def error(self, stage: Stage | None = None) -> float:
        """The share that the first attempt, or a re-attempt, gets wrong if it answers them all."""
        return fmean(
            not item.outcome(item.second[stage] if stage else item.first).correct
            for item in self.items
        )

    def with_alpha(self, alpha: float) -> Trials:
        second = [item.outcome(retop(item.first, item.auxiliary, alpha)) for item in self.items]
        return Trials(self._first(), second)

    def with_person(self, offer: int) -> Trials:
        """The first variant of human intervention: a person picks at every abstention."""
        picks = [item.outcome(item.first, offer, always=True) for item in self.items]
        return Trials(self._first(), picks)

    def rescued(self, stage: Stage, threshold: float) -> set[int]:
        """The numbers of the items that only the re-attempt answers."""
        return {
            number
            for number, item in enumerate(self.items)
            if item.outcome(item.first).confidence
            <= threshold
            < item.outcome(item.second[stage]).confidence
        }

    def rescue(self, threshold: float) -> Rescue:
        rescued = [self.items[number] for number in sorted(self.rescued("retop", threshold))]
        changed = [item for item in rescued if item.first[0].value != item.second["retop"][0].value]
        return Rescue(
            abstained=len(self.items) - self.trials().at(threshold).answered,
            first_confidences=[item.first[0].confidence for item in rescued],
            changed=len(changed),
            right_before=sum(item.outcome(item.first).correct for item in changed),
            right_after=sum(item.outcome(item.second["retop"]).correct for item in changed),
        )

    def _first(self) -> list[Outcome]:
        return [item.outcome(item.first) for item in self.items]
