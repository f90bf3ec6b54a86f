"""Asking for words, following the work, and cancelling it."""

from http import HTTPStatus

from fastapi import APIRouter

from underlay.studio.asks import Ask
from underlay.studio.context import Layout, Studio, check_layout
from underlay.studio.views import JobView, job_view

router = APIRouter(prefix="/api", tags=["jobs"])


@router.post("/drafts/{id}/jobs", status_code=HTTPStatus.ACCEPTED)
def ask_writer(studio: Studio, id: str, ask: Ask, layout: Layout = None) -> JobView:
    """Queue a job. Each line goes into the draft as it is written. A full queue answers 429."""
    draft = studio.store.get(id)
    check_layout(draft.sheet, layout)
    job, work = studio.cowriter.prepare(draft, ask)
    studio.jobs.submit(job, work)
    return job_view(job, studio.jobs)


@router.get("/jobs/{id}")
async def get_job(studio: Studio, id: str) -> JobView:
    return job_view(studio.jobs.get(id), studio.jobs)


@router.delete("/jobs/{id}")
async def cancel_job(studio: Studio, id: str) -> JobView:
    """Stop the writing or the download. Lines that were written already stay."""
    job = studio.jobs.get(id)
    studio.jobs.cancel(job)
    return job_view(job, studio.jobs)
