"""The commands that learn and measure song form."""

import typer

train = typer.Typer()
evaluate = typer.Typer()
