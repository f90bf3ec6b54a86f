"""Messages as the page shows them, and refusals as the API gives them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from typing import Self

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from underlay.errors import UnderlayError
from underlay.messages import Argument, Message, Wordings, catalogue
from underlay.studio.refusals import BusyError, RefusedError

_RETRY_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Refusal:
    detail: str
    """The cause, then the remedy."""
    code: str
    arguments: Mapping[str, Argument]


@dataclass(frozen=True, slots=True)
class Wording:
    """In the page's language, and naming its controls where the command line names flags."""

    language: str = "en"

    @classmethod
    def for_client(cls, headers: Headers) -> Self:
        return cls("zh" if headers.get("accept-language", "").lower().startswith("zh") else "en")

    def __call__(self, said: str) -> str:
        """What the release stored is plain text, and stays as it is."""
        if isinstance(said, Message):
            said = said.worded(self._control, page_wordings(self.language))
        return _encodable(said)

    def refusal(self, error: UnderlayError) -> JSONResponse:
        status = error.status if isinstance(error, RefusedError) else RefusedError.status
        arguments = {k: self(v) if isinstance(v, str) else v for k, v in error.arguments.items()}
        return JSONResponse(
            asdict(Refusal(self(error.message), _encodable(error.code), arguments)),
            status,
            {"Retry-After": str(_RETRY_SECONDS)} if isinstance(error, BusyError) else None,
        )

    def _control(self, option: str) -> str:
        return page_wordings(self.language).get(f"control.{option}", option)


@cache
def page_wordings(language: str) -> Wordings:
    own = {
        c.removeprefix("page."): said for c, said in catalogue().items() if c.startswith("page.")
    }
    english = {**catalogue(), **own}
    return english if language == "en" else {**english, **catalogue(language)}


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(UnderlayError)
    def refused(request: Request, error: UnderlayError) -> JSONResponse:
        return Wording.for_client(request.headers).refusal(error)

    @app.exception_handler(HTTPException)
    def unreadable(request: Request, error: HTTPException) -> JSONResponse:
        """FastAPI wraps whatever goes wrong while it reads a body."""
        if isinstance(error.__cause__, UnderlayError):
            return refused(request, error.__cause__)
        cause = RefusedError("studio.malformed", place=request.url.path, fault=error.detail)
        answer = refused(request, cause)
        answer.status_code = error.status_code
        answer.headers.update(error.headers or {})
        return answer

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        return refused(request, RefusedError("studio.malformed", place=place, fault=first["msg"]))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
