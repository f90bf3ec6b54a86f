"""Reading a draft's file again in another way, or for its next verse."""

import secrets
from contextlib import suppress
from dataclasses import replace

from underlay.editing.rereading import carry_over
from underlay.editing.sheet import Sheet
from underlay.editing.verses import add_verse
from underlay.errors import InputError
from underlay.studio.drafts import files
from underlay.studio.drafts.draft import Draft, Reading, Step
from underlay.studio.drafts.store import Store
from underlay.studio.refusals import ConflictError

_GESTURE = "reading-"


def read_again(store: Store, id: str, reading: Reading) -> Draft:
    """Readings in a row all start from the last edit, so trying other voices costs nothing."""
    upload, current, gesture = store.upload(id), store.get(id).step, store.gesture(id) or ""
    edited = store.before(id, gesture) if gesture.startswith(_GESTURE) else None
    if edited is None:
        edited, gesture = current, _GESTURE + secrets.token_hex(8)
    if not (edited.reading and upload):
        raise InputError("studio.no_file")
    old, new = files.read(upload, edited.reading), files.read(upload, reading)

    def change(step: Step) -> Step:
        if (step != current and edited is not current) or step.reading != current.reading:
            raise ConflictError("studio.stale")
        mine = step if edited is current else edited  # The writer may be at work meanwhile.
        return replace(new, sheet=carry_over(mine.sheet, old.sheet.song, new.sheet.song))

    return store.change(id, change, gesture)


def next_verse(store: Store, id: str) -> Draft:
    """With its words, if the file has them. An open verse would be saved over those."""
    upload, step, own = store.upload(id), store.get(id).step, None
    number = step.sheet.song.lines[-1].verse + 1
    if upload and step.reading and step.voices:
        with suppress(InputError):  # The file has no such verse.
            own = files.read(upload, replace(step.reading, verse=number)).sheet.song

    def change(sheet: Sheet) -> Sheet:
        if sheet.song.lines[-1].verse + 1 != number:
            raise ConflictError("studio.stale")
        return add_verse(sheet, own)

    return store.edit(id, change)
