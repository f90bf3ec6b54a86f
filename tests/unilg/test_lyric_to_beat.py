import torch

from tests.unilg.tiny import beat_network
from underlay.music.time.meter import Meter
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template_to_lyric import TemplateToLyric


def test_labelling_with_a_cache_agrees_with_one_pass():
    network, lines = beat_network(), ["我看见天边风雨来", "月光下"]
    labels = network.label(lines, torch.Generator(), temperature=1e-4)
    for line, beats in zip(lines, labels, strict=True):
        assert network(network.tokenise([line]), torch.tensor([beats])).argmax(-1).tolist() == [
            beats
        ]


def test_the_bundled_network_moves_forward_through_the_bar():
    labels = LyricToBeat.load().label(["我想和你一起去看海"] * 50, torch.Generator().manual_seed(0))
    steps = [(beats[i + 1] - beats[i]) % 4 for beats in labels for i in range(8)]
    assert steps.count(3) < 0.05 * len(steps)
    assert len(set(map(tuple, labels))) > 25


def test_the_bundled_network_knows_every_character_that_the_writer_can_write():
    labeller = LyricToBeat.load()
    assert all(char in labeller.vocabulary for char in TemplateToLyric.load().vocabulary.characters)


def test_the_metre_is_heard():
    network, beats = beat_network(), torch.tensor([[0, 2]])
    common, told, duple = (
        network(network.tokenise(["月光"], meters), beats)
        for meters in ((), [Meter(4, 4)], [Meter(2, 4)])
    )
    assert common.equal(told)
    assert not common.allclose(duple)
