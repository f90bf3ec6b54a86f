"""Drafts on disk, each with its steps for undo. Every change is one SQLite transaction."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from underlay.editing.sheet import Sheet
from underlay.errors import InputError
from underlay.messages import Message
from underlay.request import Options
from underlay.song import Song
from underlay.studio.drafts import records
from underlay.studio.drafts.draft import Draft, Step, Upload
from underlay.studio.refusals import ConflictError, NotFoundError

FORMAT = 1
FILE_NAME = "drafts.sqlite"
UNDO_STEPS = 100

_TABLES = {"drafts", "files", "steps"}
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
_CURRENT = "drafts LEFT JOIN steps ON steps.draft = id AND steps.step = drafts.step"


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    title: str | None
    """The song's, or else its file's name."""
    opening: str | None
    """The first line that has words."""
    updated: float
    """In seconds since 1970."""
    file: str | None
    theme: str | None


class Store:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._lock = threading.Lock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, check_same_thread=False, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise InputError("store.unusable", path=str(self._path), reason=str(error)) from None
        self._db.text_factory = lambda text: text.decode(errors="replace")
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def summaries(self) -> list[Summary]:
        query = f"""
            SELECT id, CAST(title AS TEXT), CAST(opening AS TEXT), CAST(updated AS REAL), name,
                CASE WHEN json_valid(brief) THEN nullif(json_extract(brief, '$.theme'), '') END
            FROM {_CURRENT} LEFT JOIN files ON files.draft = id ORDER BY updated DESC"""
        with self._transaction() as db:
            return [Summary(*row) for row in db.execute(query)]

    def create(self, step: Step, typed: Options, upload: Upload | None = None) -> Draft:
        id, source = secrets.token_hex(8), step.sheet.song.source
        with self._transaction() as db:
            db.execute("INSERT INTO drafts VALUES (?, ?, -1, 0)", (id, records.dump_brief(typed)))
            if upload:
                row = (id, upload.name, upload.data, source and source.content)
                db.execute("INSERT INTO files VALUES (?, ?, ?, ?)", row)
            self._add_step(id, step, None)
            return self._get(id)

    def get(self, id: str) -> Draft:
        with self._transaction():
            return self._get(id)

    def delete(self, id: str) -> None:
        with self._transaction() as db:
            if not db.execute("DELETE FROM drafts WHERE id = ?", (id,)).rowcount:
                raise NotFoundError("store.no_draft")

    def set_brief(self, id: str, typed: Options) -> Draft:
        with self._transaction() as db:
            row = (records.dump_brief(typed), time.time(), id)
            db.execute("UPDATE drafts SET brief = ?, updated = ? WHERE id = ?", row)
            return self._get(id)

    def edit(self, id: str, edit: Callable[[Sheet], Sheet], gesture: str | None = None) -> Draft:
        """Edits in a row that name the same gesture are undone together."""
        return self.change(id, lambda step: replace(step, sheet=edit(step.sheet)), gesture)

    def change(self, id: str, change: Callable[[Step], Step], gesture: str | None = None) -> Draft:
        with self._transaction():
            draft = self._get(id)
            if (after := change(draft.step)) == draft.step:
                return draft
            self._add_step(id, after, gesture)
            return self._get(id, after)

    def before(self, id: str, gesture: str | None) -> Step | None:
        """The draft as it was before a gesture began, if it has."""
        query = """SELECT sheet FROM steps WHERE draft = :id AND step + 1 =
            (SELECT min(step) FROM steps WHERE draft = :id AND gesture = :gesture)"""
        with self._transaction() as db, suppress(ValueError):
            row = db.execute(query, {"id": id, "gesture": gesture}).fetchone()
            return records.load_step(row[0]) if row else None
        return None

    def gesture(self, id: str) -> str | None:
        """That of the last change."""
        with self._transaction() as db:
            row = db.execute(f"SELECT gesture FROM {_CURRENT} WHERE id = ?", (id,)).fetchone()
            return row[0] if row else None

    def undo(self, id: str) -> Draft:
        return self._move(id, -1)

    def redo(self, id: str) -> Draft:
        return self._move(id, +1)

    def upload(self, id: str) -> Upload | None:
        with self._transaction() as db:
            row = db.execute("SELECT name, upload FROM files WHERE draft = ?", (id,)).fetchone()
            return row and Upload(*row)

    def with_score(self, id: str, song: Song) -> Song:
        """The song with its original file."""
        with self._transaction() as db:
            row = db.execute("SELECT score FROM files WHERE draft = ?", (id,)).fetchone()
        return records.with_content(song, row and row[0])

    def _prepare(self) -> None:
        """Nothing is written until the file is known to be empty, or a sound store of ours."""
        path = str(self._path)
        try:
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise InputError("store.newer", path=path, found=version, known=FORMAT)
            listed = self._db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            is_ours = {name for (name,) in listed} == (_TABLES if version else set())
            if not is_ours or self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise InputError("store.damaged", path=path)
            # With a write-ahead log, the last edits would lie in a second file after a crash.
            self._db.executescript("PRAGMA journal_mode = DELETE; PRAGMA foreign_keys = 1")
            if not version:
                self._db.executescript(_SCHEMA)
        except sqlite3.OperationalError as error:
            raise InputError("store.unusable", path=path, reason=str(error)) from None
        except sqlite3.DatabaseError:
            raise InputError("store.damaged", path=path) from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield self._db
        except sqlite3.OperationalError as error:
            raise ConflictError("store.cannot_save", reason=str(error)) from None
        except sqlite3.DatabaseError:
            raise ConflictError("store.spoilt", path=str(self._path)) from None

    def _get(self, id: str, step: Step | None = None) -> Draft:
        """`step` is the current one, if the caller has it already."""
        found = self._db.execute(
            """SELECT brief, step,
                step > (SELECT min(step) FROM steps WHERE draft = :id),
                step < (SELECT max(step) FROM steps WHERE draft = :id)
            FROM drafts WHERE id = :id""",
            {"id": id},
        ).fetchone()
        if not found:
            raise NotFoundError("store.no_draft")
        brief, number, can_undo, can_redo = found
        step = step or self._nearest_sound_step(id, number)
        try:
            typed = records.load_brief(brief)
        except ValueError:
            typed, step = Options(), _remarked(step, Message("store.brief_lost"))
        return Draft(id, step, typed, bool(can_undo), bool(can_redo))

    def _nearest_sound_step(self, id: str, current: int) -> Step:
        query = "SELECT step FROM steps WHERE draft = ? ORDER BY abs(step - ?), step"
        for (number,) in self._db.execute(query, (id, current)).fetchall():
            (data,) = self._db.execute(
                "SELECT sheet FROM steps WHERE draft = ? AND step = ?", (id, number)
            ).fetchone()
            with suppress(ValueError):
                step = records.load_step(data)
                return step if number == current else _remarked(step, Message("store.step_lost"))
        raise ConflictError("store.draft_lost")

    def _add_step(self, id: str, step: Step, gesture: str | None) -> None:
        current, last_gesture = self._db.execute(
            f"SELECT drafts.step, gesture FROM {_CURRENT} WHERE id = ?", (id,)
        ).fetchone()
        number = current + (gesture is None or gesture != last_gesture)
        song = step.sheet.song
        title = song.title or (song.source.name if song.source else None)
        opening = next((line.text for line in song.lines if line.text), None)
        self._db.execute(
            "DELETE FROM steps WHERE draft = ? AND (step >= ? OR step < ?)",
            (id, number, number - UNDO_STEPS),
        )
        self._db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            (id, number, gesture, title, opening, records.dump_step(step)),
        )
        self._db.execute(
            "UPDATE drafts SET step = ?, updated = ? WHERE id = ?", (number, time.time(), id)
        )

    def _move(self, id: str, by: int) -> Draft:
        with self._transaction() as db:
            draft = self._get(id)
            if draft.can_undo if by < 0 else draft.can_redo:
                db.execute("UPDATE drafts SET step = step + ? WHERE id = ?", (by, id))
            return self._get(id)


def _remarked(step: Step, remark: Message) -> Step:
    song = step.sheet.song
    song = replace(song, remarks=tuple(dict.fromkeys((remark, *song.remarks))))
    return replace(step, sheet=replace(step.sheet, song=song))
