"""The paper's decoding for its objective tests (appendix G), in which no rule is enforced."""

import torch
from torch import Tensor

from underlay.unilg.template import Template
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.transformer import Cache, indices, keep_top, shifted
from underlay.unilg.vocabulary import FIRST_CHARACTER, SEPARATOR

_TOP, _TEMPERATURE, _REPETITION_PENALTY = 32, 1.5, 1.1


@torch.no_grad()
def sample(network: TemplateToLyric, template: Template, generator: torch.Generator) -> list[str]:
    """Draw a token for every index of each template's lines. Any may be a separator, or newline."""
    source, cache = network.encode(template), Cache()
    lyric, written = template.lyric.clone(), template.written
    used = torch.zeros(len(lyric), len(network.vocabulary), dtype=torch.bool)
    for index in indices(lyric).tolist():
        here, last = slice(index, index + 1), shifted(lyric)
        inputs = network.decoder_input(
            template.at(slice(None), here), shifted(last)[:, here], last[:, here]
        )
        everything = torch.ones(1, index + 1, dtype=torch.bool)
        states = network.transformer.decode(
            inputs, source, cache, torch.tensor([index]), everything
        )
        drawn = _draw(network.logits(states[:, 0]), used, generator)
        lyric[:, here] = torch.where(written[:, here], drawn, lyric[:, here])
        used.scatter_(1, lyric[:, here], True)
    spelling = dict(enumerate(network.vocabulary.characters, FIRST_CHARACTER)) | {SEPARATOR: "\n"}
    return [
        "".join(spelling[token] for token in row[where].tolist())
        for row, where in zip(lyric, written, strict=True)
    ]


def _draw(logits: Tensor, used: Tensor, generator: torch.Generator) -> Tensor:
    penalised = torch.minimum(logits * _REPETITION_PENALTY, logits / _REPETITION_PENALTY)
    logits = torch.where(used, penalised, logits)
    logits[:, [token for token in range(FIRST_CHARACTER) if token != SEPARATOR]] = -torch.inf
    return (keep_top(logits, _TOP) / _TEMPERATURE).softmax(-1).multinomial(1, generator=generator)
