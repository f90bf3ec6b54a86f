"""What the routes share."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from fastapi import Depends, Query, Request

from underlay.editing.sheet import Sheet
from underlay.studio.drafts.draft import Draft
from underlay.studio.drafts.store import Store
from underlay.studio.jobs.cowriter import Cowriter
from underlay.studio.jobs.queue import Job, Jobs
from underlay.studio.refusals import ConflictError
from underlay.studio.web.views import DraftView, JobView, draft_view, job_view, layout_of
from underlay.studio.web.wording import Wording


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    jobs: Jobs
    cowriter: Cowriter
    say: Wording = field(default_factory=Wording)

    def view(self, draft: Draft) -> DraftView:
        return draft_view(draft, self.jobs, self.say)

    def job_view(self, job: Job) -> JobView:
        return job_view(job, self.jobs, self.say)


async def _services(request: Request) -> Services:
    services: Services = request.state.studio
    return replace(services, say=Wording.for_client(request.headers))


Studio = Annotated[Services, Depends(_services)]
Layout = Annotated[
    str | None,
    Query(description="The draft's `layout` as last seen. If it has changed, the answer is 409."),
]


def check_layout(sheet: Sheet, layout: str | None) -> None:
    if layout not in (None, layout_of(sheet.song)):
        raise ConflictError("studio.stale")
