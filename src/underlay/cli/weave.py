"""The commands of CBART."""

import typer

commands = typer.Typer()
train = typer.Typer()
evaluate = typer.Typer()
