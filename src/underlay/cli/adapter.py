"""The commands of the English adapter."""

import typer

train = typer.Typer()
