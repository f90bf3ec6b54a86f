"""What the songwriter asks for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from underlay import languages
from underlay.song import Lang, Song


@dataclass(frozen=True, slots=True)
class Brief:
    theme: str = ""
    keywords: tuple[str, ...] = ()
    hook: str = ""
    rhyme: str | None = None
    avoid: tuple[str, ...] = ()
    explicit: bool = False
    """Whether the writer may choose profanity."""

    def given_words(self, song: Song) -> list[str]:
        """Everything the songwriter has written, the most telling first."""
        own_lyric = " ".join(line.text or "" for line in song.lines)
        return [self.theme, " ".join(self.keywords), self.hook, own_lyric, " ".join(self.avoid)]

    def language(self, song: Song) -> Lang:
        detected = map(languages.detect, self.given_words(song))
        return next(filter(None, detected), song.lang or "en")


def split_list(items: str | Iterable[str]) -> tuple[str, ...]:
    """The distinct entries of a list. A single string is parted at ASCII or Chinese commas."""
    entries = re.split(r"[,，、;；\n]", items) if isinstance(items, str) else items
    return tuple(dict.fromkeys(filter(None, map(one_line, entries))))


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())
