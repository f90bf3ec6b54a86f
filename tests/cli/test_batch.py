import json

import pytest

import underlay as library
from tests.launcher import torchrun
from tests.qa.tiny import write_rows
from tests.unilg.tiny import writer_network


@pytest.fixture
def orders(tmp_path):
    writer_network().save(model := tmp_path / "writer")
    brief = {"tune": "4", "keywords": ["月光"], "model": str(model), "retry": "none"}
    return [{**brief, "seed": n, "output": str(tmp_path / f"{n}.json")} for n in range(5)]


def reports(out):
    return {row["line"]: row for row in map(json.loads, out.splitlines())}


def test_a_stopped_batch_goes_on_where_it_was(underlay, orders, tmp_path, monkeypatch):
    file, write, seeds = write_rows(tmp_path / "briefs.jsonl", orders), library.write, []

    def stop_once(tune, **brief):
        seeds.append(brief["seed"])
        if len(seeds) == 3:
            raise KeyboardInterrupt
        return write(tune, **brief)

    monkeypatch.setattr(library, "write", stop_once)
    assert underlay("batch", file).status != 0
    done = underlay("batch", file)
    assert (done.status, seeds) == (0, [0, 1, 2, 2, 3, 4])
    assert [row["written"] for row in reports(done.out).values()] == [False] * 2 + [True] * 3
    assert all("月光" in library.read(order["output"]).lines[0].text for order in orders)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"keyword": "月光"}, '"keyword"'),
        ({"seed": "1"}, '"seed"'),
        ({"output": "a\0.json"}, '"output"'),
        ({"output": "song.doc"}, "cannot be saved as .doc"),
        ({"tune": "absent.mid"}, "absent.mid"),
        ({"keywords": "天边风雨来"}, "天边风雨来"),
    ],
)
def test_a_bad_row_costs_no_other(underlay, orders, tmp_path, change, message):
    done = underlay("batch", write_rows(tmp_path / "b.jsonl", [orders[0] | change, orders[1]]))
    bad, good = reports(done.out).values()
    assert (done.status, message in bad["error"], good["written"]) == (2, True, True)
    assert "line 1" in done.err


def test_two_rows_cannot_share_an_output(underlay, orders, tmp_path):
    (file := tmp_path / "b.jsonl").write_text("{0}\r\n\r\n{0}\r\n[".format(json.dumps(orders[0])))
    rows = reports(underlay("batch", file).out)
    assert ("Line 1" in rows[3]["error"], "JSON" in rows[4]["error"]) == (True, True)


def test_two_processes_write_each_song_once_though_one_has_only_bad_rows(orders, tmp_path):
    rows = [row for order in orders for row in (order, {})]
    done = torchrun("underlay", "batch", write_rows(tmp_path / "b.jsonl", rows))
    printed = [json.loads(row) for row in done.stdout.splitlines()]
    assert sorted(row["line"] for row in printed) == list(range(1, 11))
    assert [row["output"] for row in printed if row.get("written")] == [o["output"] for o in orders]
    assert done.returncode != 0
