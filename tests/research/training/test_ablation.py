import torch

from underlay.research.corpora.lyrics import Lyric
from underlay.research.training.ablation import Ablation, Variant

SONGS = [Lyric("", ("我看见月光", "啊" * n), (None,) * 2) for n in range(1, 11)]


def test_variants_differ_only_in_what_they_leave_out(tmp_path):
    ablation, steps = Ablation(SONGS, batches=3), []
    variants = Variant("a"), Variant("b"), Variant("c", cycle_weight=0), Variant("d", ("bar",))
    first, same, no_cycle, fewer = (
        ablation.train(variant, tmp_path, lambda progress: steps.append(progress.steps))
        for variant in variants
    )
    assert steps == [0, 1, 2, 3] * 4
    assert torch.equal(first.lyric.weight, same.lyric.weight)
    assert not torch.equal(first.lyric.weight, no_cycle.lyric.weight)
    assert list(fewer.streams) == ["bar"]
