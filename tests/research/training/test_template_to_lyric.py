import torch

from tests.unilg.tiny import VOCABULARY, beat_network, save_backbone, writer_network
from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.cycle import CycleLoss
from underlay.research.training.examples import TemplateMaker
from underlay.research.training.template_to_lyric import (
    Objective,
    backbone_network,
    optimizers_for,
    saved_network,
)
from underlay.unilg.vocabulary import UNKNOWN

SONG = Lyric("海", ("我看见月光", "天边风雨来", "你走下山"), (None,) * 3)
TEMPLATE = TemplateMaker(VOCABULARY, beat_network()).for_training([SONG] * 3, seed=0)


def test_the_cycle_loss_is_added_by_its_weight():
    network, labeller = writer_network(), beat_network()
    plain = Objective(VOCABULARY, labeller, 0)(network, TEMPLATE)
    predicted = network(TEMPLATE, TEMPLATE.in_line).log_softmax(-1)
    torch.manual_seed(0)
    expected = plain + 0.5 * CycleLoss(VOCABULARY, labeller)(predicted, TEMPLATE)
    torch.manual_seed(0)
    torch.testing.assert_close(Objective(VOCABULARY, labeller, 0.5)(network, TEMPLATE), expected)


def test_a_backbone_learns_in_all_its_weights(tmp_path):
    save_backbone(tmp_path)
    torch.manual_seed(0)
    network = backbone_network([SONG], str(tmp_path), print).eval()
    template = TemplateMaker(network.vocabulary, beat_network()).for_training([SONG] * 3, seed=0)
    objective, optimizers = (
        Objective(network.vocabulary, beat_network(), 0),
        optimizers_for(network, 20),
    )
    before, losses = [weight.clone() for weight in network.parameters()], []
    for _ in range(30):
        losses.append(objective(network, template))
        network.zero_grad()
        losses[-1].backward()
        for optimizer in optimizers:
            optimizer.step()
    assert losses[-1] < losses[0] / 2
    assert not any(map(torch.equal, before, network.parameters()))


def test_a_saved_network_gains_new_characters_and_keeps_what_it_knew(tmp_path):
    writer_network().save(tmp_path)
    remarks = []
    before = saved_network([SONG], tmp_path, remarks.append)
    after = saved_network([Lyric("", ("看星星", "看云"), (None,) * 2)], tmp_path, remarks.append)
    assert after.vocabulary.characters == VOCABULARY.characters + "星云"
    assert remarks == ["Characters new to the model: 2, such as 星云."]
    old, new = before(TEMPLATE, TEMPLATE.written), after(TEMPLATE, TEMPLATE.written)
    torch.testing.assert_close(new, torch.cat([old, old[:, [UNKNOWN, UNKNOWN]]], dim=1))
