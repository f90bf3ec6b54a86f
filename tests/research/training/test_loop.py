import itertools

import pytest
import torch

from tests.unilg.tiny import SHAPE, VOCABULARY, beat_network
from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.loop import learning_rate, train
from underlay.research.training.template_to_lyric import TemplateToLyricTask
from underlay.unilg.template_to_lyric import TemplateToLyric

SONGS = [Lyric("海", ("我看见月光", "天边风雨来", "你走下山"), (None,) * 3)] * 4


def new_task(network=None):
    torch.manual_seed(0)
    network = network or TemplateToLyric(VOCABULARY, SHAPE)
    return TemplateToLyricTask(network, beat_network(), SONGS, SONGS)


def run(task, folder, on_step=lambda progress: None):
    """By this clock a step takes a second, so the run has 30."""
    return train(task, folder, minutes=0.5, on_step=on_step, clock=itertools.count().__next__)


def test_a_stopped_run_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    def stop(progress):
        if progress.steps == 19:
            raise KeyboardInterrupt

    unbroken, resumed, steps = new_task(), new_task(), []
    run(unbroken, tmp_path / "unbroken")
    with pytest.raises(KeyboardInterrupt):
        run(new_task(), tmp_path / "stopped", stop)
    run(resumed, tmp_path / "stopped", lambda progress: steps.append(progress.steps))

    assert steps == list(range(16, 31))
    torch.testing.assert_close(resumed.network.state_dict(), unbroken.network.state_dict())


def test_training_goes_on_from_exported_weights_with_new_batches(tmp_path):
    untrained = new_task().dev_loss()
    first = run(new_task(), tmp_path / "first")
    second = run(new_task(TemplateToLyric.load(tmp_path / "first")), tmp_path / "second")
    assert second.best_dev_loss < first.best_dev_loss < untrained
    assert TemplateToLyric.load(tmp_path / "second").batches_seen == 60


def test_a_network_that_gets_worse_on_dev_is_not_exported(tmp_path):
    task = new_task()
    task.dev_loss = iter([5.0, 3.0, 4.0, 4.0, 4.0]).__next__
    assert run(task, tmp_path).best_dev_loss == 3.0
    assert TemplateToLyric.load(tmp_path).batches_seen == 8


def test_the_rate_warms_up_holds_and_falls_to_zero():
    assert learning_rate(0, 0.0) < learning_rate(30, 0.0) < learning_rate(500, 0.4) == 1
    assert learning_rate(500, 0.75) == 0.5
    assert learning_rate(500, 1.0) == 0
