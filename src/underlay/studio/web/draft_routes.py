"""Starting, reading, editing and exporting drafts. None of this waits for a model."""

from http import HTTPStatus
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Response, UploadFile

from underlay import singing
from underlay.editing import rhyming
from underlay.editing.checking import rhyme_labels, to_save, with_scheme_afresh
from underlay.editing.sheet import Sheet, row_at, rows_of
from underlay.errors import BriefError
from underlay.song import Song
from underlay.studio.drafts import files
from underlay.studio.drafts.draft import brief_of
from underlay.studio.drafts.readings import next_verse, read_again
from underlay.studio.drafts.store import Summary
from underlay.studio.notation.engraving import Music, music_of
from underlay.studio.refusals import ConflictError, NotFoundError
from underlay.studio.web import starts
from underlay.studio.web.context import Layout, Studio, check_layout
from underlay.studio.web.edits import Edit, Type
from underlay.studio.web.forms import BriefForm, Index, ReadingForm, Typed
from underlay.studio.web.views import DraftView
from underlay.writing.suggest import Rhymes

router = APIRouter(prefix="/api", tags=["drafts"])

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
    """A rhyme scheme that is not one answers 422, and the other fields are saved all the same."""
    draft, typed = studio.store.get(id), brief.options()
    try:
        rhyme_labels(draft.sheet, brief_of(typed))
    except BriefError:
        studio.store.set_brief(id, typed | {"rhyme": draft.typed.get("rhyme", "")})
        raise
    if brief_of(typed).rhyme != draft.brief.rhyme:
        studio.store.edit(id, with_scheme_afresh)
    return studio.view(studio.store.set_brief(id, typed))


@router.put("/drafts/{id}/reading", name="read_again")
def set_reading(studio: Studio, id: str, reading: ReadingForm) -> DraftView:
    """Read the file in another way, with another voice for instance. Your own work is kept."""
    return studio.view(read_again(studio.store, id, reading.reading()))


@router.post("/drafts/{id}/verses")
def add_verse(studio: Studio, id: str) -> DraftView:
    """Sing the tune once more: with the file's next verse if it has one, and otherwise open."""
    return studio.view(next_verse(studio.store, id))


@router.post("/drafts/{id}/edits")
def edit_draft(
    studio: Studio, id: str, edit: Edit, layout: Layout = None, gesture: Gesture = None
) -> DraftView:
    """Make one edit, and check the song again. Lines and slots count from 0."""
    began = studio.store.before(id, gesture) if isinstance(edit, Type) else None

    def apply(sheet: Sheet) -> Sheet:
        check_layout(sheet, layout)
        return (
            edit.apply(sheet, began.sheet if began else None)
            if isinstance(edit, Type)
            else edit.apply(sheet)
        )

    return studio.view(studio.store.edit(id, apply, gesture))


@router.post("/drafts/{id}/undo")
def undo(studio: Studio, id: str) -> DraftView:
    return studio.view(studio.store.undo(id))


@router.post("/drafts/{id}/redo")
def redo(studio: Studio, id: str) -> DraftView:
    return studio.view(studio.store.redo(id))


@router.get("/drafts/{id}/music")
def get_music(studio: Studio, id: str) -> Music:
    """A staff and the sounds of each line."""
    return music_of(studio.store.with_score(id, studio.store.get(id).sheet.song))


@router.get("/drafts/{id}/vocal", response_class=Response)
def sing_line(studio: Studio, id: str, line: Index) -> Response:
    """A line sung, as WAV. Its first note comes after the music's `lead_in`."""
    sheet = studio.store.get(id).sheet
    row_at(rows_of(sheet), line)
    _require_voice(sheet.song)
    return Response(singing.render_line(sheet.song, line), media_type="audio/wav")


@router.get("/drafts/{id}/rhymes")
def suggest_rhymes(studio: Studio, id: str, line: Index, slot: Index, sound: Typed = "") -> Rhymes:
    """Words to sing on this slot that rhyme with `sound`; by default, with the line's partners."""
    draft = studio.store.get(id)
    return rhyming.rhymes(draft.sheet, draft.brief, line, slot, sound)


@router.get("/drafts/{id}/exports/{suffix}", response_class=Response)
def export_draft(studio: Studio, id: str, suffix: str) -> Response:
    """The song as a file. In the format that it came from, only the words change."""
    draft = studio.store.get(id)
    song = to_save(draft.sheet, draft.brief)
    if suffix not in (suffixes := files.export_suffixes(song)):
        raise NotFoundError("studio.no_export", suffixes=" ".join(suffixes))
    if f".{suffix}" in singing.SUFFIXES:
        _require_voice(song)
    file = files.export(studio.store.with_score(id, song), suffix)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
    return Response(file.data, media_type="application/octet-stream", headers=headers)


def _require_voice(song: Song) -> None:
    """A download is a job, which can be followed and cancelled."""
    if singing.lacks_voice(song):
        raise ConflictError("singing.no_voice")
