import torch

import underlay
from benchmarks.plain_generation import GeneratingUniLG, plain_generation
from tests.unilg.tiny import VOCABULARY, writer_network
from tests.unilg.tiny_english import save_causal_model
from underlay.unilg.template import Template, blank_line
from underlay.unilg.vocabulary import SEPARATOR
from underlay.writing.writers.unilg.decoder import UniLGDecoder


def test_generate_is_given_the_scores_that_our_search_gets():
    network, template = writer_network(), Template.build([blank_line([0, 1, 2, 3])] * 2)
    start = template.lyric.shape[1] - 6
    ours, plain = UniLGDecoder(network, template, start), GeneratingUniLG(network, template, start)
    wind, rain = VOCABULARY.encode("风雨")
    ours.start()
    ours.extend([0, 0], [wind, rain])
    expected = ours.extend([1, 0], [wind, wind]).next_token
    for beams in ([[], []], [[wind], [rain]], [[rain, wind], [wind, wind]]):
        logits = plain(torch.tensor([[SEPARATOR, *beam] for beam in beams])).logits
    torch.testing.assert_close(logits[:, 0].log_softmax(-1), torch.from_numpy(expected))


def test_the_baseline_keeps_the_hard_rules_without_our_search(tmp_path, monkeypatch):
    monkeypatch.delattr("underlay.writing.search.beam._keep")
    writer_network().save(tmp_path / "zh")
    with plain_generation(save_causal_model(tmp_path / "en")):
        mandarin = underlay.write("5", keywords="月光", model=tmp_path / "zh", retry="none")
        english = underlay.write("3", keywords="sea", retry="none")
    for song, keyword in ((mandarin, "月光"), (english, "sea")):
        assert keyword in song.lines[0].text.lower()
        assert all(slot.text for slot in song.lines[0].slots)
