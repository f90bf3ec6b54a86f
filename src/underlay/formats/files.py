"""Reading a file within a limit, and replacing one atomically."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from underlay.errors import InputError
from underlay.formats.limits import check_size


def load(path: Path, limit: int) -> bytes:
    try:
        check_size(size := path.stat().st_size, limit)
        with path.open("rb") as file:
            data = file.read((size or limit) + 1)  # A pipe has no size to check beforehand.
    except FileNotFoundError:
        raise InputError("There is no such file. Check the path.") from None
    except IsADirectoryError:
        raise InputError("This is a folder. Name a file in it.") from None
    except OSError as error:
        raise InputError(f"Cannot read the file: {error.strerror}. Check the path.") from None
    check_size(len(data), limit)
    if not data or data.isspace():
        raise InputError("The file is empty. Save or export it again.")
    return data


def check_writable(path: Path) -> None:
    folder = Path(os.path.realpath(path)).parent
    if not os.path.isdir(folder):  # noqa: PTH112 - unlike Path.is_dir, this never raises
        raise InputError(f"There is no folder {path.parent}. Create it first.")
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError("This is a folder. Name a file to save to.")
    if not os.access(folder, os.W_OK) or (
        os.access(path, os.F_OK) and not os.access(path, os.W_OK)
    ):
        raise InputError("Writing here is not permitted. Save somewhere else.")


def replace_atomically(path: Path, data: bytes) -> None:
    """Afterwards the file holds either all of `data` or just what it held before."""
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    draft = target.with_name(f".underlay-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot save: {error.strerror}. Save somewhere else.") from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Puts the path in front of any InputError, so that the formats need not know it."""
    try:
        yield
    except InputError as error:
        raise InputError(" ".join(f"{path}: {error}".splitlines())) from error
