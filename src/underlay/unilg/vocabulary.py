"""A token for each character."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

PAD, UNKNOWN, MASK, START, SEPARATOR, END, TITLE, KEYWORD = range(8)
FIRST_CHARACTER = 8


class Vocabulary:
    def __init__(self, characters: str) -> None:
        self.characters = characters
        self._tokens = {char: token for token, char in enumerate(characters, FIRST_CHARACTER)}

    @classmethod
    def learn(cls, texts: Iterable[str], min_count: int) -> Self:
        """The characters seen at least `min_count` times, the commonest first."""
        counts: Counter[str] = Counter()
        for text in texts:
            counts.update(text)
        return cls("".join(char for char, count in counts.most_common() if count >= min_count))

    def __len__(self) -> int:
        return FIRST_CHARACTER + len(self.characters)

    def __contains__(self, character: str) -> bool:
        return character in self._tokens

    def encode(self, text: Iterable[str]) -> list[int]:
        return [self._tokens.get(char, UNKNOWN) for char in text]
