import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import hf_hub_download

from tests.studio.helpers import eventually, ok
from underlay.studio.jobs.queue import MOST_WAITING, Job, Jobs

MODEL_BYTES = 4_000_000


def test_cancelling_stops_the_writer_and_keeps_the_lines_so_far(studio, writer):
    draft, writer.hold_at = studio.example(), 1
    job = ok(draft.submit("finish"))
    assert writer.holding.wait(120)
    reached = []
    writer.revise = lambda index, line: reached.append(index) or line
    ok(studio.client.delete(f"/api/jobs/{job['id']}"))
    assert studio.ended(job)["state"] == "cancelled"
    assert reached == [1]
    assert draft.each("finished") == [True] + [False] * 5


def test_a_full_queue_answers_429_while_checking_goes_on(studio, writer):
    writer.hold_at = 0
    running, *waiting, refused = (studio.start("metre", metre="3") for _ in range(MOST_WAITING + 2))
    ok(running.submit("finish"))
    assert writer.holding.wait(120)
    jobs = [ok(draft.submit("finish")) for draft in waiting]
    assert [job["ahead"] for job in jobs] == list(range(1, MOST_WAITING + 1))

    response = refused.submit("finish")
    assert (response.status_code, response.headers["retry-after"]) == (429, "2")
    assert running.submit("finish").status_code == 409
    assert refused.edit("type", 0, text="Too long a line")[0]["problems"]

    assert ok(studio.client.delete(f"/api/jobs/{jobs[0]['id']}"))["state"] == "cancelled"
    last = ok(refused.submit("finish"))
    writer.hold_at = None
    assert studio.ended(last)["state"] == "done"
    assert waiting[0].each("text") == [None]
    assert len(writer.calls) == MOST_WAITING + 1


def test_a_fault_fails_its_job_and_not_the_next(studio, writer):
    draft, sound = studio.start("metre", metre="3"), writer.revise
    writer.revise = lambda index, line: 1 / 0
    assert studio.ended(ok(draft.submit("finish")))["state"] == "failed"
    writer.revise = sound
    assert all(draft.ask("finish"))


@pytest.fixture
def hub():
    """A model hub on loopback, which sends a quarter of its one file and then waits to go on."""
    go_on = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", '"weights"')
            self.send_header("Content-Length", str(MODEL_BYTES))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(bytes(MODEL_BYTES // 4))
            go_on.wait()
            self.wfile.write(bytes(MODEL_BYTES * 3 // 4))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.go_on = go_on
        threading.Thread(target=server.serve_forever).start()
        yield server
        go_on.set()
        server.shutdown()


@pytest.mark.parametrize(("cancel", "state", "kept"), [(False, "done", 1), (True, "cancelled", 0)])
def test_a_download_shows_its_progress_and_can_be_broken_off(
    hub, tmp_path, monkeypatch, cancel, state, kept
):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    where = {"endpoint": f"http://127.0.0.1:{hub.server_port}", "cache_dir": tmp_path}
    jobs, job = Jobs(), Job("draft", ())
    jobs.submit(job, lambda _: hf_hub_download("a/b", "model.safetensors", token=False, **where))
    eventually(lambda: job.download and job.download.done == MODEL_BYTES // 4)
    assert job.download.size == MODEL_BYTES
    if cancel:
        jobs.cancel(job)
    hub.go_on.set()
    eventually(lambda: not job.is_active)
    jobs.close()
    assert (job.state, len(list(tmp_path.rglob("model.safetensors")))) == (state, kept)
