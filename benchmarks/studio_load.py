"""Many clients at once against a studio that this script starts on loopback.

    python benchmarks/studio_load.py [--clients 20] [--seconds 60]

Each client uploads a tune, marks it with its own keyword and first line, and then without a pause
types, asks the real Mandarin writer for lines, undoes, looks for rhymes and exports. The exit
status is 1 on any 5xx, failed job or mixed-up song, or if the server's memory grows.
"""

import argparse
import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx2
import psutil

TUNE = Path(__file__).parents[1] / "examples" / "jasmine-flower.mid"
DIGITS = "零一二三四五六七八九"
MOST_GROWTH = 1.05


class Client:
    def __init__(self, address, number):
        self.http = httpx2.Client(base_url=f"{address}api", timeout=600, trust_env=False)
        self.mark = "".join(DIGITS[int(digit)] for digit in f"{number:03}") + "号"
        self.random = random.Random(number)
        self.statuses, self.jobs, self.mixed_up, self.check_seconds = Counter(), Counter(), 0, []
        self.job = None
        draft = self.send("POST", "/uploads", files={"file": (TUNE.name, TUNE.read_bytes())})
        self.id = draft.json()["id"]
        self.on_draft("PUT", "/brief", json={"lang": "zh", "theme": "故乡", "hook": self.mark})
        self.edit("type", line=0, text=f"{self.mark}窗前的月光")
        self.edit("lock", line=0, locked=True)

    def send(self, method, path, **options):
        response = self.http.request(method, path, **options)
        self.statuses[response.status_code] += 1
        return response

    def on_draft(self, method, route, **options):
        return self.send(method, f"/drafts/{self.id}{route}", **options)

    def edit(self, edit, **fields):
        return self.on_draft("POST", "/edits", json={"edit": edit, **fields})

    def expect(self, holds):
        self.mixed_up += not holds

    def type(self):
        text = self.mark + "风" * self.random.randrange(1, 7)
        start = time.perf_counter()
        response = self.edit("type", line=1, text=text)
        self.check_seconds.append(time.perf_counter() - start)
        draft = response.json()
        self.expect(draft["id"] == self.id and draft["brief"]["hook"] == self.mark)
        self.expect(draft["lines"][1]["text"] == text and self.mark in draft["lines"][0]["text"])

    def write(self):
        """Ask for a line with the client's mark in it, or see whether the last one has come."""
        if self.job is None:
            ask = {"ask": "around", "line": 2, "words": self.mark}
            response = self.on_draft("POST", "/jobs", json=ask)
            self.job = response.json()["id"] if response.is_success else None
            return
        job = self.send("GET", f"/jobs/{self.job}").json()
        if job["state"] not in ("waiting", "running"):
            self.job = None
            self.jobs[job["state"]] += 1
            self.expect(self.mark in (self.on_draft("GET", "").json()["lines"][2]["text"] or ""))

    def undo(self):
        if self.job is None:
            self.type()
            self.on_draft("POST", "/undo")
            self.expect(self.on_draft("POST", "/redo").json()["id"] == self.id)

    def export(self):
        suffix = self.random.choice(["mid", "txt", "json"])
        exported = self.on_draft("GET", f"/exports/{suffix}").content
        self.expect(suffix == "mid" or f"{self.mark}窗前的月光".encode() in exported)

    def look(self):
        self.on_draft("GET", "/music")
        self.on_draft("GET", "/rhymes", params={"line": 1, "slot": 8})

    def work(self, until):
        actions = [self.type] * 5 + [self.write] * 3 + [self.undo, self.export, self.look]
        while time.monotonic() < until:
            self.random.choice(actions)()

    def finish_job(self):
        while self.job:
            time.sleep(0.2)
            self.write()


@contextmanager
def studio():
    with TemporaryDirectory() as drafts:
        command = [sys.executable, "-c", "from underlay.cli import main; main()", "serve"]
        command += ["--port", "0", "--drafts", drafts]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield server.stdout.readline().strip(), psutil.Process(server.pid)
            finally:
                server.terminate()


def warm_up(client):
    """Load the model and the dictionaries, and time a check on the idle server."""
    client.look()
    client.write()
    client.finish_job()
    for _ in range(30):
        client.type()
    return median(client.check_seconds)


def run(clients, seconds, server):
    """The server's resident megabytes at each second."""
    until, memory = time.monotonic() + seconds, []
    with ThreadPoolExecutor(len(clients)) as pool:
        working = [pool.submit(client.work, until) for client in clients]
        while time.monotonic() < until:
            memory.append(server.memory_info().rss / 1e6)
            time.sleep(1)
    for client, work in zip(clients, working, strict=True):
        work.result()
        client.finish_job()
    return memory


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with studio() as (address, server):
        idle = warm_up(Client(address, 0))
        clients = [Client(address, number + 1) for number in range(options.clients)]
        memory = run(clients, options.seconds, server)

    statuses = sum((client.statuses for client in clients), Counter())
    jobs = sum((client.jobs for client in clients), Counter())
    mixed_up = sum(client.mixed_up for client in clients)
    checks = [seconds for client in clients for seconds in client.check_seconds]
    quarter = len(memory) // 4
    peaks = [max(memory[at * quarter :][:quarter]) for at in range(4)]
    growth = peaks[3] / peaks[1]
    print(f"requests   {statuses.total()}: {dict(sorted(statuses.items()))}")
    print(f"jobs       {dict(jobs)}")
    print(f"mixed up   {mixed_up}")
    print(f"memory     {', '.join(f'{peak:.0f}' for peak in peaks)} MB at most in each quarter")
    print(f"growth     {growth:.3f} from the second quarter to the last")
    print(
        f"checking   median {1000 * median(checks):.0f} ms, {median(checks) / idle:.0f} times that "
        f"of one client alone; 95th percentile {1000 * quantiles(checks, n=20)[-1]:.0f} ms"
    )
    return int(
        max(statuses) >= 500 or set(jobs) != {"done"} or mixed_up > 0 or growth > MOST_GROWTH
    )


if __name__ == "__main__":
    sys.exit(main())
