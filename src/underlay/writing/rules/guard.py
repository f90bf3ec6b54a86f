"""What a writer may not say, however well it fits: profanity, and lines learned by heart."""

from dataclasses import dataclass

from underlay.brief import Brief
from underlay.song import Song
from underlay.writing.plan.line_plan import LinePlan
from underlay.writing.rules.originality import is_copied
from underlay.writing.rules.profanity import offences


@dataclass(frozen=True, slots=True)
class Guard:
    song: Song
    brief: Brief
    model: str | None

    def passes(self, text: str, line: LinePlan) -> bool:
        """The songwriter's own words are never held against a line."""
        given = " / ".join(self.brief.given_words(self.song.lyric))
        if not self.brief.explicit and offences(text, allowed=given):
            return False
        is_quotation = 2 * line.room <= line.syllables or any(
            is_copied(phrase.text, self.model) for phrase in line.phrases
        )
        return is_quotation or not is_copied(text, self.model)
