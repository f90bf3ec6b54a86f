"""Asking for words, following the work, and cancelling it."""

from http import HTTPStatus

from fastapi import APIRouter

from underlay.song import Lang
from underlay.studio.jobs.writers import WriterName
from underlay.studio.web.asks import Ask
from underlay.studio.web.context import Layout, Studio, check_layout
from underlay.studio.web.views import EndpointView, JobView, WriterView

router = APIRouter(prefix="/api", tags=["jobs"])


@router.get("/endpoint")
def show_endpoint(studio: Studio) -> EndpointView | None:
    """Where briefs and lyrics are sent to be written. With null, nothing leaves the machine."""
    named = studio.cowriter.writers.endpoint
    return EndpointView(named.place, named.model, named.is_on_this_machine) if named else None


@router.get("/writers")
def list_writers(studio: Studio, lang: Lang) -> list[WriterView]:
    """Those that a job may name as its `writer`, the default first."""
    offers = studio.cowriter.writers.offers().items()
    states = ((name, offer, offer.readiness(lang)) for name, offer in offers)
    return [
        WriterView(name, offer.model, state.download, state.obstacle and studio.say(state.obstacle))
        for name, offer, state in states
    ]


@router.post("/drafts/{id}/jobs", status_code=HTTPStatus.ACCEPTED)
def ask_writer(studio: Studio, id: str, ask: Ask, layout: Layout = None) -> JobView:
    """Queue a job. Each line goes into the draft as it is written. A full queue answers 429."""
    draft = studio.store.get(id)
    check_layout(draft.sheet, layout)
    job, work = ask.prepare(studio.cowriter, draft)
    studio.jobs.submit(job, work)
    return studio.job_view(job)


@router.post("/drafts/{id}/warm", status_code=HTTPStatus.NO_CONTENT)
def warm_writer(studio: Studio, id: str, writer: WriterName | None = None) -> None:
    """Load the writer for the draft's language ahead of need. Nothing is downloaded for this."""
    studio.jobs.warm(studio.cowriter.warming(studio.store.get(id), writer))


@router.get("/jobs/{id}")
async def get_job(studio: Studio, id: str) -> JobView:
    return studio.job_view(studio.jobs.get(id))


@router.delete("/jobs/{id}")
async def cancel_job(studio: Studio, id: str) -> JobView:
    """Stop the writing or the download. Lines that were written already stay."""
    job = studio.jobs.get(id)
    studio.jobs.cancel(job)
    return studio.job_view(job)
