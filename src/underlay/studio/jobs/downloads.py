"""Watching model downloads, and breaking them off.

The hub's own progress bars go to the terminal, and it cannot be cancelled. But all that it fetches
comes through one HTTP client, whose response bodies are counted here.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import cast

import httpx2
import huggingface_hub
from huggingface_hub.errors import OfflineModeIsEnabled

OnBytes = Callable[[int, int | None], None]
"""Told the bytes of a file so far, and its size. It raises to break the download off."""


class _CountedStream(httpx2.SyncByteStream):
    def __init__(self, response: httpx2.Response, on_bytes: OnBytes) -> None:
        self._stream = cast(httpx2.SyncByteStream, response.stream)
        self._size = int(response.headers.get("content-length", 0)) or None
        self._on_bytes = on_bytes

    def __iter__(self) -> Iterator[bytes]:
        done = 0
        for chunk in self._stream:
            done += len(chunk)
            self._on_bytes(done, self._size)
            yield chunk

    def close(self) -> None:
        self._stream.close()


@cache
def _hubs_own_hooks() -> list[Callable[..., object]]:
    return huggingface_hub.get_session().event_hooks["request"]


class Downloads:
    """One for a process, since the hub has one client."""

    def __init__(self) -> None:
        self._on_bytes: OnBytes | None = None
        self._is_barred = False
        self._hooks = _hubs_own_hooks()
        # Xet transfers go round the client. Without them the hub sends the same files over HTTP.
        huggingface_hub.constants.HF_HUB_DISABLE_XET = True
        huggingface_hub.set_client_factory(self._client)

    @contextmanager
    def watched(self, on_bytes: OnBytes) -> Iterator[None]:
        self._on_bytes = on_bytes
        try:
            yield
        finally:
            self._on_bytes = None

    @contextmanager
    def barred(self) -> Iterator[None]:
        """The hub then makes do with what is in its cache."""
        self._is_barred = True
        try:
            yield
        finally:
            self._is_barred = False

    def _client(self) -> httpx2.Client:
        hooks: dict[str, list[Callable[..., object]]] = {
            "request": [self._bar, *self._hooks],
            "response": [self._count],
        }
        return httpx2.Client(event_hooks=hooks, follow_redirects=True, timeout=None)

    def _bar(self, request: httpx2.Request) -> None:
        if self._is_barred:
            raise OfflineModeIsEnabled(request.url)

    def _count(self, response: httpx2.Response) -> None:
        if self._on_bytes:
            response.stream = _CountedStream(response, self._on_bytes)
