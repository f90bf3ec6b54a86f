import shutil

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, BartConfig

from tests.unilg.tiny import VOCABULARY, save_backbone
from underlay import ModelError
from underlay.research.training.warm_start import on_backbone
from underlay.unilg.t5 import FAMILIES
from underlay.unilg.template import Template, TemplateLine
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import Cache, Source
from underlay.unilg.vocabulary import MASK
from underlay.writing.writers.lineage import Lineage, own_rows

pytestmark = pytest.mark.usefixtures("no_gradients")


@pytest.fixture
def no_gradients():
    with torch.no_grad():
        yield


@pytest.mark.parametrize("family", FAMILIES)
def test_the_layers_compute_what_they_do_in_the_backbone(tmp_path, family):
    backbone = save_backbone(tmp_path, family)
    ours = on_backbone(VOCABULARY, str(tmp_path))[0].eval().transformer
    sources, targets = torch.randn(2, 2, 30, 16)
    present = torch.arange(30) < torch.tensor([[30], [21]])
    theirs = backbone(
        inputs_embeds=sources,
        attention_mask=present,
        decoder_inputs_embeds=targets,
        output_hidden_states=True,
    )
    states = ours.decode(targets, ours.encode(sources, present))
    torch.testing.assert_close(states, theirs.decoder_hidden_states[-1], atol=1e-4, rtol=1e-4)


def test_candidates_in_one_cache_are_decoded_as_they_are_alone(tmp_path):
    save_backbone(tmp_path)
    transformer = on_backbone(VOCABULARY, str(tmp_path))[0].eval().transformer
    sources, targets = torch.randn(2, 2, 6, 16)
    source = transformer.encode(sources, torch.ones(2, 6, dtype=torch.bool))
    alone = transformer.decode(targets, source)

    cache, lineage = Cache(), Lineage(2, 4)
    transformer.decode(targets[:, :4], source, cache)
    cache.concatenate_batch()
    for index, parents in ((4, [1, 0, 1]), (5, [1, 2])):
        lineage.branch(parents)
        own = Source(source.states, own_rows(2, 6)[lineage.root])
        step = targets[lineage.root, index][None]
        together = transformer.decode(step, own, cache, lineage.positions, lineage.visible)
        torch.testing.assert_close(together[0], alone[lineage.root, index], atol=1e-4, rtol=1e-4)


def test_characters_keep_the_embeddings_and_the_odds_that_the_backbone_gave_them(tmp_path):
    backbone = save_backbone(tmp_path, "t5", characters="雨风A")
    network, known = on_backbone(VOCABULARY, str(tmp_path))
    rain, wind = VOCABULARY.encode("雨风")
    assert known == 2
    assert torch.cosine_similarity(network.lyric.weight[wind], backbone.shared.weight[4], 0) > 0.999
    state = torch.randn(16)
    ours, theirs = network.logits(state), backbone.lm_head(state / 4)
    torch.testing.assert_close(ours[rain] - ours[wind], theirs[3] - theirs[4])


def test_the_saved_network_opens_without_its_backbone(tmp_path):
    save_backbone(tmp_path / "backbone")
    network = on_backbone(VOCABULARY, str(tmp_path / "backbone"))[0].eval()
    network.save(tmp_path / "writer")
    shutil.rmtree(tmp_path / "backbone")
    template = Template.build([TemplateLine([8, 9, 10], [MASK] * 3, [0, 1, 2])])
    loaded = TemplateToLyric.load(tmp_path / "writer")
    expected = network(template, template.written)
    torch.testing.assert_close(loaded(template, template.written), expected, atol=0.02, rtol=0)


def test_another_family_is_refused(tmp_path):
    layers = {"encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}
    config = BartConfig(vocab_size=8, d_model=16, **layers)
    AutoModelForSeq2SeqLM.from_config(config).save_pretrained(tmp_path)
    with pytest.raises(ModelError, match="is a bart model"):
        on_backbone(VOCABULARY, str(tmp_path))
