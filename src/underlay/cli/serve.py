"""`underlay serve` and `underlay mcp`."""

import socket
import sys
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from underlay.cli.device import Device
from underlay.cli.display import show_remarks
from underlay.cli.request import EndpointUrl, Model
from underlay.errors import InputError
from underlay.messages import Message
from underlay.models.endpoint import Endpoint

commands = typer.Typer()


@commands.command()
def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8686,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="By default only this computer can connect.")
    ] = "127.0.0.1",
    drafts: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where songs are kept; by default, with your app data."),
    ] = None,
    model: Model = None,
    endpoint: EndpointUrl = None,
    browser: Annotated[
        bool, typer.Option(help="Open the page, when started from a terminal.")
    ] = True,
    _device: Device = None,
) -> None:
    """Write songs in the browser."""
    import uvicorn

    from underlay.studio.app import create_app
    from underlay.studio.drafts.store import Store

    named = Endpoint.named(endpoint, model)
    folder = drafts or Path(typer.get_app_dir("underlay"))
    with _listen(host, port) as listener, closing(Store(folder)) as store:
        app = create_app(store, host=host, model=model, endpoint=named)
        token = app.state.token
        address = _address(listener) + (f"?token={token}" if token else "")
        print(address, flush=True)
        show_remarks([Message("studio.open", folder=str(folder))])
        if token:
            show_remarks([Message("studio.shared")])
        if browser and sys.stdout.isatty():
            webbrowser.open(address)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0].lower()
        raise InputError("studio.cannot_listen", host=host, port=port, reason=reason) from None


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


@commands.command()
def mcp(_device: Device = None) -> None:
    """Let an assistant read tunes, check its lines and save them: an MCP server on stdio."""
    from underlay.mcp.server import build_server

    build_server().run()
