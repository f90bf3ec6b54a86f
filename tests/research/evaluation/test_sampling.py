import torch

from tests.unilg.tiny import VOCABULARY, writer_network
from underlay.research.evaluation import sampling
from underlay.unilg.template import Template, TemplateLine, blank_line
from underlay.unilg.vocabulary import FIRST_CHARACTER, MASK, SEPARATOR


def test_every_index_gets_a_token_and_separators_may_fall_anywhere():
    short, long = Template.build([blank_line([0, 1])]), Template.build([blank_line([0] * 9)] * 20)
    generator = torch.Generator().manual_seed(0)
    texts = sampling.sample(writer_network(), Template.stack([short, long]), generator)
    assert [len(text) for text in texts] == [3, 200]
    assert len(set(map(len, texts[1].split("\n")))) > 2


def test_stepping_through_a_cache_agrees_with_one_pass(monkeypatch):
    monkeypatch.setattr(sampling, "_TOP", 1)
    monkeypatch.setattr(sampling, "_REPETITION_PENALTY", 1.0)
    network, beats = writer_network(), [0, 1, 1, 2, 3, 0, 2, 3]
    network.output_bias.data[:FIRST_CHARACTER] = -100
    network.output_bias.data[SEPARATOR] = -50
    (text,) = sampling.sample(network, Template.build([blank_line(beats)]), torch.Generator())
    lyric = VOCABULARY.encode(text[:-1])
    template = Template.build([TemplateLine(lyric, [MASK] * 8, beats)])
    assert network(template, template.in_line).argmax(-1).tolist() == lyric
