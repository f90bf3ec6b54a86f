import pytest
import torch

from tests.unilg.tiny import writer_network
from underlay.unilg.template import Template, TemplateLine
from underlay.unilg.vocabulary import MASK

LINE = TemplateLine([8, 9, 10, 11], [MASK] * 4, [0, 1, 2, 3])


@torch.no_grad()
def logits(template):
    return writer_network()(template, template.position > 0)


def test_a_masked_character_is_hidden_until_it_has_been_predicted():
    other = TemplateLine([8, 9, 15, 11], LINE.masked, LINE.beats)
    before, after = logits(Template.build([LINE])), logits(Template.build([other]))
    assert torch.allclose(before[:3], after[:3])
    assert not torch.allclose(before[3], after[3])


@pytest.mark.parametrize("stream", Template._fields[1:])
def test_the_first_character_depends_on_each_stream_at_the_last(stream):
    template, changed = Template.build([LINE]), Template.build([LINE])
    getattr(changed, stream)[0, 5] = 3
    assert not torch.allclose(logits(template)[0], logits(changed)[0])


def test_padding_changes_nothing():
    alone = Template.build([LINE])
    padded = Template.stack([alone, Template.build([LINE] * 3)])
    assert torch.allclose(logits(alone), logits(padded)[:4], atol=1e-5)
