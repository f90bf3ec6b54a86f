"""Starting, reading, editing and exporting drafts. None of this waits for a model."""

from dataclasses import replace
from http import HTTPStatus
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, Query, Response, UploadFile

from underlay import languages
from underlay.brief import split_list
from underlay.errors import InputError
from underlay.studio import files, form_edits, line_edits, starts, word_edits
from underlay.studio.context import Layout, Studio, check_layout
from underlay.studio.draft import BriefForm, Index, Reading, Sheet, Typed
from underlay.studio.engraving import Music, music_of
from underlay.studio.refusals import NotFoundError
from underlay.studio.rows import row_at, rows_of, word_at
from underlay.studio.store import Summary
from underlay.studio.views import DraftView, checked
from underlay.writing import suggest

router = APIRouter(prefix="/api", tags=["drafts"])

Edit = Annotated[
    word_edits.Type
    | word_edits.Take
    | word_edits.Lock
    | word_edits.Repeat
    | word_edits.Retitle
    | line_edits.Split
    | line_edits.Join
    | line_edits.Hold
    | line_edits.Release
    | form_edits.Section
    | form_edits.Resize
    | form_edits.Insert
    | form_edits.Remove
    | form_edits.Reprise,
    Body(discriminator="edit"),
]
Gesture = Annotated[
    str | None,
    Query(max_length=64, description="Edits in a row with the same gesture are undone together."),
]


@router.get("/drafts")
def list_drafts(studio: Studio) -> list[Summary]:
    """The drafts, the last changed first."""
    return studio.store.summaries()


@router.post("/drafts", status_code=HTTPStatus.CREATED)
def start_draft(studio: Studio, start: starts.Start) -> DraftView:
    """Start from a metre, a lyric, an example or nothing."""
    return studio.view(studio.store.create(*start.open()))


@router.post("/uploads", status_code=HTTPStatus.CREATED)
def upload_tune(studio: Studio, file: UploadFile) -> DraftView:
    """Start from any file that `underlay read` takes."""
    upload = files.upload_of(file.filename, file.file.read())
    return studio.view(studio.store.create(*starts.from_file(upload)))


@router.get("/drafts/{id}")
def get_draft(studio: Studio, id: str) -> DraftView:
    return studio.view(studio.store.get(id))


@router.delete("/drafts/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete_draft(studio: Studio, id: str) -> None:
    """Delete a draft and its history for good."""
    if job := studio.jobs.active(id):
        studio.jobs.cancel(job)
    studio.store.delete(id)


@router.put("/drafts/{id}/brief")
def set_brief(studio: Studio, id: str, brief: BriefForm) -> DraftView:
    checked(replace(studio.store.get(id), brief=brief))  # A brief that it refuses is not kept.
    return studio.view(studio.store.set_brief(id, brief))


@router.put("/drafts/{id}/reading")
def read_again(studio: Studio, id: str, reading: Reading) -> DraftView:
    """Read the file afresh, with another voice for instance. Undo brings the words back."""
    upload = studio.store.upload(id)
    if not (studio.store.get(id).sheet.reading and upload):
        raise InputError("This song has no file of notes to read again. Edit its lines instead.")
    sheet = files.read(upload, reading)
    return studio.view(studio.store.change(id, lambda _: sheet))


@router.post("/drafts/{id}/edits")
def edit_draft(
    studio: Studio, id: str, edit: Edit, layout: Layout = None, gesture: Gesture = None
) -> DraftView:
    """Make one edit, and check the song again. Lines and slots count from 0."""

    def apply(sheet: Sheet) -> Sheet:
        check_layout(sheet, layout)
        return edit.apply(sheet)

    return studio.view(studio.store.change(id, apply, gesture))


@router.post("/drafts/{id}/undo")
def undo(studio: Studio, id: str) -> DraftView:
    return studio.view(studio.store.undo(id))


@router.post("/drafts/{id}/redo")
def redo(studio: Studio, id: str) -> DraftView:
    return studio.view(studio.store.redo(id))


@router.get("/drafts/{id}/music")
def get_music(studio: Studio, id: str) -> Music:
    """A staff and the sounds of each line."""
    return music_of(studio.store.get(id).sheet.song)


@router.get("/drafts/{id}/rhymes")
def suggest_rhymes(
    studio: Studio, id: str, line: Index, slot: Index, sound: Typed = ""
) -> suggest.Rhymes:
    """Words to sing on this slot that rhyme with `sound`; by default, with the line's partners."""
    draft = studio.store.get(id)
    word = word_at(row_at(rows_of(draft.sheet), line).line, slot)
    return suggest.rhymes(
        checked(draft),
        line,
        word,
        languages.get(draft.brief.language(draft.sheet.song)),
        sound=sound,
        avoid=split_list(draft.brief.avoid),
        traditional=draft.brief.traditional,
    )


@router.get("/drafts/{id}/exports/{suffix}", response_class=Response)
def export_draft(studio: Studio, id: str, suffix: str) -> Response:
    """The song as a file. In the format that it came from, only the words change."""
    song = checked(studio.store.get(id))
    if suffix not in (suffixes := files.export_suffixes(song)):
        raise NotFoundError(f"This song cannot be saved as that. Use one of {' '.join(suffixes)}.")
    file = files.export(studio.store.with_score(id, song), suffix)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
    return Response(file.data, media_type="application/octet-stream", headers=headers)
