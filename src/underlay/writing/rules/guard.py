"""What a writer may not say, however well it fits: profanity, and lines learned by heart."""

from dataclasses import dataclass

from underlay.plan import LinePlan, Plan
from underlay.writing.rules.originality import is_copied
from underlay.writing.rules.profanity import offences


@dataclass(frozen=True, slots=True)
class Guard:
    model: str | None = None
    """A trained folder, which knows the lines that it learned."""

    def passes(self, text: str, line: LinePlan, plan: Plan) -> bool:
        """The songwriter's own words are never held against a line."""
        given = " / ".join(plan.brief.given_words(plan.song.lyric))
        if not plan.brief.explicit and offences(text, allowed=given):
            return False
        is_quotation = 2 * line.room <= line.syllables or any(
            is_copied(phrase.text, self.model) for phrase in line.phrases
        )
        return is_quotation or not is_copied(text, self.model)
