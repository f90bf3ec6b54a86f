import torch

from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.ablation import Ablation, Variant

SONGS = [Lyric("", ("我看见月光", "啊" * n), (None,) * 2) for n in range(1, 11)]


def test_variants_differ_only_in_what_they_leave_out(tmp_path):
    ablation = Ablation(SONGS, 3, tmp_path)
    variants = Variant("a"), Variant("b"), Variant("c", cycle_weight=0), Variant("d", ("bar",))
    first, same, no_cycle, fewer = (ablation.train(each, 0) for each in variants)
    assert first.batches_seen == 3
    assert not torch.equal(first.lyric.weight, ablation.train(variants[0], 1).lyric.weight)
    assert torch.equal(first.lyric.weight, same.lyric.weight)
    assert not torch.equal(first.lyric.weight, no_cycle.lyric.weight)
    assert list(fewer.streams) == ["bar"]
