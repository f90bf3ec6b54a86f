import threading

import pytest

from tests.studio.helpers import MODEL_BYTES, eventually, ok
from tests.writing.fakes import FakeWriter, without_models
from underlay.studio.jobs.queue import MOST_WAITING, Job, Jobs


def test_cancelling_stops_the_writer_and_keeps_the_lines_so_far(studio, writer):
    draft, writer.hold_at = studio.example(), 1
    job = ok(draft.submit("finish"))
    assert writer.holding.wait(120)
    reached = []
    writer.revise = lambda index, line: reached.append(index) or line
    assert ok(studio.client.delete(f"/api/jobs/{job['id']}"))["state"] == "cancelled"
    writer.hold_at = None
    eventually(lambda: reached)
    studio.start("metre", metre="3").ask("finish")
    assert reached[:2] == [1, 0]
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


@pytest.mark.parametrize(("cancel", "state", "kept"), [(False, "done", 1), (True, "cancelled", 0)])
def test_a_download_shows_its_progress_and_can_be_broken_off(hub, tmp_path, cancel, state, kept):
    jobs, job = Jobs(), Job("draft", ())
    jobs.submit(job, lambda _: hub.fetch())
    eventually(lambda: job.download and job.download.done == MODEL_BYTES // 4)
    assert job.download.size == MODEL_BYTES
    if cancel:
        jobs.cancel(job)
    hub.go_on.set()
    eventually(lambda: not job.is_active)
    jobs.close()
    assert (job.state, len(list(tmp_path.rglob("model.safetensors")))) == (state, kept)


def test_a_job_is_cancelled_at_once_while_its_model_loads(studio, writer, monkeypatch):
    loading, loaded = threading.Event(), threading.Event()

    def load(lang):
        loading.set()
        loaded.wait(120)
        return FakeWriter(lang)

    without_models(monkeypatch, load)
    draft = studio.example()
    job = ok(draft.submit("finish"))
    assert loading.wait(120)
    assert ok(studio.client.delete(f"/api/jobs/{job['id']}"))["state"] == "cancelled"
    again = ok(draft.submit("rewrite", lines=[0]))
    loaded.set()
    assert studio.ended(again)["state"] == "done"
    assert draft.each("finished") == [True] + [False] * 5


def test_warming_runs_the_writer_of_the_drafts_language_and_leaves_the_draft(studio, writer):
    draft = studio.example("jasmine-flower")
    assert draft.send("POST", "/warm").status_code == 204
    _, request = eventually(lambda: writer.calls)[0]
    assert request.brief.lang == "zh"
    assert (draft.view["job"], draft.view["can_undo"]) == (None, False)


def test_warming_downloads_nothing(hub, tmp_path):
    jobs, tried = Jobs(), threading.Event()
    hub.go_on.set()

    def fetch(_):
        tried.set()
        hub.fetch()

    jobs.warm(fetch)
    assert tried.wait(120)
    jobs.close()
    assert not list(tmp_path.rglob("model.safetensors"))
