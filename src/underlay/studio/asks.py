"""What the writer can be asked for. Each ask comes down to slots to open and words to use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from underlay import languages
from underlay.brief import split_list
from underlay.errors import BriefError
from underlay.music.words.text import line_text
from underlay.song import Slot
from underlay.studio.draft import BriefForm, Form, Index, Typed
from underlay.studio.rows import Row, is_finished, row_at, word_at
from underlay.writing.rules.hard import contains, pieces


@dataclass(frozen=True, slots=True)
class Commission:
    openings: dict[int, str | None]
    """For each line to write, the text to start from, with `_` for each open syllable."""
    brief: BriefForm
    insisted: tuple[str, ...] = ()
    """Keywords that these lines must have, even if the song has them elsewhere."""

    def as_context(self, row: Row) -> Row | None:
        """A finished line as the writer sees it: locked, and only what follows those keywords."""
        slots = row.line.slots
        for start in range(len(slots)):
            text = line_text(slots[start:]) if start else row.line.text
            opens_word = start == 0 or slots[start - 1].word_end
            if opens_word and not any(_sings(text, word) for word in self.insisted):
                return row.with_line(text=text, slots=slots[start:], locked=True)
        return None


class _Ask(Form):
    seed: int | None = Field(default=None, ge=0, lt=2**32)


class Finish(_Ask):
    """Write the open lines and syllables, and mend the lines of the wrong length."""

    ask: Literal["finish"]

    def commission(self, rows: Sequence[Row], brief: BriefForm) -> Commission:
        openings = {
            at: row.line.text
            for at, row in enumerate(rows)
            if not (row.line.locked or is_finished(row.line))
        }
        if not openings:
            raise BriefError("Every line has its words. Ask again for one, or for the song.")
        return Commission(openings, brief)


class Rewrite(_Ask):
    """New words for these lines, or for all. Locked lines and words stay."""

    ask: Literal["rewrite"]
    lines: list[Index] | None = None

    def commission(self, rows: Sequence[Row], brief: BriefForm) -> Commission:
        openings = _unlocked(rows, range(len(rows)) if self.lines is None else self.lines)
        if self.lines is None:
            return Commission(openings, brief)
        return Commission(openings, _as_sung(brief, [rows[at].line.text for at in openings]))


class Reword(_Ask):
    """Another word in place of the one that is sung on `slot`."""

    ask: Literal["word"]
    line: Index
    slot: Index

    def commission(self, rows: Sequence[Row], brief: BriefForm) -> Commission:
        row = row_at(rows, self.line)
        word = set(word_at(row.line, self.slot))
        if row.line.locked or word & row.locked_slots:
            raise BriefError("That word is locked. Unlock it first.")
        old = "".join(row.line.slots[at].text or "" for at in sorted(word))
        opening = _opened(row, set(range(len(row.line.slots))) - word)
        avoid = brief.avoid if _sings(opening, old) else f"{brief.avoid},{old.replace(',', '')}"
        changes = {"keywords": "", "hook": "", "avoid": avoid}
        return Commission({self.line: opening}, brief.model_copy(update=changes))


class Around(_Ask):
    """A line that fits the tune and has these words, which are parted by commas."""

    ask: Literal["around"]
    line: Index
    words: Typed

    def commission(self, rows: Sequence[Row], brief: BriefForm) -> Commission:
        if not split_list(self.words):
            raise BriefError("There are no words to write around. Give one or more.")
        brief = brief.model_copy(update={"keywords": self.words, "hook": ""})
        return Commission(_unlocked(rows, [self.line]), brief, split_list(self.words))


class Ideas(_Ask):
    """Lines that `underlay weave` grows around these words. They may not fit, so none is set."""

    ask: Literal["ideas"]
    line: Index
    words: Typed


Ask = Annotated[Finish | Rewrite | Reword | Around | Ideas, Field(discriminator="ask")]


def _unlocked(rows: Sequence[Row], lines: Sequence[int]) -> dict[int, str | None]:
    chosen = {at: row_at(rows, at) for at in lines}
    openings = {
        at: _opened(row, set(row.locked_slots))
        for at, row in chosen.items()
        if not row.line.locked and len(row.locked_slots) < len(row.line.slots)
    }
    if not openings:
        raise BriefError("Everything there is locked. Unlock a line or a word first.")
    return openings


def _opened(row: Row, kept: set[int]) -> str | None:
    return line_text(slot if at in kept else Slot() for at, slot in enumerate(row.line.slots))


def _as_sung(brief: BriefForm, texts: Sequence[str | None]) -> BriefForm:
    """A part of the song keeps the keywords and hook that it has, and is not loaded with more."""

    def is_sung(phrase: str) -> bool:
        return any(_sings(text, phrase) for text in texts)

    keywords = ",".join(filter(is_sung, split_list(brief.keywords)))
    return brief.model_copy(update={"keywords": keywords, "hook": brief.hook * is_sung(brief.hook)})


def _sings(text: str | None, phrase: str) -> bool:
    language = languages.of_line(f"{text} {phrase}")
    sung, sought = (pieces(language.parse(words or ""), language) for words in (text, phrase))
    return bool(sought) and contains(sung, sought)
