"""The errors that are the studio's own, each with the HTTP status that it is answered with."""

from http import HTTPStatus

from underlay.errors import UnderlayError


class RefusedError(UnderlayError):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class ForbiddenError(RefusedError):
    status = HTTPStatus.FORBIDDEN


class NotFoundError(RefusedError):
    status = HTTPStatus.NOT_FOUND


class ConflictError(RefusedError):
    status = HTTPStatus.CONFLICT


class TooLargeError(RefusedError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class BusyError(RefusedError):
    status = HTTPStatus.TOO_MANY_REQUESTS
