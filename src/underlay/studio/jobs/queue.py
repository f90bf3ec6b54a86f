"""The queue for writing. One job runs at a time, since one can use every core."""

import logging
import secrets
import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from underlay.errors import StoppedError, UnderlayError
from underlay.messages import Message
from underlay.studio.jobs.downloads import Downloads
from underlay.studio.refusals import BusyError, ConflictError, NotFoundError

MOST_WAITING = 8
_REMEMBERED = 256
_LAST_WAIT_SECONDS = 10

State = Literal["waiting", "running", "done", "cancelled", "failed"]


@dataclass(frozen=True, slots=True)
class Download:
    """Bytes of the model file that is being fetched."""

    done: int
    size: int | None


@dataclass(slots=True, eq=False)
class Job:
    draft: str
    lines: tuple[int, ...]
    awaited: frozenset[int] = frozenset()
    """The ids of the lines that are still to come."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: State = "waiting"
    written: tuple[int, ...] = ()
    ideas: tuple[str, ...] = ()
    download: Download | None = None
    error: Message | None = None
    stop: threading.Event = field(default_factory=threading.Event)

    @property
    def is_active(self) -> bool:
        return self.state in ("waiting", "running")

    def on_bytes(self, done: int, size: int | None) -> None:
        if self.stop.is_set():
            raise StoppedError("work.stopped")
        self.download = None if done == size else Download(done, size)


Work = Callable[[Job], None]


class Jobs:
    def __init__(self, most_waiting: int = MOST_WAITING) -> None:
        self._most_waiting = most_waiting
        self._waiting: deque[tuple[Job, Work]] = deque()
        self._known: OrderedDict[str, Job] = OrderedDict()
        self._changed = threading.Condition()
        self._warming: tuple[Job, Work] | None = None
        self._idle_job: Job | None = None
        self._closed = False
        self._downloads = Downloads()
        self._worker = threading.Thread(target=self._serve, name="writer", daemon=True)
        self._worker.start()

    def submit(self, job: Job, work: Work) -> None:
        with self._changed:
            if self.active(job.draft):
                raise ConflictError("job.running")
            if len(self._waiting) >= self._most_waiting:
                raise BusyError("job.queue_full", count=self._most_waiting)
            self._waiting.append((job, work))
            self._stop_warming()
            self._known[job.id] = job
            if len(self._known) > _REMEMBERED:
                del self._known[next(id for id, old in self._known.items() if not old.is_active)]
            self._changed.notify()

    def get(self, id: str) -> Job:
        if not (job := self._known.get(id)):
            raise NotFoundError("job.unknown")
        return job

    def active(self, draft: str) -> Job | None:
        with self._changed:
            return next((j for j in self._known.values() if j.draft == draft and j.is_active), None)

    def ahead_of(self, job: Job) -> int:
        with self._changed:
            return next((n for n, (other, _) in enumerate(self._waiting, 1) if other is job), 0)

    def cancel(self, job: Job) -> None:
        """A model cannot be stopped while it loads, but a cancelled job changes nothing more."""
        with self._changed:
            job.stop.set()
            if job.is_active:
                self._waiting = deque(entry for entry in self._waiting if entry[0] is not job)
                job.state, job.download = "cancelled", None

    def warm(self, work: Work) -> None:
        """Do this if there is nothing else to do, with no network, and only until there is."""
        with self._changed:
            self._warming = Job("", ()), work
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._stop_warming()
            for job in self._known.values():
                self.cancel(job)
            self._changed.notify()
        self._worker.join(_LAST_WAIT_SECONDS)

    def _stop_warming(self) -> None:
        if self._idle_job:
            self._idle_job.stop.set()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._warming or self._closed)
                if self._closed:
                    return
                warming, self._warming = None if self._waiting else self._warming, None
                job, work = warming or self._waiting.popleft()
                job.state, self._idle_job = "running", job if warming else None
            if warming:
                # Whatever fails here fails again, and is told, when lines are asked for.
                with suppress(Exception), self._downloads.barred():
                    work(job)
                continue
            state = self._run(job, work)
            with self._changed:
                job.state = state if job.is_active else job.state

    def _run(self, job: Job, work: Work) -> State:
        try:
            with self._downloads.watched(job.on_bytes):
                work(job)
        except Exception as error:
            # Libraries wrap the error that breaks a download off in errors of their own.
            if job.stop.is_set():
                return "cancelled"
            if isinstance(error, UnderlayError):
                job.error = error.message
            else:
                logging.getLogger(__name__).exception("Writing failed.")
                job.error = Message("job.fault")
            return "failed"
        finally:
            job.download = None
        return "done"
