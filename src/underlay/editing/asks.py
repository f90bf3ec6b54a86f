"""What the writer can be asked for. Each ask comes down to slots to open and words to use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from underlay import languages
from underlay.brief import Brief
from underlay.editing.locks import locked_words
from underlay.editing.sheet import Row, Sheet, row_at, rows_of
from underlay.editing.text import is_finished, overflow, syllables_of
from underlay.editing.word_edits import unlocked_word
from underlay.errors import BriefError
from underlay.languages.phrases import contains, pieces
from underlay.music.words.text import line_text
from underlay.song import Slot


@dataclass(frozen=True, slots=True)
class Commission:
    openings: dict[int, str | None]
    """For each line to write, the text to start from, with `_` for each open syllable."""
    brief: Brief
    insisted: tuple[str, ...] = ()
    """Keywords that these lines must have, even if the song has them elsewhere."""
    mends: bool = False
    """Whether the openings are the songwriter's own. A change to those is only ever offered."""
    rest: str = ""
    """Words past the last note, which the writer does not see, and which follow what it writes."""

    def as_context(self, row: Row) -> Row | None:
        """A finished line as the writer sees it: locked, and only what follows those keywords."""
        slots = row.line.slots
        for start in range(len(slots)):
            text = line_text(slots[start:]) if start else row.line.text
            opens_word = start == 0 or slots[start - 1].word_end
            if opens_word and not any(_sings(text, word) for word in self.insisted):
                return row.with_line(text=text, slots=slots[start:], locked=True)
        return None


def finish(sheet: Sheet, brief: Brief, among: Sequence[int] | None = None) -> Commission:
    """Write the open lines and syllables, and offer mends for the lines of the wrong length."""
    rows = rows_of(sheet)
    lines = (
        enumerate(sheet.song.lines)
        if among is None
        else ((at, row_at(rows, at).line) for at in among)
    )
    openings = {at: line.text for at, line in lines if not (line.locked or is_finished(line))}
    if not openings:
        raise BriefError("ask.nothing_open")
    brief = brief if among is None else _as_sung(brief, list(openings.values()))
    return Commission(openings, brief, mends=True)


def rewrite(sheet: Sheet, brief: Brief, lines: Sequence[int] | None = None) -> Commission:
    """New words for these lines, or for all. Locked lines and words stay."""
    rows = rows_of(sheet)
    openings = _unlocked(rows, range(len(rows)) if lines is None else lines)
    if lines is None:
        return Commission(openings, brief)
    return Commission(openings, _as_sung(brief, [rows[at].line.text for at in openings]))


def reword(sheet: Sheet, brief: Brief, line: int, slot: int) -> Commission:
    """Another word in place of the one that is sung on `slot`."""
    row = row_at(rows_of(sheet), line)
    word, slots = unlocked_word(row, slot), row.line.slots
    old = "".join(slots[at].text or "" for at in word)
    opening = line_text(Slot() if at in word else kept for at, kept in enumerate(slots))
    avoid = brief.avoid if not old or _sings(opening, old) else (*brief.avoid, old)
    brief = replace(brief, keywords=(), hook="", avoid=avoid)
    return Commission({line: opening}, brief, rest=overflow(row.line))


def around(sheet: Sheet, brief: Brief, line: int, words: tuple[str, ...]) -> Commission:
    """A line that fits the tune and has these words."""
    if not words:
        raise BriefError("ask.no_words")
    return Commission(
        _unlocked(rows_of(sheet), [line]), replace(brief, keywords=words, hook=""), words
    )


def _unlocked(rows: Sequence[Row], lines: Sequence[int]) -> dict[int, str | None]:
    chosen = {at: row_at(rows, at) for at in lines}
    openings = {
        at: _locked_words_alone(row)
        for at, row in chosen.items()
        if not row.line.locked and len(row.locks) < len(row.line.slots)
    }
    if not openings:
        raise BriefError("ask.all_locked")
    for at in openings:
        if rows[at].line.say and rows[at].locks:
            raise BriefError("ask.told_and_locked", line=at + 1)
    return openings


def _locked_words_alone(row: Row) -> str | None:
    """Each on its notes. Those that lie past the last note are drawn back onto the notes."""
    syllables, slots = syllables_of(row.line), [Slot()] * len(row.line.slots)
    end = len(slots)
    for word in reversed(list(locked_words(row.locks, syllables))):
        end = min(end, word.stop) - len(word)
        if end >= 0:
            slots[end : end + len(word)] = syllables[word.start : word.stop]
    return line_text(slots)


def _as_sung(brief: Brief, texts: Sequence[str | None]) -> Brief:
    """A part of the song keeps the keywords and hook that it has, and is not loaded with more."""

    def is_sung(phrase: str) -> bool:
        return any(_sings(text, phrase) for text in texts)

    keywords = tuple(filter(is_sung, brief.keywords))
    return replace(brief, keywords=keywords, hook=brief.hook * is_sung(brief.hook))


def _sings(text: str | None, phrase: str) -> bool:
    language = languages.of_line(f"{text} {phrase}")
    sung, sought = (pieces(language.parse(words or ""), language) for words in (text, phrase))
    return bool(sought) and contains(sung, sought)
