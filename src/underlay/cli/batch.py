"""`underlay batch`: many songs from one file of briefs."""

import json
import os
import re
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import BaseModel, Field, ValidationError

import underlay
from underlay import saving
from underlay.brief import HookAt
from underlay.cli.device import Device
from underlay.cli.display import progress_bar
from underlay.cli.processes import own_share, print_whole
from underlay.errors import InputError, UnderlayError
from underlay.formats.decoding import decode
from underlay.formats.files import blaming, load
from underlay.formats.limits import MAX_FILE_BYTES
from underlay.song import Lang
from underlay.unilg.beat_construction import BeatStrategy, LengthStrategy, invent_tune

commands = typer.Typer()

_Path = Annotated[str, Field(pattern=r"^[^\x00]+$")]


class _Order(BaseModel, extra="forbid", strict=True):
    """One row: where the song goes, and the arguments of `underlay.write`."""

    output: _Path
    tune: _Path | None = None
    lang: Lang | None = None
    theme: str | None = None
    style: str | None = None
    keywords: list[str] | str = ""
    hook: str | None = None
    hook_at: HookAt = "start"
    echo: bool = False
    rhyme: str | None = None
    avoid: list[str] | str = ""
    explicit: bool = False
    traditional: bool | None = None
    model: _Path | None = None
    seed: int | None = None
    retry: list[str] | str | None = None
    line_lengths: LengthStrategy = "2-gram"
    rhythm: BeatStrategy = "sample"


@commands.command()
def batch(
    file: Annotated[Path, typer.Argument(help="JSON Lines: an output and a brief in each row.")],
    _device: Device = None,
) -> None:
    """Write a song for each row of a file. Songs that are already there are left as they are."""
    orders, refused = _read_orders(file), []
    with own_share(list(orders)) as numbers, progress_bar() as bar:
        for number in bar.track(numbers, description="Writing"):
            if "error" in (result := _outcome(orders[number])):
                refused.append(number)
            print_whole(json.dumps({"line": number, **result}, ensure_ascii=False))
    if refused:
        raise InputError(
            "cli.batch_refused",
            file=str(file),
            refused=len(refused),
            songs=len(numbers),
            line=refused[0],
        )


def _read_orders(file: Path) -> dict[int, _Order | str]:
    """By line number, each order or what is wrong with it."""
    with blaming(file):
        text, _ = decode(load(file, MAX_FILE_BYTES))
    orders: dict[int, _Order | str] = {}
    first_to_name: dict[str, int] = {}
    for number, row in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not row.strip():
            continue
        try:
            order = _Order.model_validate_json(row)
        except ValidationError as error:
            fault = error.errors()[0]
            field = f'"{fault["loc"][0]}": ' if fault["loc"] else ""
            orders[number] = f"{field}{fault['msg']}. See docs/writing.md."
            continue
        first = first_to_name.setdefault(os.path.realpath(order.output), number)
        orders[number] = (
            order if first == number else f"Line {first} has this output; give another."
        )
    return orders


def _outcome(order: _Order | str) -> dict[str, Any]:
    if isinstance(order, str):
        return {"error": order}
    # Saving is atomic, so a song that is there is whole.
    if os.path.isfile(order.output):  # noqa: PTH113 - unlike Path.is_file, this never raises
        return {"output": order.output, "written": False, "remarks": []}
    try:
        tune = None if order.tune is None else underlay.read(order.tune)
        saving.check_target(tune or invent_tune("en", seed=0), order.output)
        song = underlay.write(tune, **order.model_dump(exclude={"output", "tune"}))
        song.save(order.output)
    except UnderlayError as error:
        return {"error": str(error)}
    return {"output": order.output, "written": True, "remarks": song.remarks}
