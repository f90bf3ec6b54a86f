"""Which chat server the user has named, if any. Without one, nothing leaves the machine."""

import math
import os
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from underlay.errors import InputError
from underlay.models.writers import is_local

OFF = "none"
_SECONDS = 120.0


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    seconds: float = _SECONDS
    """How long one reply may take, with its retries."""

    @classmethod
    def named(cls, url: str | None, model: str | None) -> Self | None:
        """What is not given is taken from the environment, unless `model` is on this machine."""
        if url is None and not (model and is_local(model)):
            url = os.environ.get("UNDERLAY_ENDPOINT")
        if not (url := (url or "").strip()) or url == OFF:
            return None
        address = _address(url)
        if not (model := model or os.environ.get("UNDERLAY_MODEL")):
            raise InputError("endpoint.no_model")
        return cls(address, model, _seconds())

    @property
    def place(self) -> str:
        """The host and port, which are all of the address that is ever shown."""
        return urlsplit(self.url).netloc

    @property
    def is_on_this_machine(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


def _address(typed: str) -> str:
    """Servers print their address without /v1, and their manuals with the whole route."""
    import httpx2  # Only those who name an endpoint need wait for it.

    try:
        url = httpx2.URL(typed)
    except httpx2.InvalidURL:
        raise InputError("endpoint.no_address") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError("endpoint.no_address")
    if url.userinfo or url.query:
        raise InputError("endpoint.secret_in_address")
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return str(url.copy_with(path=path or "/v1", fragment=None))


def _seconds() -> float:
    typed = os.environ.get("UNDERLAY_TIMEOUT") or _SECONDS
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 24 * 3600:
        raise InputError("endpoint.no_seconds", typed=typed)
    return seconds
