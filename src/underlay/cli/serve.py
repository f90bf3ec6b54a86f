"""`underlay serve`."""

import typer

commands = typer.Typer()
