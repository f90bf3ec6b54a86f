"""How the studio says no: a 4xx status, and one line with the cause and the remedy."""

import re
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from underlay.errors import UnderlayError

_RETRY_SECONDS = 2
_CONTROLS = {
    "use --rhyme free": "set the rhyme to free",
    "use --lang zh": "set the language to Mandarin",
    "use --lang en": "set the language to English",
    "--bpm": "“Tempo”",
    "--all-notes": "“Keep notes without words”",
    "--encoding": "encoding",
    "--time": "“Time signature”",
    "--pickup": "“Pickup beats”",
    "--verse": "“Verse number”",
    "--track": "“Tune number”",
}
_FLAG = re.compile("|".join(_CONTROLS))


class Refusal(BaseModel):
    detail: str


class RefusedError(UnderlayError):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class NotFoundError(RefusedError):
    status = HTTPStatus.NOT_FOUND


class ConflictError(RefusedError):
    status = HTTPStatus.CONFLICT


class BusyError(RefusedError):
    status = HTTPStatus.TOO_MANY_REQUESTS


def for_the_page(message: str) -> str:
    """The library's remedies name flags of the command line; the page has controls for them."""
    return _FLAG.sub(lambda flag: _CONTROLS[flag[0]], message)


def refuse(status: int, message: str) -> JSONResponse:
    busy = status == BusyError.status
    return JSONResponse(
        {"detail": message.encode(errors="replace").decode()},
        status,
        {"Retry-After": str(_RETRY_SECONDS)} if busy else None,
    )


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(UnderlayError)
    def refused(_: Request, error: UnderlayError) -> JSONResponse:
        status = error.status if isinstance(error, RefusedError) else RefusedError.status
        return refuse(status, for_the_page(str(error)))

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        return refuse(RefusedError.status, f"At {place}: {first['msg']}.")
