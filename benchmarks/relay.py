"""A chat endpoint whose model is whoever answers the files in a folder.

python -m benchmarks.relay FOLDER [--port 8765]

Each request appears as FOLDER/N.asked.md, and waits for FOLDER/N.answer.md. This lets a model that
has no API be measured as an endpoint. Raise UNDERLAY_TIMEOUT for it.
"""

import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

import typer

GLANCE_SECONDS = 0.5


def main(folder: Path, port: int = 8765) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    numbers = count(len(list(folder.glob("*.asked.md"))) + 1)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            turns = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
            asked = "\n\n".join(f"## {turn['role']}\n\n{turn['content']}" for turn in turns)
            number = next(numbers)
            (folder / f"{number}.asked.md").write_text(asked + "\n", "utf-8")
            while not (answer := folder / f"{number}.answer.md").exists():
                time.sleep(GLANCE_SECONDS)
            time.sleep(GLANCE_SECONDS)  # The answer may still be being written.
            choice = {"message": {"content": answer.read_text("utf-8")}, "finish_reason": "stop"}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

    ThreadingHTTPServer(("127.0.0.1", port), Handler).serve_forever()


if __name__ == "__main__":
    typer.run(main)
