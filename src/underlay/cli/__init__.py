"""The command line: a thin shell over the public API."""

from underlay.cli.app import main

__all__ = ["main"]
