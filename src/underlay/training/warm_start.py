"""A head start for a new network: what its characters mean, and how common they are."""

from collections import Counter
from collections.abc import Iterable

import torch
from transformers import AutoModel, AutoTokenizer

from underlay.errors import ModelError
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.vocabulary import FIRST_CHARACTER


@torch.no_grad()
def borrow_embeddings(network: TemplateToLyric, encoder: str) -> None:
    """Start from a pretrained encoder's character embeddings, cut to their main components."""
    try:
        known = AutoTokenizer.from_pretrained(encoder).get_vocab()
        table = AutoModel.from_pretrained(encoder, use_safetensors=True).get_input_embeddings()
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot load {encoder}; check its name and the network.") from error
    shared = [char for char in network.vocabulary.characters if char in known]
    vectors = table.weight[[known[char] for char in shared]]
    vectors = vectors - vectors.mean(0)
    components = torch.linalg.svd(vectors, full_matrices=False).Vh[: network.shape.width]
    reduced = vectors @ components.T
    own = network.lyric.weight
    own[network.vocabulary.encode(shared), : len(components)] = reduced * own.std() / reduced.std()


@torch.no_grad()
def set_frequencies(network: TemplateToLyric, lines: Iterable[str]) -> None:
    """Start the output at each character's frequency, which would take many steps to learn."""
    counts = Counter("".join(lines))
    frequencies = torch.tensor([1.0 + counts[char] for char in network.vocabulary.characters]).log()
    network.output_bias[FIRST_CHARACTER:] = frequencies - frequencies.mean()
