"""QA models small enough to make on the spot."""

import json
from types import SimpleNamespace

import torch
from transformers import BertConfig, BertForQuestionAnswering, BertTokenizer

from underlay.qa.reader import Reader

WORDS = "the a lamp is in attic cellar where what light ##house red blue . ?"
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split()]


def save_reader(folder, kind=BertForQuestionAnswering):
    """Random weights, and a window of 32 tokens."""
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(VOCABULARY),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=32,
    )
    kind(config).save_pretrained(folder)
    vocabulary = {token: number for number, token in enumerate(VOCABULARY)}
    BertTokenizer(vocabulary, model_max_length=32).save_pretrained(folder)
    return str(folder)


def reader_that_likes(folder, scores):
    """A reader whose start and end logit for a token is its entry in `scores`, else -20."""
    table = torch.tensor([scores.get(token, -20.0) for token in VOCABULARY])

    def model(input_ids, **_):
        assert input_ids.shape[1] <= 32
        logits = table[input_ids]
        return SimpleNamespace(
            start_logits=logits, end_logits=logits, hidden_states=[logits[..., None]]
        )

    reader = Reader(save_reader(folder))
    reader._model = model
    return reader


def rows(count, room="attic"):
    """Questions with a context each."""
    return [
        {
            "id": f"q{number}",
            "context": f"the lamp is in the {room} . {number}",
            "question": "where is the lamp ?",
            "answers": [room],
        }
        for number in range(count)
    ]


def write_rows(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path
