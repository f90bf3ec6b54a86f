"""What the routes share."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query, Request

from underlay.studio.cowriter import Cowriter
from underlay.studio.draft import Draft, Sheet
from underlay.studio.jobs import Jobs
from underlay.studio.refusals import ConflictError
from underlay.studio.store import Store
from underlay.studio.views import DraftView, draft_view, layout_of


@dataclass(frozen=True, slots=True)
class Context:
    store: Store
    jobs: Jobs
    cowriter: Cowriter

    def view(self, draft: Draft) -> DraftView:
        return draft_view(draft, self.jobs)


async def _context(request: Request) -> Context:
    context: Context = request.state.studio
    return context


Studio = Annotated[Context, Depends(_context)]
Layout = Annotated[
    str | None,
    Query(description="The draft's `layout` as last seen. If it has changed, the answer is 409."),
]


def check_layout(sheet: Sheet, layout: str | None) -> None:
    if layout not in (None, layout_of(sheet.song)):
        raise ConflictError(
            "The lines were changed in another window. Look again, and repeat that."
        )
