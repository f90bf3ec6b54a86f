"""A client of the studio's API, a writer that can be held up, and a server on loopback."""

import socket
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import uvicorn

import underlay
from underlay.studio.app import create_app
from underlay.studio.drafts.store import Store

EXAMPLES = Path(__file__).parents[2] / "examples"
MODEL_BYTES = 4_000_000
CHORUS_TWICE = """[Chorus]
We sing the night away
And wait for morning light

[Verse]
The river runs so slow

[Chorus]
We sing the night away
And wait for morning light
"""


class Writer:
    """`polish`, which waits before the line `hold_at` until that is set to None."""

    def __init__(self):
        self.hold_at = None
        self.holding = threading.Event()
        self.calls = []
        self.revise = lambda index, line: line

    def __call__(self, song, *, request):
        self.calls.append((song, request))

        def held(index, line):
            while index == self.hold_at and not request.stop.wait(0.01):
                self.holding.set()
            if request.on_line:
                request.on_line(index, self.revise(index, line))

        song = underlay.polish(song, request=request, on_line=held)
        return underlay.Song(lines=tuple(map(self.revise, range(len(song.lines)), song.lines)))


def eventually(get):
    deadline = time.monotonic() + 120
    while not (found := get()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def ok(response):
    assert response.is_success, response.text
    return response.json()


class Studio:
    def __init__(self, client):
        self.client = client

    def start(self, start, **fields):
        return Draft(self.client, self.client.post("/api/drafts", json={"start": start, **fields}))

    def example(self, name="twinkle"):
        return self.start("example", example=name)

    def lyric(self, text=CHORUS_TWICE):
        return self.start("lyric", text=text)

    def upload(self, path):
        files = {"file": (path.name, path.read_bytes())}
        return Draft(self.client, self.client.post("/api/uploads", files=files))

    def ended(self, job):
        def ending():
            now = ok(self.client.get(f"/api/jobs/{job['id']}"))
            return now["state"] not in ("waiting", "running") and now

        return eventually(ending)


class Draft:
    def __init__(self, client, response):
        self.client = client
        self.path = f"/api/drafts/{ok(response)['id']}"

    def send(self, method, route="", **options):
        return self.client.request(method, self.path + route, **options)

    @property
    def view(self):
        return ok(self.send("GET"))

    def each(self, field):
        return [line[field] for line in self.view["lines"]]

    @property
    def lengths(self):
        return list(map(len, self.each("slots")))

    def edit(self, edit, line, gesture=None, **fields):
        body = {"edit": edit, "line": line, **fields}
        params = {"gesture": gesture} if gesture else {}
        return ok(self.send("POST", "/edits", json=body, params=params))["lines"]

    def brief(self, **fields):
        return ok(self.send("PUT", "/brief", json=fields))

    def submit(self, ask, **fields):
        return self.send("POST", "/jobs", json={"ask": ask, "seed": 1, **fields})

    def ask(self, ask, **fields):
        job = Studio(self.client).ended(ok(self.submit(ask, **fields)))
        assert job["state"] == "done", job["error"]
        return self.each("text")

    def export(self, suffix, folder):
        response = self.send("GET", f"/exports/{suffix}")
        assert response.is_success, response.text
        (path := folder / f"export.{suffix}").write_bytes(response.content)
        return path


@contextmanager
def serving(folder, port=0, **options):
    with socket.create_server(("127.0.0.1", port)) as listener, closing(Store(folder)) as store:
        app = create_app(store, **options)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            query = f"?token={app.state.token}" if app.state.token else ""
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/{query}"
        finally:
            server.should_exit = True
            thread.join()
