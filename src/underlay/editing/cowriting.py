"""Carrying out a commission on a sheet that the songwriter goes on editing meanwhile."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from underlay import api
from underlay.editing.asks import Commission
from underlay.editing.checking import language_of, rhyme_labels, scheme_of
from underlay.editing.sheet import Row, Sheet, change_line, rows_of, sheet_of
from underlay.editing.text import is_finished, letters, set_text, syllables_of
from underlay.errors import BriefError
from underlay.request import Request
from underlay.song import Idea, Line, Song

Polish = Callable[..., Song]
"""`underlay.polish`, or what stands in for it."""
Deliver = Callable[[int, Callable[[Sheet], Sheet]], object]
"""Given the index that a line had when it was asked for, and the edit that takes its words in."""

_UNRHYMED = "x"


def lines_asked(sheet: Sheet, commission: Commission) -> tuple[int, ...]:
    """Those of the commission, and their returns."""
    rows = rows_of(sheet)
    asked = {rows[at].words for at in commission.openings}
    return tuple(at for at, row in enumerate(rows) if row.words in asked)


def carry_out(
    sheet: Sheet,
    commission: Commission,
    request: Request,
    deliver: Deliver,
    polish: Polish = api.polish,
) -> None:
    """Write, and deliver each line as it comes. The commission's brief replaces the request's."""
    rows, asked = rows_of(sheet), lines_asked(sheet, commission)
    given = _given(rows, commission)
    inbox = Inbox(sheet, commission)
    offered: dict[Hashable, Line] = {}

    def on_line(index: int, line: Line) -> None:
        if (at := list(given)[index]) in asked:
            line = offered.setdefault(rows[at].words, _other_than(rows[at].line.text, line))
            deliver(at, partial(inbox.take_in, at, line))

    brief = replace(
        commission.brief,
        lang=language_of(sheet.song, request.brief),
        rhyme=_scheme(sheet, request, list(given), asked),
    )
    song = sheet_of(list(given.values()), sheet).song
    song = polish(song, request=replace(request, brief=brief, on_line=on_line))
    offered.clear()
    for index, line in enumerate(song.lines):
        on_line(index, line)  # The writer may have had second thoughts.
    if left := [at for at, line in zip(given, song.lines, strict=False) if not line.text]:
        raise BriefError("ask.cannot_say", line=left[0] + 1)


class Inbox:
    """Takes written lines into a sheet that may have changed. The songwriter's hand wins."""

    def __init__(self, sheet: Sheet, commission: Commission) -> None:
        self._asked = rows_of(sheet)
        self._commission = commission
        self._last_seen = {row.id: row.line.text for row in self._asked}

    def take_in(self, at: int, written: Line, sheet: Sheet) -> Sheet:
        """A line that was locked, or given other words or slots, since it was last seen stays."""
        asked, rows = self._asked[at], rows_of(sheet)
        index = next((n for n, row in enumerate(rows) if row.id == asked.id), None)
        if index is None or not written.text:
            return sheet
        now = rows[index]
        is_as_seen = now.line.text == self._last_seen[now.id]
        if now.line.locked or not is_as_seen or len(now.line.slots) != len(asked.line.slots):
            return sheet
        text, *others = (
            (words or "") + self._commission.rest for words in (written.text, *written.alternatives)
        )
        if now.locked_words_not_in(text) or (self._commission.mends and _alters(asked.line, text)):
            return change_line(sheet, index, lambda row: row.offering(text, *others))

        def take(row: Row) -> Row:
            row = row.with_text(text)
            self._last_seen[row.id] = row.line.text
            return row.with_line(
                alternatives=tuple(others),
                confidence=written.confidence,
                status=written.status,
                plan=_plan_of(row.line, written),
            )

        return change_line(sheet, index, take)


def _plan_of(own: Line, written: Line) -> Idea | None:
    """The songwriter may have planned the line while it was being written."""
    return own.plan if own.plan and own.plan.is_edited else written.plan


def _alters(typed: Line, text: str) -> bool:
    """Whether the text does more to a line than fill its blanks."""
    own = syllables_of(typed)
    if own and all(syllable.text for syllable in own):
        return True
    sung = iter(map(letters, syllables_of(set_text(typed, text))))
    return not all(letters(syllable) in sung for syllable in own if syllable.text)


def _given(rows: Sequence[Row], commission: Commission) -> dict[int, Row]:
    """The lines to write, among the finished ones. The rest are left out, or they'd be written."""
    openings = {rows[at].words: text for at, text in commission.openings.items()}
    given = {}
    for at, row in enumerate(rows):
        if row.words in openings:
            given[at] = row.with_text(openings[row.words])
        elif is_finished(row.line) and (context := commission.as_context(row)):
            given[at] = context
    return given


def _scheme(sheet: Sheet, request: Request, given: Sequence[int], asked: Sequence[int]) -> str:
    """A letter for each line, unless the brief's scheme lies plainly over the whole song."""
    is_whole = len(given) == len(sheet.margins) and all(m.turns == 1 for m in sheet.margins)
    if is_whole and (scheme := scheme_of(sheet.song, request.brief)):
        return scheme
    labels = rhyme_labels(sheet, request.brief)
    by_need = dict.fromkeys(filter(None, (labels[at] for at in (*asked, *given))))
    named = dict(zip(by_need, ascii_lowercase.replace(_UNRHYMED, ""), strict=False))
    return "".join(named.get(labels[at] or "", _UNRHYMED) for at in given)


def _other_than(old: str | None, written: Line) -> Line:
    """The writer may think of the very line that it was asked to replace."""
    if written.text != old or not written.alternatives:
        return written
    text, *others = written.alternatives
    return replace(written, text=text, alternatives=tuple(others), confidence=None, status=None)
