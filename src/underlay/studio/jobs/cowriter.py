"""The work that jobs do, and how its results reach the store."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from underlay import singing
from underlay.brief import Brief
from underlay.editing import cowriting, ideas
from underlay.editing.asks import Commission
from underlay.editing.checking import language_of
from underlay.editing.sheet import Sheet, row_at, rows_of
from underlay.models.endpoint import OFF
from underlay.request import Request
from underlay.song import Lang, Line, Slot, Song
from underlay.studio.drafts.draft import Draft
from underlay.studio.drafts.store import Store
from underlay.studio.jobs.queue import Job, Work
from underlay.studio.jobs.writers import Offer, WriterName, Writers

_COUPLET = Song(lines=(Line(slots=(Slot(),) * 4),) * 2)


@dataclass(frozen=True, slots=True)
class Cowriter:
    store: Store
    writers: Writers
    polish: cowriting.Polish
    _warmed: set[tuple[Offer, Lang | None]] = field(default_factory=set)

    def writing(
        self, draft: Draft, commission: Commission, seed: int | None, writer: WriterName | None
    ) -> tuple[Job, Work]:
        offer = self.writers.named(writer)
        ids = [margin.id for margin in draft.sheet.margins]
        lines = cowriting.lines_asked(draft.sheet, commission)

        def work(job: Job) -> None:
            def deliver(at: int, take_in: Callable[[Sheet], Sheet]) -> None:
                self.store.edit(
                    draft.id, lambda sheet: sheet if job.stop.is_set() else take_in(sheet), job.id
                )
                if not job.stop.is_set():
                    job.awaited -= {ids[at]}
                    job.written = tuple(sorted({*job.written, at}))

            request = _request(offer, draft.brief, seed, job)
            cowriting.carry_out(draft.sheet, commission, request, deliver, self.polish)

        return Job(draft.id, lines, frozenset(ids[at] for at in lines)), work

    def warming(self, draft: Draft, writer: WriterName | None) -> Work:
        """Two short lines, which are thrown away, load all that the draft's first line needs."""
        brief = Brief(lang=language_of(draft.sheet.song, draft.brief), rhyme="aa")
        offer = self.writers.named(writer)

        def work(job: Job) -> None:
            if offer.url == OFF and (offer, brief.lang) not in self._warmed:
                self._warmed.add((offer, brief.lang))
                self.polish(_COUPLET, request=_request(offer, brief, 0, job))
            if not singing.lacks_voice(song := replace(draft.sheet.song, lang=brief.lang)):
                singing.load_voices(song)

        return work

    def weaving(
        self, draft: Draft, line: int, words: tuple[str, ...], seed: int | None
    ) -> tuple[Job, Work]:
        slots = len(row_at(rows_of(draft.sheet), line).line.slots)

        def work(job: Job) -> None:
            request = Request(brief=draft.brief, seed=seed, stop=job.stop)
            job.ideas = ideas.loose_ideas(words, slots, request)

        return Job(draft.id, ()), work


def _request(offer: Offer, brief: Brief, seed: int | None, job: Job) -> Request:
    return Request(brief=brief, model=offer.model, endpoint=offer.url, seed=seed, stop=job.stop)
