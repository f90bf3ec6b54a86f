import json
import math
from types import SimpleNamespace

import pytest
import torch
from safetensors.torch import load_file

from tests.cbart import tiny
from tests.launcher import torchrun
from tests.qa.tiny import rows, save_reader, write_rows
from tests.research.corpora.test_english import LINES
from tests.research.training.worker import BATCHES, Regression
from tests.unilg.tiny import save_backbone, writer_network
from tests.unilg.tiny_english import save_causal_model
from underlay.research.training.loop import train

RUNS = ["beats", "writer", "backbone", "adapter", "structure", "weave", "auxiliary"]


def commands(folder):
    def songs(name, *verses):
        records = [{"sections": [{"label": "verse", "lines": lines}]} for lines in verses]
        return write_rows(folder / f"{name}.jsonl", records)

    line = [{"text": char, "onset": n, "word_end": True} for n, char in enumerate("天边风雨来")]
    records = [{"id": f"song {n}", "meter": "4/4", "lines": [line]} for n in range(40)]
    aligned = write_rows(folder / "aligned.jsonl", records)
    zh, en = songs("zh", ["天边风雨来", "看海"], ["你走下山"]), songs("en", LINES)
    sentences = folder / "sentences.txt"
    sentences.write_text("\n".join(tiny.SENTENCES))
    writer_network().save(folder / "start")
    save_backbone(folder / "mt5")
    causal, reader = save_causal_model(folder / "lm"), save_reader(folder / "reader")
    taught, dev = (write_rows(folder / f"{room}.jsonl", rows(20, room)) for room in ("a", "attic"))
    readers = ["--model", reader, "--encoder", reader, "--cache", folder / "cache.sqlite"]
    return {
        "beats": ["beats", aligned],
        "writer": ["writer", zh, "--dev", zh, "--from", folder / "start"],
        "backbone": ["writer", zh, "--dev", zh, "--backbone", folder / "mt5"],
        "adapter": ["adapter", en, "--dev", en, "--aligned", aligned, "--backbone", causal],
        "structure": ["structure", en, "--dev", en],
        "weave": ["weave", "--news", sentences, "--backbone", tiny.backbone(folder / "bart")],
        "auxiliary": ["auxiliary", taught, "--dev", dev, *readers],
    }


@pytest.fixture(scope="module")
def launched(tmp_path_factory):
    """One launch serves every test, since starting the processes takes most of the time."""
    folder = tmp_path_factory.mktemp("launched")
    runs = [["train", *own, "--out", folder / name] for name, own in commands(folder).items()]
    done = torchrun("tests.research.training.worker", folder, json.dumps(runs, default=str))
    assert done.returncode == 0, done.stderr
    return SimpleNamespace(folder=folder, out=done.stdout)


def weights(folder, rank):
    return load_file(folder / f"{rank}.safetensors")


def test_two_processes_descend_as_one_does_on_both_their_batches(launched, tmp_path):
    alone = Regression(span=2)
    train(alone, tmp_path, minutes=math.inf, steps=BATCHES // 2)
    assert not torch.allclose(alone.network.weight, Regression().network.weight, atol=0.01)
    torch.testing.assert_close(weights(launched.folder, 1), dict(alone.network.state_dict()))


def test_a_stopped_run_takes_each_batch_once(launched):
    seen = [json.loads((launched.folder / f"{rank}.json").read_text()) for rank in (0, 1)]
    assert seen == [[0, 2, 4, 6], [1, 3, 5, 7]]


@pytest.mark.parametrize("run", RUNS)
def test_every_command_keeps_the_processes_in_step_and_reports_once(launched, run):
    folder = launched.folder / run
    torch.testing.assert_close(weights(folder, 0), weights(folder, 1))
    assert launched.out.count(f"{folder} holds the best model") == 1
