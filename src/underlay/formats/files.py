"""Reading a file within a limit, and replacing one atomically."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from underlay.errors import InputError
from underlay.formats.limits import check_size
from underlay.messages import Argument, Message


class FileError(InputError):
    """An error with a path in front of it. Its code and arguments are still the cause's."""

    @property
    def cause(self) -> Message:
        message = self.message
        while message.code == "file.blamed":
            message = cast(Message, message.arguments["cause"])
        return message

    @property
    def code(self) -> str:
        return self.cause.code

    @property
    def arguments(self) -> Mapping[str, Argument]:
        return self.cause.arguments


def load(path: Path, limit: int) -> bytes:
    try:
        check_size(size := path.stat().st_size, limit)
        with path.open("rb") as file:
            data = file.read((size or limit) + 1)  # A pipe has no size to check beforehand.
    except FileNotFoundError:
        raise InputError("file.missing") from None
    except IsADirectoryError:
        raise InputError("file.is_folder") from None
    except OSError as error:
        raise InputError("file.unreadable", reason=str(error.strerror)) from None
    check_size(len(data), limit)
    if not data or data.isspace():
        raise InputError("file.empty")
    return data


def check_writable(path: Path) -> None:
    folder = Path(os.path.realpath(path)).parent
    if not os.path.isdir(folder):  # noqa: PTH112 - unlike Path.is_dir, this never raises
        raise InputError("file.no_folder", folder=str(path.parent))
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError("file.target_is_folder")
    if not os.access(folder, os.W_OK) or (
        os.access(path, os.F_OK) and not os.access(path, os.W_OK)
    ):
        raise InputError("file.not_permitted")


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
        raise InputError("file.not_saved", reason=str(error.strerror)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Puts the path in front of any InputError, so that the formats need not know it."""
    try:
        yield
    except InputError as error:
        raise FileError("file.blamed", path=str(path), cause=error.message) from error
