"""Carrying out an ask with the public API, while the user goes on editing."""

import secrets
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_lowercase

import underlay
from underlay import languages
from underlay.brief import split_list
from underlay.song import Line, Song
from underlay.studio.asks import Ask, Commission, Ideas
from underlay.studio.draft import BriefForm, Draft, Sheet
from underlay.studio.jobs import Job, Work
from underlay.studio.refusals import ConflictError
from underlay.studio.rows import Row, is_finished, row_at, rows_of, sheet_of, with_returns
from underlay.studio.store import Store
from underlay.studio.views import checked

_IDEAS = 6
_WORDS_A_SYLLABLE = {"en": 0.8, "zh": 1.0}
_UNRHYMED = "x"


@dataclass(frozen=True, slots=True)
class Cowriter:
    store: Store
    polish: Callable[..., Song]

    def prepare(self, draft: Draft, ask: Ask) -> tuple[Job, Work]:
        """Raises now if the ask makes no sense, rather than after a wait in the queue."""
        rows = rows_of(draft.sheet)
        if isinstance(ask, Ideas):
            return Job(draft.id, ()), partial(_weave, ask, row_at(rows, ask.line).line, draft.brief)
        commission = ask.commission(rows, draft.brief)
        asked = {rows[at].words for at in commission.openings}
        lines = tuple(at for at, row in enumerate(rows) if row.words in asked)
        return Job(draft.id, lines), partial(self._write, draft, commission, ask.seed)

    def _write(self, draft: Draft, commission: Commission, seed: int | None, job: Job) -> None:
        rows, brief = rows_of(draft.sheet), commission.brief
        given = _given(rows, commission)
        seen = list(rows)
        offered: dict[Hashable, Line] = {}

        def on_line(index: int, line: Line) -> None:
            at = list(given)[index]
            if at in job.lines and not job.stop.is_set():
                line = offered.setdefault(rows[at].words, _other_than(rows[at].line.text, line))
                self.store.change(draft.id, partial(_merge, seen, at, line), gesture=job.id)
                job.written = tuple(sorted({*job.written, at}))

        song = self.polish(
            sheet_of(list(given.values()), draft.sheet).song,
            lang=draft.brief.language(draft.sheet.song),
            theme=brief.theme,
            keywords=brief.keywords,
            hook=brief.hook,
            rhyme=_scheme(draft, list(given), job.lines),
            avoid=brief.avoid,
            explicit=brief.explicit,
            traditional=brief.traditional,
            seed=seed,
            stop=job.stop,
            on_line=on_line,
        )
        offered.clear()
        for index, line in enumerate(song.lines):
            on_line(index, line)  # The writer may have had second thoughts.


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


def _scheme(draft: Draft, given: Sequence[int], asked: Sequence[int]) -> str:
    """A letter for each line, where the song has rhymes of its own or lines are left out."""
    song = draft.sheet.song
    if len(given) == len(song.lines) and (scheme := draft.brief.scheme(song)):
        return scheme
    labels = [line.rhyme for line in checked(draft).lines]
    by_need = dict.fromkeys(filter(None, (labels[at] for at in (*asked, *given))))
    letters = dict(zip(by_need, ascii_lowercase.replace(_UNRHYMED, ""), strict=False))
    return "".join(letters.get(labels[at] or "", _UNRHYMED) for at in given)


def _other_than(old: str | None, written: Line) -> Line:
    """The writer may think of the very line that it was asked to replace."""
    if written.text != old or not written.alternatives:
        return written
    text, *others = written.alternatives
    return replace(written, text=text, alternatives=tuple(others), confidence=None, status=None)


def _merge(seen: list[Row], at: int, written: Line, sheet: Sheet) -> Sheet:
    """The user's hand wins: a line that has changed since the job last saw it is left alone."""
    rows = rows_of(sheet)
    if len(rows) != len(seen):
        raise ConflictError("The lines were renumbered, so the writing stopped. Ask again.")
    if rows[at] != seen[at]:
        return sheet

    def take(row: Row) -> Row:
        return row.with_text(written.text).with_line(
            alternatives=written.alternatives, confidence=written.confidence, status=written.status
        )

    merged = with_returns(rows, at, take)
    seen[:] = [new if new != old else was for new, old, was in zip(merged, rows, seen, strict=True)]
    return sheet_of(merged, sheet)


def _weave(ask: Ideas, line: Line, brief: BriefForm, job: Job) -> None:
    language, slots = languages.of_line(ask.words), len(line.slots)
    woven = underlay.weave(
        split_list(ask.words),
        count=_IDEAS,
        length=max(round(slots * _WORDS_A_SYLLABLE[language.code]), 1),
        seed=secrets.randbelow(1_000_000) if ask.seed is None else ask.seed,
        explicit=brief.explicit,
        stop=job.stop,
    )

    def misfit(text: str) -> int:
        return abs(len(languages.syllables_of(text, language, slots)) - slots)

    job.ideas = tuple(sorted((weave.text for weave in woven), key=misfit))
