"""An engine with no network. Its tokens cut characters in two, and join others."""

import zlib

import numpy as np

from underlay.writing.writers.large.scorer import LargeScorer
from underlay.writing.writers.large.writer import LargeWriter

WORDS = ["月光", "的月", "我们", "故乡", "回家", "想你了", "光，", "。\n"]
PIECES = [
    *(bytes([byte]) for byte in range(256)),
    *(word.encode() for word in WORDS),
    *("想".encode()[:2], "想你".encode()[2:], "你好".encode()[:5], "家乡".encode()[1:4]),
    b"",
]


class FakeTokenizer:
    pieces, stops = PIECES, (len(PIECES) - 1,)

    def encode(self, texts):
        return [tuple(text.encode()) for text in texts]

    def chat(self, request, reply):
        return tuple(f"{request}\n{reply}".encode())


class FakeEngine:
    """Scores by a hash of the text so far, but leans to whatever leads to one of its `lines`."""

    tokenizer = FakeTokenizer()

    def __init__(self, *lines):
        self.lines = [f"{line}\n".encode() for line in lines]
        self.contexts = []

    def read(self, context, purpose, candidates=1):
        self.contexts.append((purpose, bytes(context).decode()))
        self._texts = [b""] * candidates
        return self._rows()

    def extend(self, parents, tokens):
        self._texts = [self._texts[p] + PIECES[t] for p, t in zip(parents, tokens, strict=True)]
        return self._rows()

    def _rows(self):
        return np.stack([self._row(text) for text in self._texts])

    def _row(self, text):
        row = -12 - np.random.default_rng(zlib.crc32(text)).random(len(PIECES), np.float32)
        for rest in (line[len(text) :] for line in self.lines if line.startswith(text)):
            row[[bool(piece) and rest.startswith(piece) for piece in PIECES]] = -0.1
        return row


def writer(engine, task):
    return LargeWriter(LargeScorer(engine, task.plan.language), seed=0)
