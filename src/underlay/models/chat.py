"""Asking a server that speaks OpenAI's chat completions, within a bounded time."""

import os
import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from threading import Event, Thread
from typing import NamedTuple

import httpx2
import openai
from openai.types.chat import ChatCompletion, ChatCompletionMessageParam

from underlay.errors import InputError, ModelError
from underlay.models.endpoint import Endpoint
from underlay.request import heed

Turn = ChatCompletionMessageParam

_RETRIES = 2
_CONNECTING_SECONDS, _GLANCE_SECONDS = 10.0, 0.1
_LONGEST_DETAIL = 200
_SHORTEST_SECRET = 6
"""A shorter key, such as "x", is a stand-in for a server that wants none."""
_OWN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}


class Reply(NamedTuple):
    text: str
    is_cut_off: bool = False


class Chat:
    def __init__(self, endpoint: Endpoint, stop: Event | None = None) -> None:
        self.endpoint, self._stop = endpoint, stop
        self._key = os.environ.get("UNDERLAY_API_KEY", "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise InputError("endpoint.odd_key")

    def ask(self, turns: Sequence[Turn]) -> Reply:
        """The client tries again after a 429 or a 5xx, and waits as long as Retry-After says."""
        place, model = self.endpoint.place, self.endpoint.model
        # The library's errors are not chained, since they hold the request with its key.
        try:
            with self._client() as client:
                create = client.chat.completions.create
                choice = self._waiting(lambda: create(model=model, messages=turns)).choices[0]
            text = choice.message.content or choice.message.refusal or ""
            return Reply(self._without_key(text), choice.finish_reason == "length")
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        except (TimeoutError, openai.APITimeoutError):
            seconds = self.endpoint.seconds
            raise ModelError("endpoint.stalled", place=place, seconds=seconds) from None
        except openai.APIConnectionError:
            raise ModelError("endpoint.unreachable", place=place) from None
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            raise ModelError("endpoint.no_chat", place=place) from None

    def _client(self) -> openai.OpenAI:
        """No redirect is followed and no proxy stands before this machine, for the key's sake."""
        http = httpx2.Client(
            follow_redirects=False,
            trust_env=not self.endpoint.is_on_this_machine,
            event_hooks={"request": [self._sign]},
        )
        return openai.OpenAI(
            base_url=self.endpoint.url,
            api_key="unused",
            timeout=httpx2.Timeout(self.endpoint.seconds, connect=_CONNECTING_SECONDS),
            max_retries=_RETRIES,
            http_client=http,
        )

    def _sign(self, request: httpx2.Request) -> None:
        """The library adds headers from the OPENAI_ variables, which belong to another service."""
        for name in set(request.headers) - _OWN_HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def _waiting(self, call: Callable[[], ChatCompletion]) -> ChatCompletion:
        """A socket's timeout would neither end a trickle nor heed `stop`."""
        outcome: Future[ChatCompletion] = Future()

        def run() -> None:
            try:
                outcome.set_result(call())
            except Exception as error:
                outcome.set_exception(error)

        Thread(target=run, daemon=True).start()
        deadline = time.monotonic() + self.endpoint.seconds
        while not wait([outcome], _GLANCE_SECONDS).done and time.monotonic() < deadline:
            heed(self._stop)
        return outcome.result(timeout=0)

    def _refusal(self, error: openai.APIStatusError) -> ModelError:
        place, status = self.endpoint.place, error.status_code
        if status in (401, 403):
            return ModelError("endpoint.bad_key" if self._key else "endpoint.no_key", place=place)
        if status == 404:
            return ModelError("endpoint.not_found", place=place, model=self.endpoint.model)
        if status == 429:
            return ModelError("endpoint.busy", place=place)
        said = error.body.get("message") if isinstance(error.body, dict) else error.body
        words = " ".join(self._without_key(str(said or error.response.reason_phrase)).split())
        detail = "".join(filter(str.isprintable, words))[:_LONGEST_DETAIL]
        return ModelError("endpoint.failed", place=place, status=status, detail=detail)

    def _without_key(self, text: str) -> str:
        """Some servers echo what they were sent."""
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text
