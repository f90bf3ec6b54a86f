"""The commands of Post-Abstention."""

import typer

commands = typer.Typer()
train = typer.Typer()
evaluate = typer.Typer()
