"""What the models have worked out, kept on disk so that a stopped run goes on where it was."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from underlay.errors import InputError

T = TypeVar("T")
# Part of every key. Raise it when a change to the code changes what the models would return.
_FORMAT = 2


def default_path() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "underlay/qa.sqlite"


def fingerprint(model: str | Path) -> str:
    """A hub model is known by its name. A folder can be trained further, so its files count."""
    if not (folder := Path(model)).is_dir():
        return str(model)
    files = sorted(file for file in folder.resolve().iterdir() if file.is_file())
    return repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])


class Cache:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, it lasts as long as the process."""
        self._path = path
        try:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path or ":memory:", timeout=60, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise self._unusable(error) from error
        self._execute("CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value TEXT)")

    def recall(self, inputs: Sequence[object], compute: Callable[[], T]) -> T:
        """`inputs` must settle the result, and both must be plain JSON."""
        key = hashlib.sha256(json.dumps([_FORMAT, *inputs]).encode()).digest()
        if row := self._execute("SELECT value FROM results WHERE key = ?", key):
            result: T = json.loads(row[0])
        else:
            result = compute()
            self._execute("INSERT OR REPLACE INTO results VALUES (?, ?)", key, json.dumps(result))
        return result

    def close(self) -> None:
        self._database.close()

    def _execute(self, statement: str, *values: object) -> Any:
        try:
            return self._database.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            raise self._unusable(error) from error

    def _unusable(self, error: Exception) -> InputError:
        return InputError("questions.no_cache", path=str(self._path), reason=str(error))
