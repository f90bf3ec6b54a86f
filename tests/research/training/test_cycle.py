import torch
from torch.nn import functional

from tests.unilg.tiny import VOCABULARY, beat_network, writer_network
from underlay.research.training.cycle import CycleLoss
from underlay.unilg.template import Template, TemplateLine
from underlay.unilg.vocabulary import MASK, Vocabulary

LINES = {"我看见月光": [3, 0, 1, 2, 2], "风雨": [0, 2], "你走下山": [1, 1, 2, 0]}


def template_of(lines, vocabulary=VOCABULARY):
    """The first line is a template of its own, so that the batch has padding."""
    first, *others = (
        TemplateLine(vocabulary.encode(text), [MASK] * len(text), beats)
        for text, beats in lines.items()
    )
    return Template.stack([Template.build([first]), Template.build(others)])


def test_gradients_reach_all_of_the_writer_and_none_of_lyric_to_beat():
    writer, labeller, template = writer_network(), beat_network(), template_of(LINES)
    cycle = CycleLoss(VOCABULARY, labeller)
    cycle(writer(template, template.position > 0).log_softmax(-1), template).backward()
    assert all(weight.grad.abs().sum() > 0 for weight in writer.parameters())
    assert all(weight.grad is None for weight in (*cycle.parameters(), *labeller.parameters()))


def test_for_a_certain_lyric_it_is_the_loss_of_lyric_to_beat_on_each_line():
    vocabulary, labeller = Vocabulary("星" + VOCABULARY.characters[::-1]), beat_network()
    lines = {**LINES, "看星星": [0, 1, 3]}
    template = template_of(lines, vocabulary)
    certain = functional.one_hot(template.lyric[template.position > 0], len(vocabulary)).log()
    logits = [labeller(labeller.tokenise([t]), torch.tensor([b]))[0] for t, b in lines.items()]
    beats = torch.tensor([beat for line in lines.values() for beat in line])
    torch.manual_seed(0)
    loss = CycleLoss(vocabulary, labeller)(certain, template)
    torch.testing.assert_close(loss, functional.cross_entropy(torch.cat(logits), beats))


def test_following_the_gradient_finds_characters_that_suit_the_beats():
    torch.manual_seed(0)
    template, cycle = template_of(LINES), CycleLoss(VOCABULARY, beat_network(cues=()))
    logits = torch.zeros(11, len(VOCABULARY), requires_grad=True)
    optimizer, losses = torch.optim.Adam([logits], lr=0.2), []
    for _ in range(100):
        optimizer.zero_grad()
        loss = cycle(logits.log_softmax(-1), template)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    assert max(losses[-10:]) < min(losses[:3])
