"""Sharing a command's work among the processes of `torchrun` or `accelerate launch`."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")
_LONGEST_WAIT = timedelta(days=7)


def is_first() -> bool:
    """Whether this is the process that does what must be done only once."""
    return _rank_and_count()[0] == 0


@contextmanager
def own_share(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    """The rows for this process, which then waits for the others.

    If it ended first, with the status for a bad row, the launcher would kill them.
    """
    rank, count = _rank_and_count()
    if count == 1:
        yield rows
        return
    from torch import distributed

    distributed.init_process_group("gloo", timeout=_LONGEST_WAIT)
    yield rows[rank::count]
    distributed.barrier()
    distributed.destroy_process_group()


def print_whole(line: str) -> None:
    """In one write, so that no other process's line can come before its line break."""
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def _rank_and_count() -> tuple[int, int]:
    if not {"LOCAL_RANK", "RANK", "WORLD_SIZE"} <= os.environ.keys():
        return 0, 1
    return int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
