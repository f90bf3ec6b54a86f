"""`underlay models`."""

from typing import Annotated

import typer

from underlay.models.catalogue import MODELS, Bundled, Job

commands = typer.Typer()


@commands.command()
def models(
    jobs: Annotated[
        list[Job] | None, typer.Argument(help="Only the models for these jobs; by default, all.")
    ] = None,
    fetch: Annotated[
        bool,
        typer.Option("--fetch", help="Download those that are missing; large only if it is named."),
    ] = False,
) -> None:
    """List the default models, and the folder that each one lies in."""
    chosen = [model for model in MODELS if not jobs or model.job in jobs]
    job_width = max(len(model.job) for model in chosen)
    name_width = max(len(model.name) for model in chosen)
    for model in chosen:
        is_wanted = fetch and (jobs or model.job != Job.LARGE)
        if is_wanted and not isinstance(model, Bundled) and model.folder() is None:
            model.fetch()
        place = model.folder() or "not downloaded"
        print(f"{model.job:{job_width}}  {model.name:{name_width}}  {place}", flush=True)
