import pytest
import torch
from transformers import BertModel

import underlay
from tests.cbart import tiny as tiny_cbart
from tests.models import pretend_gpu
from tests.qa.tiny import save_reader
from tests.unilg.tiny_english import random_adapter, save_causal_model
from underlay.cbart import ranking
from underlay.models import device
from underlay.models.device import VARIABLE, chosen_device
from underlay.qa.auxiliary import Auxiliary
from underlay.qa.spans import Span
from underlay.revising.readers.encoder import EncoderReader
from underlay.revising.revision import Context
from underlay.weaving import english


@pytest.fixture
def machine(monkeypatch):
    def having(cuda=0, mps=False, **environment):
        monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda > 0)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: cuda)
        monkeypatch.setattr(torch.mps, "is_available", lambda: mps)
        for name, value in {VARIABLE: "", **environment}.items():
            monkeypatch.setenv(name, value)

    return having


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ({}, "cpu"),
        ({"mps": True}, "mps"),
        ({"cuda": 1, "mps": True}, "cuda:0"),
        ({"cuda": 2, "LOCAL_RANK": "3"}, "cuda:1"),
        ({"cuda": 1, VARIABLE: "cpu"}, "cpu"),
    ],
)
def test_a_gpu_is_taken_if_there_is_one(machine, setting, expected):
    machine(**setting)
    assert str(chosen_device()) == expected


@pytest.mark.parametrize(("name", "cause"), [("cuda", "finds no cuda"), ("gpu", "cannot be 'gpu'")])
def test_a_device_that_is_not_there_is_refused(machine, name, cause):
    machine(**{VARIABLE: name})
    with pytest.raises(underlay.InputError, match=cause):
        chosen_device()


def written(folder, monkeypatch):
    adapter = random_adapter()
    adapter.backbone = save_causal_model(folder / "backbone")
    adapter.save(folder / "adapter")
    return lambda: underlay.write("2.2", model=folder / "adapter", seed=0, retry="none").lines


def woven(folder, monkeypatch):
    model = tiny_cbart.install(folder, monkeypatch)
    monkeypatch.setattr(english, "load_ranker", lambda: ranking.Ranker(str(folder / "ranker")))
    return lambda: underlay.weave("rain moon", model=model, count=2)


def examined(folder, monkeypatch):
    name = save_reader(folder, BertModel)
    return lambda: (
        EncoderReader(name, 1, "en").read(Context("", ()), ["a lamp"])[0].states.numpy().tolist()
    )


def answered(folder, monkeypatch):
    name = save_reader(folder)
    return lambda: Auxiliary(name).eval().score("where ?", "in the attic", [Span("attic", 7)])


@pytest.mark.parametrize("job", [written, woven, examined, answered])
def test_another_device_gives_the_same_result(job, tmp_path, monkeypatch):
    on_cpu, elsewhere = job(tmp_path / "a", monkeypatch)(), job(tmp_path / "b", monkeypatch)
    for module in (device, ranking, english):
        monkeypatch.setattr(module, "chosen_device", lambda: pretend_gpu.DEVICE)
    with pretend_gpu.PretendGpu() as gpu:
        assert elsewhere() == on_cpu
    assert gpu.operations
