"""A step and a brief as the JSON that drafts.sqlite holds. What is damaged raises ValueError."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import cast

from pydantic import TypeAdapter

from underlay.editing.sheet import Margin, Sheet
from underlay.messages import Message
from underlay.request import Options
from underlay.song import Song
from underlay.studio.drafts.draft import Reading, Step, Voice, brief_of


@dataclass(frozen=True, slots=True)
class _Said:
    code: str
    arguments: "dict[str, _Said | str | int | float]"


@dataclass(frozen=True, slots=True)
class _Record:
    song: Song
    locked_slots: tuple[frozenset[int], ...]
    reading: Reading | None = None
    voices: tuple[Voice, ...] = ()
    ids: tuple[int, ...] = ()
    turns: tuple[int, ...] = ()
    said: dict[str, _Said] = field(default_factory=dict)
    """The codes of the song's remarks, by their text."""


_RECORD = TypeAdapter(_Record)
_TYPED = TypeAdapter(dict[str, str | bool | None])


def dump_step(step: Step) -> bytes:
    """Without the original file, which is kept once and not in every step."""
    song, margins = with_content(step.sheet.song, None), step.sheet.margins
    record = _Record(
        song,
        locked_slots=tuple(margin.locks for margin in margins),
        reading=step.reading,
        voices=step.voices,
        ids=tuple(margin.id for margin in margins),
        turns=tuple(margin.turns for margin in margins),
        said={str(said): _packed(said) for said in song.remarks if isinstance(said, Message)},
    )
    return _RECORD.dump_json(record)


@lru_cache(maxsize=4)
def load_step(data: bytes) -> Step:
    record = _RECORD.validate_json(data)
    lines = record.song.lines
    if record.reading and all(line.verse == 1 for line in lines):
        # In the first release only the reading says which verse this is.
        lines = tuple(replace(line, verse=record.reading.verse) for line in lines)
    ids, turns = record.ids or range(len(lines)), record.turns or (1,) * len(lines)
    columns = zip(lines, ids, record.locked_slots, turns, strict=True)
    margins = tuple(Margin(*margin) for _, *margin in columns)  # type: ignore[arg-type]
    if not lines or not all(x.slots and (x.repeats or 0) <= n for n, x in enumerate(lines)):
        raise ValueError("The lines are not those of a song.")
    remarks = tuple(_recalled(text, record.said.get(text)) for text in record.song.remarks)
    return Step(
        Sheet(replace(record.song, lines=lines, remarks=remarks), margins),
        record.reading,
        record.voices,
    )


def dump_brief(typed: Options) -> str:
    return json.dumps(typed, ensure_ascii=False)


def load_brief(text: str) -> Options:
    typed = cast(Options, _TYPED.validate_json(text))
    try:
        brief_of(typed)
    except (TypeError, AttributeError) as error:
        raise ValueError("The fields are not those of a brief.") from error
    return typed


def with_content(song: Song, content: bytes | None) -> Song:
    return replace(song, source=song.source and replace(song.source, content=content))


def _packed(message: Message) -> _Said:
    arguments = message.arguments.items()
    return _Said(
        message.code, {k: _packed(v) if isinstance(v, Message) else v for k, v in arguments}
    )


def _recalled(text: str, said: _Said | None) -> str:
    """A later Underlay may have dropped the code, or given it other arguments."""
    try:
        return text if said is None else _unpacked(said)
    except (KeyError, ValueError):
        return text


def _unpacked(said: _Said) -> Message:
    arguments = said.arguments.items()
    return Message(
        said.code, **{k: _unpacked(v) if isinstance(v, _Said) else v for k, v in arguments}
    )
