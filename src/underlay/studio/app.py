"""The web application: the API, the page, and the guards around both."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

import underlay
from underlay.editing.cowriting import Polish
from underlay.models.endpoint import Endpoint
from underlay.studio.drafts.store import Store
from underlay.studio.jobs.cowriter import Cowriter
from underlay.studio.jobs.queue import Jobs
from underlay.studio.jobs.writers import Writers
from underlay.studio.web import draft_routes, job_routes
from underlay.studio.web.context import Services
from underlay.studio.web.guards import Guards, token_for
from underlay.studio.web.wording import Refusal, answer_errors

# Windows takes these from its registry, where they may be wrong, and a browser then runs nothing.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(
    store: Store,
    *,
    host: str = "127.0.0.1",
    model: str | None = None,
    endpoint: Endpoint | None = None,
    polish: Polish = underlay.polish,
) -> FastAPI:
    """`host` is the address that is listened on, and `polish` does all the writing.

    The endpoint is settled here, so that no request can send the key elsewhere. Beyond loopback,
    each request must bring `app.state.token`.
    """

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
        with closing(Jobs()) as jobs:
            yield {
                "studio": Services(store, jobs, Cowriter(store, Writers(model, endpoint), polish))
            }

    app = FastAPI(
        title="Underlay studio",
        version=version("underlay"),
        description="Drafts of songs, and jobs that write words for them. Indices count from 0.",
        responses={"4XX": {"model": Refusal, "description": "The cause, then the remedy."}},
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
        # FastAPI's two viewers load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
    )
    answer_errors(app)
    app.state.token = token_for(host)
    app.add_middleware(Guards, host=host, token=app.state.token)
    app.include_router(draft_routes.router)
    app.include_router(job_routes.router)
    app.mount("/", StaticFiles(packages=[("underlay.studio", "static")], html=True))
    return app
