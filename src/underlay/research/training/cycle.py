"""The cycle-consistency loss (section 3.3): the lyric should give back the beats it was set to."""

from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.nn import functional

from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import Template
from underlay.unilg.vocabulary import UNKNOWN, Vocabulary

ALPHA = 0.03
"""The paper's weight for this loss."""


class CycleLoss(nn.Module):
    """The loss of a template's beats under a frozen Lyric-to-Beat that reads the predicted lyric.

    The paper does not say how gradients cross that discrete lyric. We use the straight-through
    Gumbel estimator, so that Lyric-to-Beat reads real characters and not blends of them.
    """

    def __init__(self, vocabulary: Vocabulary, labeller: LyricToBeat) -> None:
        super().__init__()
        self._labeller = deepcopy(labeller).eval().requires_grad_(False)
        shared = [char for char in labeller.vocabulary.characters if char in vocabulary]
        self._written = vocabulary.encode(shared)
        self._read = [*labeller.vocabulary.encode(shared), UNKNOWN]

    def forward(self, log_probabilities: Tensor, template: Template) -> Tensor:
        """There is a row of `log_probabilities` for each slot of the template's lines."""
        in_line = template.in_line
        present = _by_line(template.position[in_line])
        drawn = functional.gumbel_softmax(self._as_read(log_probabilities), hard=True)
        characters = drawn @ self._labeller.lyric.weight[self._read]
        beats = template.beat[in_line] - 1
        logits = self._labeller.read(_spread(characters, present), present, _spread(beats, present))
        return functional.cross_entropy(logits[present], beats)

    def _as_read(self, log_probabilities: Tensor) -> Tensor:
        """Lyric-to-Beat knows a few hundred characters. To it, all the others are one."""
        known = log_probabilities[:, self._written]
        others = (1 - known.exp().sum(1, keepdim=True)).clamp_min(1e-6).log()
        return torch.cat([known, others], dim=1)


def _by_line(countdown: Tensor) -> Tensor:
    """A mask with a row for each line, as long as the line."""
    ends = 1 + (countdown == 1).nonzero()[:, 0]
    lengths = ends.diff(prepend=ends.new_zeros(1))
    return torch.arange(int(lengths.max()), device=ends.device) < lengths[:, None]


def _spread(values: Tensor, present: Tensor) -> Tensor:
    return values.new_zeros(*present.shape, *values.shape[1:]).index_put((present,), values)
