"""Cutting a line into the pieces that are sung, each with the punctuation around it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

HAN = r"[〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
APOSTROPHES = "'’‘ʼ`´＇"
_LETTERS = r"[A-Za-zÀ-ÖØ-öø-ɏ\u1e00-\u1effﬀ-ﬆＡ-Ｚａ-ｚ]+"
LATIN_WORD = rf"{_LETTERS}(?:(?:[-{APOSTROPHES}]|\*+){_LETTERS})*"

# What opens the next token: whatever follows the last space, or else quotes and brackets.
_OPENING = re.compile(r"(?<=\s)\S*$|[(\[{（【《〈「『“‘]+$")
_UNWRITTEN = re.compile(r"[\s_]+|(?<!-)-(?!-)")


@dataclass(frozen=True, slots=True)
class Token:
    before: str
    text: str
    after: str

    def punctuate(self, syllables: Sequence[str]) -> tuple[str, ...]:
        """The token's syllables, with its punctuation on the first and the last."""
        spelling = list(syllables)
        spelling[0] = self.before + spelling[0]
        spelling[-1] += self.after
        return tuple(spelling)


def tokenise(text: str, sung: re.Pattern[str]) -> list[Token]:
    """The matches of `sung`, a pattern with one group around it all."""
    pieces = sung.split(unicodedata.normalize("NFC", text))
    gaps, texts = pieces[::2], pieces[1::2]
    shares = [("", gaps[0]), *map(_share, gaps[1:-1]), (gaps[-1], "")]
    return [
        Token(_written(shares[i][1]), text, _written(shares[i + 1][0]))
        for i, text in enumerate(texts)
    ]


def _share(gap: str) -> tuple[str, str]:
    """The part of a gap that closes the token before it, and the part that opens the next."""
    opening = _OPENING.search(gap, max(len(gap) - 8, 0)) if gap else None
    return (gap[: opening.start()], opening[0]) if opening else (gap, "")


def _written(punctuation: str) -> str:
    return punctuation and _UNWRITTEN.sub("", punctuation)
