import gzip
import json

import pytest
import torch

from tests.cbart import tiny
from underlay.cbart.network import Cbart
from underlay.cbart.text import Style
from underlay.errors import InputError
from underlay.research.corpora.sentences import hold_out, read_sentences
from underlay.research.training.cbart import CbartTask

CORPORA = {Style.NEWS: tiny.SENTENCES, Style.LYRIC: ["We hear the rain", "I love the moon"]}


def task_of(network, **options):
    return CbartTask(network, CORPORA, CORPORA, **options)


def test_training_lowers_the_loss_and_leaves_the_backbone_alone(tmp_path):
    task = task_of(network := tiny.network(tmp_path))
    embeddings, before = network.bart.shared.weight.clone(), task.dev_loss()
    (optimizer,) = task.optimizers()
    for batch in range(8):
        task.loss(network, batch).backward()
        optimizer.step()
        optimizer.zero_grad()
    assert task.dev_loss() < before
    assert torch.equal(network.bart.shared.weight, embeddings)
    assert network.usual_lengths["lyric"] == 4


def test_alpha_weighs_the_decoder(tmp_path):
    network = tiny.network(tmp_path)
    labels, once, twice = (task_of(network, alpha=a).loss(network, 0).item() for a in (0, 1, 2))
    assert 0 < labels < once
    assert twice - once == pytest.approx(once - labels, rel=1e-4)


def test_saved_weights_go_on_with_the_next_batch(tmp_path):
    task = task_of(tiny.network(tmp_path / "bart"))
    task.export(tmp_path / "saved", batches=19)
    resumed = task_of(loaded := Cbart.load(tmp_path / "saved"))
    assert resumed.loss(loaded, 0) == task.loss(loaded, 19) != task.loss(loaded, 0)


def test_paragraphs_are_refused(tmp_path):
    paragraphs = {Style.NEWS: [" ".join(tiny.SENTENCES)]}
    with pytest.raises(InputError, match="one on each line"):
        CbartTask(tiny.network(tmp_path), paragraphs, paragraphs)


def test_sentences_are_read_once_each_from_text_and_from_songs(tmp_path):
    text, songs = tmp_path / "news.txt.gz", tmp_path / "songs.jsonl"
    text.write_bytes(gzip.compress(b"It rained .\r\n\r\nIt rained .\r\nIt stopped .\r\n"))
    lines = ["I don’t see the moon,", "Oh oh the rain", "WE HEAR THE RAIN", "[Chorus]", "My moon"]
    songs.write_text(json.dumps({"sections": [{"lines": lines}]}))
    read = read_sentences([text, songs])
    assert [*read] == ["It rained .", "It stopped .", "I don't see the moon"]


def test_the_held_out_sentences_are_not_learned_from():
    learned, held = hold_out(tiny.SENTENCES)
    assert held
    assert [*learned, *held] == tiny.SENTENCES
    with pytest.raises(InputError, match="only 3 sentences"):
        hold_out(tiny.SENTENCES[:3])
