import torch

from tests.unilg.tiny_english import tiny_model
from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.english_adapter import EnglishAdapterTask, new_adapter
from underlay.unilg.english.beats import BeatTable

LYRICS = [Lyric("Day", ("we go away", "all day", "at night"), ("verse", "verse", None))]


def task():
    model = tiny_model()
    return EnglishAdapterTask(new_adapter("", model, BeatTable({}), LYRICS), model, LYRICS, LYRICS)


def test_the_commonest_rhyme_comes_first():
    assert task().network.rhymes == ["EY", "AY stop"]


def test_a_number_gives_one_batch_and_training_on_it_helps():
    training = task()
    before, loss = training.dev_loss(), training.loss(training.network, 3)
    assert torch.equal(loss, training.loss(training.network, 3))
    loss.backward()
    assert training.network.state.weight.grad.any()
    for optimizer in training.optimizers():
        optimizer.step()
    assert training.dev_loss() < before
