"""A chat server on this machine that answers from a script."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace

STALL = object()


def says(content, finish="stop", **message):
    choice = {"finish_reason": finish, "message": {"content": content, **message}}
    return 200, {"choices": [choice]}, {}


def fails(status, message="no", **headers):
    return status, {"error": {"message": message}}, {"Retry-After": "0.01", **headers}


@contextmanager
def scripted(*script):
    """Each request gets the next step, which may be plain text, and the last step repeats."""
    requests, closing = [], Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked = body["messages"][-1]["content"]
            requests.append(
                SimpleNamespace(path=self.path, headers=self.headers, asked=asked, **body)
            )
            step = script[min(len(requests), len(script)) - 1]
            if step is STALL:
                closing.wait()
                return
            status, answer, headers = says(step) if isinstance(step, str) else step
            data = json.dumps(answer).encode()
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", len(data))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", requests=requests)
        finally:
            closing.set()
            server.shutdown()
