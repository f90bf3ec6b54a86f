"""Model-written songs, each with its brief and plan, that show a writer what a good lyric is."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from underlay.brief import Brief
from underlay.song import Lang


@dataclass(frozen=True, slots=True)
class Section:
    label: str | None
    says: str
    lines: tuple[str, ...]
    images: tuple[str, ...]
    """For each line, the word that carries it, if one does."""


@dataclass(frozen=True, slots=True)
class Example:
    brief: Brief
    sections: tuple[Section, ...]

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Self:
        """From a record of a corpus of lyrics, whose title is the theme."""
        sections = (
            Section(
                part.get("label"),
                part.get("says", ""),
                tuple(part["lines"]),
                tuple(part.get("images") or [""] * len(part["lines"])),
            )
            for part in record["sections"]
        )
        return cls(Brief(theme=record["title"], style=record.get("style", "")), tuple(sections))

    @property
    def lines(self) -> list[str]:
        return [line for section in self.sections for line in section.lines]

    @property
    def images(self) -> list[str]:
        return [image for section in self.sections for image in section.images]


def corpus_path(lang: Lang) -> Path:
    return Path(__file__).parent / "data" / f"{lang}.jsonl"


@cache
def load_examples(lang: Lang) -> Sequence[Example]:
    rows = corpus_path(lang).read_text("utf-8").splitlines()
    return [Example.of(json.loads(row)) for row in rows]
