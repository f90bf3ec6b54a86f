"""A head start for a new network: what its characters mean, and how common they are."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModel, AutoModelForSeq2SeqLM, PreTrainedTokenizerBase

from underlay.errors import ModelError
from underlay.messages import Message
from underlay.models.pretrained import load_model, load_tokenizer
from underlay.unilg.t5 import FAMILIES, T5Shape
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.unilg.vocabulary import FIRST_CHARACTER, Vocabulary

# At their usual size, the template's new embeddings would drown those that a backbone can read.
_QUIET = 0.1


@torch.no_grad()
def borrow_embeddings(network: TemplateToLyric, encoder: str) -> None:
    """Start from a pretrained encoder's character embeddings."""
    known = load_tokenizer(encoder, Message("model_role.encoder")).get_vocab()
    table: Any = load_model(
        AutoModel, encoder, Message("model_role.encoder")
    ).get_input_embeddings()
    if not (shared := [char for char in network.vocabulary.characters if char in known])[1:]:
        raise ModelError("train.no_chinese", model=encoder)
    vectors = table.weight[[known[char] for char in shared]]
    reduce_into(network.lyric.weight, network.vocabulary.encode(shared), vectors)


@torch.no_grad()
def reduce_into(table: Tensor, rows: list[int] | slice, vectors: Tensor) -> None:
    """Fill rows of a narrower table with the vectors' main components, at the table's own scale."""
    vectors = vectors - vectors.mean(0)
    components = torch.linalg.svd(vectors, full_matrices=False).Vh[: table.shape[1]]
    reduced = vectors @ components.T
    table[rows, : len(components)] = reduced * table.std() / reduced.std()


@torch.no_grad()
def set_frequencies(network: TemplateToLyric, lines: Iterable[str]) -> None:
    """Start the output at each character's frequency, which would take many steps to learn."""
    counts = Counter(chain.from_iterable(lines))
    frequencies = torch.tensor([1.0 + counts[char] for char in network.vocabulary.characters]).log()
    network.output_bias[FIRST_CHARACTER:] = frequencies - frequencies.mean()


@torch.no_grad()
def on_backbone(vocabulary: Vocabulary, name: str) -> tuple[TemplateToLyric, int]:
    """A network with the layers of a pretrained T5, and how many of the characters that knows."""
    role = Message("model_role.t5")
    backbone: Any = load_model(AutoModelForSeq2SeqLM, name, role)
    if (family := backbone.config.model_type) not in FAMILIES:
        raise ModelError("train.not_t5", model=name, family=family, families=", ".join(FAMILIES))
    network = TemplateToLyric(vocabulary, T5Shape.of(backbone.config))
    layers = backbone.state_dict()
    network.transformer.load_state_dict({k: layers[k] for k in network.transformer.state_dict()})
    for added in (network.pair.widen, *network.streams.values()):
        added.get_parameter("weight").mul_(_QUIET)
    pieces = _pieces(vocabulary, load_tokenizer(name, role))
    _borrow_tokens(network, backbone, pieces)
    return network, len(pieces)


def _pieces(vocabulary: Vocabulary, tokenizer: PreTrainedTokenizerBase) -> dict[str, list[int]]:
    """The backbone's tokens for each character that it can spell: one, or several bytes."""
    known = tokenizer.get_vocab()
    spelled = {
        char: [known[char]] if char in known else tokenizer.encode(char, add_special_tokens=False)
        for char in vocabulary.characters
    }
    return {char: ids for char, ids in spelled.items() if ids and tokenizer.unk_token_id not in ids}


def _borrow_tokens(network: TemplateToLyric, backbone: Any, pieces: dict[str, list[int]]) -> None:
    """Our tables keep their own scale, and the input norms give the backbone the one it knows."""
    inputs, outputs = backbone.get_input_embeddings().weight, backbone.lm_head.weight
    for norm in (network.encoder_input_norm, network.decoder_input_norm):
        norm.weight.fill_(inputs.std())
    if not pieces or network.output is None:
        return
    rows = network.vocabulary.encode(pieces)
    read, written = (
        torch.stack([table[ids].mean(0) for ids in pieces.values()]) for table in (inputs, outputs)
    )
    network.lyric.weight[rows] = read * network.lyric.weight.std() / inputs.std()
    if getattr(backbone.config, "scale_decoder_outputs", False):
        written = written * network.shape.width**-0.5
    # Centred, so that the tokens it has never seen start as likely as an average character.
    network.output.weight[rows] = written - written.mean(0)
