"""The Brief: what the songwriter asks for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Lang = Literal["zh", "en"]
HookAt = Literal["start", "end", "both"]

_PARTING = re.compile(r"[,，、;；\n]|(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])")


@dataclass(frozen=True, slots=True)
class Brief:
    theme: str = ""
    keywords: tuple[str, ...] = ()
    hook: str = ""
    rhyme: str | None = None
    avoid: tuple[str, ...] = ()
    explicit: bool = False
    """Whether the writer may choose profanity."""
    lang: Lang | None = None
    traditional: bool | None = None
    """Whether Mandarin is in Traditional characters. If None, it is as the given words are."""
    style: str = ""
    """Such as "hymn" or 古风. It shapes the words, and is not itself sung."""
    hook_at: HookAt = "start"
    """Whether the hook opens the chorus, closes it, or does both."""
    echo: bool = False
    """Whether the new words recall those that the tune came with."""

    def given_words(self, lyric: str) -> list[str]:
        """All that the songwriter has written, here and in the lyric, the most telling first."""
        return [self.theme, " ".join(self.keywords), self.hook, lyric, " ".join(self.avoid)]


def split_list(items: str | Iterable[str]) -> tuple[str, ...]:
    """The distinct entries of a list. A single string is parted at ASCII or Chinese commas,
    and at spaces between Chinese characters.
    """
    entries = _PARTING.split(items) if isinstance(items, str) else items
    return tuple(dict.fromkeys(filter(None, map(one_line, entries))))


def one_line(text: str | None) -> str:
    """An argument in another encoding arrives with surrogates, which no file could hold."""
    return " ".join((text or "").encode(errors="replace").decode().split())
