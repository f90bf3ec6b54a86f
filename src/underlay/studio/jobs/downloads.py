"""Watching model downloads, and breaking them off.

The hub's own progress bars go to the terminal, and it cannot be cancelled. But all that it fetches
comes through one HTTP client, whose response bodies are counted here.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

import httpx2
import huggingface_hub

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


class Downloads:
    """One for a process, since the hub has one client."""

    def __init__(self) -> None:
        self._on_bytes: OnBytes | None = None
        self._hooks = huggingface_hub.get_session().event_hooks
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

    def _client(self) -> httpx2.Client:
        hooks = {"request": self._hooks["request"], "response": [self._count]}
        return httpx2.Client(event_hooks=hooks, follow_redirects=True, timeout=None)

    def _count(self, response: httpx2.Response) -> None:
        if self._on_bytes:
            response.stream = _CountedStream(response, self._on_bytes)
