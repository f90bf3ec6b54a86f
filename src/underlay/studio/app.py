"""The web application: the API, the page, and the guards around both."""

import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

import underlay
from underlay.song import Song
from underlay.studio import draft_routes, job_routes
from underlay.studio.context import Context
from underlay.studio.cowriter import Cowriter
from underlay.studio.guards import Guards
from underlay.studio.jobs import Jobs
from underlay.studio.refusals import Refusal, answer_errors
from underlay.studio.store import Store

# Windows takes these from its registry, where they may be wrong, and a browser then runs nothing.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(
    store: Store, *, host: str = "127.0.0.1", polish: Callable[..., Song] = underlay.polish
) -> FastAPI:
    """`host` is the address that is listened on, and `polish` does all the writing."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Context]]:
        with closing(Jobs()) as jobs:
            yield {"studio": Context(store, jobs, Cowriter(store, polish))}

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
    app.add_middleware(Guards, host=host)
    app.include_router(draft_routes.router)
    app.include_router(job_routes.router)
    app.mount("/", StaticFiles(packages=[("underlay.studio", "static")], html=True))
    return app
