"""`underlay check`, and the soft rules measured on human songs."""

import typer

commands = typer.Typer()
evaluate = typer.Typer()
