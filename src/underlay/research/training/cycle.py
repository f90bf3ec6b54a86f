"""The cycle-consistency loss (section 3.3): the lyric should give back the beats it was set to."""

from copy import deepcopy

from torch import Tensor, nn
from torch.nn import functional

from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.template import Template
from underlay.unilg.vocabulary import FIRST_CHARACTER, Vocabulary

ALPHA = 0.03
"""The paper's weight for this loss."""


class CycleLoss(nn.Module):
    """The loss of a template's beats under a frozen Lyric-to-Beat that reads the predicted lyric.

    The paper does not say how gradients cross that discrete lyric. We use the straight-through
    Gumbel estimator, so that Lyric-to-Beat reads real characters and not blends of them. It is
    told their cues too, but those carry no gradient.
    """

    def __init__(self, vocabulary: Vocabulary, labeller: LyricToBeat) -> None:
        super().__init__()
        self._labeller = deepcopy(labeller).eval().requires_grad_(False)
        self._spelling = "_" * FIRST_CHARACTER + vocabulary.characters
        self._as_read = labeller.vocabulary.encode(self._spelling)

    def forward(self, log_probabilities: Tensor, template: Template) -> Tensor:
        """There is a row of `log_probabilities` for each slot of the template's lines."""
        in_line = template.in_line
        drawn = functional.gumbel_softmax(log_probabilities, hard=True)
        by_line = drawn.argmax(-1).split(_lengths(template.position[in_line]))
        lines = self._labeller.tokenise(
            ["".join(self._spelling[index] for index in line.tolist()) for line in by_line]
        )
        characters = _spread(drawn @ self._labeller.lyric.weight[self._as_read], lines.present)
        beats = template.beat[in_line] - 1
        logits = self._labeller(lines, _spread(beats, lines.present), characters)
        return functional.cross_entropy(logits[lines.present], beats)


def _lengths(countdown: Tensor) -> list[int]:
    ends = 1 + (countdown == 1).nonzero()[:, 0]
    return ends.diff(prepend=ends.new_zeros(1)).tolist()


def _spread(values: Tensor, present: Tensor) -> Tensor:
    return values.new_zeros(*present.shape, *values.shape[1:]).index_put((present,), values)
