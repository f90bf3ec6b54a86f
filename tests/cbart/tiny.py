"""A BART and a GPT-2 small enough for tests, with random weights and tokenizers of their own."""

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    BartConfig,
    BartModel,
    GPT2Config,
    GPT2LMHeadModel,
    PreTrainedTokenizerFast,
)

from underlay.cbart.edits import Label
from underlay.cbart.network import Cbart
from underlay.cbart.ranking import Ranker

SENTENCES = [
    f"{who} {does} the {what} {where}."
    for who in ("We", "They", "I")
    for does in ("hear", "love", "don't see")
    for what in ("rain", "moon", "shit")
    for where in ("at night", "from my window")
]
_SPECIAL = {"bos": "<s>", "pad": "<pad>", "eos": "</s>", "unk": "<unk>", "mask": "<mask>"}


def tokenizer(size=400):
    bpe = ByteLevelBPETokenizer()
    spaced = [f" {sentence}" for sentence in SENTENCES]
    bpe.train_from_iterator(spaced, size, show_progress=False, special_tokens=[*_SPECIAL.values()])
    roles = {f"{role}_token": text for role, text in _SPECIAL.items()}
    return PreTrainedTokenizerFast(tokenizer_object=bpe._tokenizer, **roles)


def backbone(folder):
    torch.manual_seed(0)
    words = tokenizer()
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    config = {f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in sizes.items()}
    bart = BartModel(BartConfig(vocab_size=len(words), d_model=32, init_std=0.2, **config))
    bart.save_pretrained(folder)
    words.save_pretrained(folder)
    return str(folder)


def causal_model(folder):
    torch.manual_seed(0)
    words = tokenizer(size=280)
    config = GPT2Config(
        vocab_size=len(words), n_embd=16, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=2
    )
    GPT2LMHeadModel(config).save_pretrained(folder)
    words.save_pretrained(folder)
    return str(folder)


def network(folder, **leaning):
    """`insert=9` makes the label head all but always ask for an insertion, and so on."""
    made = Cbart(backbone(folder), rank=2).eval()
    made.usual_lengths = {"lyric": 8, "news": 14}
    for label, bias in leaning.items():
        made.label_head[-1].bias.data[Label[label.upper()]] = bias
    return made


def install(folder, monkeypatch):
    """The folder of a tiny CBART, whose chains a tiny model will rank."""
    ranker = Ranker(causal_model(folder / "ranker"))
    monkeypatch.setattr("underlay.weaving.english.load_ranker", lambda: ranker)
    network(folder / "bart", insert=2).save(folder / "cbart")
    return folder / "cbart"
