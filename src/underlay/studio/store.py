"""Drafts on disk, each with its steps for undo. Every change is one SQLite transaction."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from underlay.errors import InputError
from underlay.song import Song
from underlay.studio.draft import BriefForm, Draft, Sheet, Upload
from underlay.studio.refusals import ConflictError, NotFoundError

FORMAT = 1
FILE_NAME = "drafts.sqlite"
UNDO_STEPS = 100

_SHEET = TypeAdapter(Sheet)
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS drafts (
        id TEXT PRIMARY KEY, brief TEXT NOT NULL, step INTEGER NOT NULL, updated REAL NOT NULL);
    CREATE TABLE IF NOT EXISTS files (
        draft TEXT PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
        name TEXT NOT NULL, upload BLOB NOT NULL, score BLOB);
    CREATE TABLE IF NOT EXISTS steps (
        draft TEXT REFERENCES drafts ON DELETE CASCADE, step INTEGER, gesture TEXT,
        title TEXT, opening TEXT, sheet BLOB NOT NULL, PRIMARY KEY (draft, step));
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
_CURRENT = "drafts JOIN steps ON draft = id AND steps.step = drafts.step"


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    title: str | None
    opening: str | None
    """The first line that has words."""
    updated: float
    """In seconds since 1970."""


class Store:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._lock = threading.Lock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, check_same_thread=False, isolation_level=None)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self._db.close()
                raise InputError(
                    f"{self._path} is in format {version}, and this Underlay reads format "
                    f"{FORMAT}. Upgrade Underlay."
                )
            self._db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA foreign_keys = 1; {_SCHEMA}")
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"Cannot keep drafts in {self._path} ({error}). Name another folder with --drafts."
            ) from None

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def summaries(self) -> list[Summary]:
        with self._transaction() as db:
            query = f"SELECT id, title, opening, updated FROM {_CURRENT} ORDER BY updated DESC"
            return [Summary(*row) for row in db.execute(query)]

    def create(self, sheet: Sheet, brief: BriefForm, upload: Upload | None = None) -> Draft:
        id, source = secrets.token_hex(8), sheet.song.source
        with self._transaction() as db:
            db.execute("INSERT INTO drafts VALUES (?, ?, 0, 0)", (id, brief.model_dump_json()))
            if upload:
                row = (id, upload.name, upload.data, source and source.content)
                db.execute("INSERT INTO files VALUES (?, ?, ?, ?)", row)
            self._add_step(id, sheet, None)
            return self._get(id)

    def get(self, id: str) -> Draft:
        with self._transaction():
            return self._get(id)

    def delete(self, id: str) -> None:
        with self._transaction() as db:
            self._get(id)
            db.execute("DELETE FROM drafts WHERE id = ?", (id,))

    def set_brief(self, id: str, brief: BriefForm) -> Draft:
        with self._transaction() as db:
            row = (brief.model_dump_json(), time.time(), id)
            db.execute("UPDATE drafts SET brief = ?, updated = ? WHERE id = ?", row)
            return self._get(id)

    def change(self, id: str, edit: Callable[[Sheet], Sheet], gesture: str | None = None) -> Draft:
        """Changes in a row that name the same gesture are undone together."""
        with self._transaction():
            before = self._get(id).sheet
            if (after := edit(before)) != before:
                self._add_step(id, after, gesture)
            return self._get(id)

    def undo(self, id: str) -> Draft:
        return self._move(id, -1)

    def redo(self, id: str) -> Draft:
        return self._move(id, +1)

    def upload(self, id: str) -> Upload | None:
        with self._transaction() as db:
            row = db.execute("SELECT name, upload FROM files WHERE draft = ?", (id,)).fetchone()
            return row and Upload(*row)

    def with_score(self, id: str, song: Song) -> Song:
        """The song with its original file, which is kept once and not in every step."""
        with self._transaction() as db:
            row = db.execute("SELECT score FROM files WHERE draft = ?", (id,)).fetchone()
        return _with_content(song, row and row[0])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield self._db
        except sqlite3.OperationalError as error:
            raise ConflictError(
                f"The draft cannot be saved ({error}). Check the disk, then try again."
            ) from None

    def _get(self, id: str) -> Draft:
        found = self._db.execute(
            f"""SELECT brief, sheet,
                drafts.step > (SELECT min(step) FROM steps WHERE draft = :id),
                drafts.step < (SELECT max(step) FROM steps WHERE draft = :id)
            FROM {_CURRENT} WHERE id = :id""",
            {"id": id},
        ).fetchone()
        if not found:
            raise NotFoundError("There is no such draft. Open another, or start a new one.")
        brief, sheet = BriefForm.model_validate_json(found[0]), _SHEET.validate_json(found[1])
        return Draft(id, brief, sheet, can_undo=bool(found[2]), can_redo=bool(found[3]))

    def _add_step(self, id: str, sheet: Sheet, gesture: str | None) -> None:
        current = self._db.execute(
            f"SELECT drafts.step, gesture FROM {_CURRENT} WHERE id = ?", (id,)
        ).fetchone()
        step = current[0] + (gesture is None or gesture != current[1]) if current else 0
        song = _with_content(sheet.song, None)
        title = song.title or (song.source.name if song.source else None)
        opening = next((line.text for line in song.lines if line.text), None)
        self._db.execute(
            "DELETE FROM steps WHERE draft = ? AND (step >= ? OR step < ?)",
            (id, step, step - UNDO_STEPS),
        )
        self._db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            (id, step, gesture, title, opening, _SHEET.dump_json(replace(sheet, song=song))),
        )
        self._db.execute(
            "UPDATE drafts SET step = ?, updated = ? WHERE id = ?", (step, time.time(), id)
        )

    def _move(self, id: str, by: int) -> Draft:
        with self._transaction() as db:
            draft = self._get(id)
            if draft.can_undo if by < 0 else draft.can_redo:
                db.execute("UPDATE drafts SET step = step + ? WHERE id = ?", (by, id))
            return self._get(id)


def _with_content(song: Song, content: bytes | None) -> Song:
    return replace(song, source=song.source and replace(song.source, content=content))
