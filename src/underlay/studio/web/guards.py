"""What keeps other web sites out of a server that has no passwords."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from underlay.formats.limits import MEGABYTE
from underlay.studio.refusals import ForbiddenError, TooLargeError
from underlay.studio.web.wording import Wording

UPLOAD_PATH = "/api/uploads"
MAX_UPLOAD_BYTES = 50 * MEGABYTE
MAX_JSON_BYTES = 1 * MEGABYTE

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guards:
    """Refuses foreign hosts, foreign origins and large bodies, and confines the page."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._host = host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        if objection := self._objection(headers):
            refusal = Wording.for_client(headers).refusal(objection)
            return await refusal(scope, receive, send_confined)
        limit = MAX_UPLOAD_BYTES if scope["path"] == UPLOAD_PATH else MAX_JSON_BYTES
        return await self._app(scope, _capped(receive, headers, limit), send_confined)

    def _objection(self, headers: Headers) -> ForbiddenError | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return ForbiddenError("studio.foreign_host")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return ForbiddenError("studio.foreign_origin")
        return None

    def _is_ours(self, host: str) -> bool:
        """A site can point its own name at this machine, but it cannot pose as an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name == self._host or is_loopback(name):
                return True
            ip_address(name)
        except ValueError:
            return False
        return not is_loopback(self._host)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _capped(receive: Receive, headers: Headers, limit: int) -> Receive:
    """Bytes are counted as they come, since a body need not declare its length."""
    declared = int(headers.get("content-length", 0))
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        if declared <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise TooLargeError("studio.too_large", megabytes=limit // MEGABYTE)

    return receive_within_limit
