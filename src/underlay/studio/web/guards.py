"""What keeps other web sites, and other people on the network, out of the drafts."""

import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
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
    """Refuses foreign hosts and origins, strangers and large bodies, and confines the page."""

    def __init__(self, app: ASGIApp, host: str, token: str | None) -> None:
        self._app = app
        self._host = host.lower()
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        connection = HTTPConnection(scope)
        if answer := self._turn_away(connection) or self._let_in(connection):
            return await answer(scope, receive, send_confined)
        limit = MAX_UPLOAD_BYTES if scope["path"] == UPLOAD_PATH else MAX_JSON_BYTES
        return await self._app(scope, _capped(receive, connection.headers, limit), send_confined)

    def _turn_away(self, connection: HTTPConnection) -> Response | None:
        headers = connection.headers
        host, refuse = headers.get("host", ""), Wording.for_client(headers).refusal
        if not self._is_ours(host):
            return refuse(ForbiddenError("studio.foreign_host"))
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return refuse(ForbiddenError("studio.foreign_origin"))
        shown = (
            connection.query_params.get("token", ""),
            connection.cookies.get(_cookie_name(connection), ""),
            headers.get("authorization", "").partition(" ")[2],
        )
        if self._token and not any(map(self._is_token, shown)):
            return refuse(ForbiddenError("studio.no_token"))
        return None

    def _let_in(self, connection: HTTPConnection) -> Response | None:
        """The printed address trades its token for a cookie, and the token leaves the address."""
        token = connection.query_params.get("token", "")
        if connection.scope["path"] != "/" or not self._is_token(token):
            return None
        welcome = RedirectResponse("/")
        welcome.set_cookie(_cookie_name(connection), token, httponly=True, samesite="lax")
        return welcome

    def _is_token(self, shown: str) -> bool:
        return bool(self._token) and secrets.compare_digest(
            shown.encode(), f"{self._token}".encode()
        )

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


def token_for(host: str) -> str | None:
    """One is needed wherever other computers can connect."""
    return None if is_loopback(host) else secrets.token_urlsafe(24)


def _cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies among a computer's ports, on each of which may be a studio."""
    return f"underlay-{connection.headers['host'].rpartition(':')[2].strip(']')}"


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
