"""The commands that learn what songs are about."""

import typer

train = typer.Typer()
