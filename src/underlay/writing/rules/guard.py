"""What a writer may not say, however well it fits: profanity, and lines learned by heart."""

from collections.abc import Iterator
from dataclasses import dataclass

from underlay.messages import Message
from underlay.plan import LinePlan, Plan
from underlay.writing.rules.originality import is_copied
from underlay.writing.rules.profanity import offences


@dataclass(frozen=True, slots=True)
class Guard:
    model: str | None = None
    """A trained folder, which knows the lines that it learned."""

    def objections(self, text: str, line: LinePlan, plan: Plan) -> Iterator[Message]:
        """The songwriter's own words are never held against a line."""
        given = " / ".join([*plan.brief.given_words(plan.song.lyric), line.say or ""])
        if not plan.brief.explicit and offences(text, allowed=given):
            yield Message("guard.profanity")
        is_quotation = 2 * line.room <= line.syllables or any(
            is_copied(phrase.text, self.model) for phrase in line.phrases
        )
        if not is_quotation and is_copied(text, self.model):
            yield Message("guard.copied")
