"""Files of questions: JSON Lines or SQuAD's JSON, plain or gzipped."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from underlay.errors import InputError
from underlay.formats.decoding import decode
from underlay.formats.files import blaming
from underlay.formats.limits import MAX_UNPACKED_BYTES, MEGABYTE
from underlay.messages import Message
from underlay.qa.spans import Span, normalised

# str.splitlines would also break at characters that JSON allows inside a string.
_LINE_END = re.compile(r"\r\n?|\n")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Question:
    id: str | int
    context: str
    text: str
    answers: tuple[str, ...] = ()

    def is_answered_by(self, span: Span) -> bool:
        return any(span.key == normalised(answer) for answer in self.answers)


@dataclass(frozen=True, slots=True)
class BadRow:
    line: int
    """In a file that is one JSON document, the question's number."""
    error: Message


def read_questions(path: Path) -> list[Question | BadRow]:
    """A row that cannot be read keeps its place, and costs no other row."""
    with blaming(path):
        text, _ = decode(_load(path))
        if not (rows := _rows(text)):
            raise InputError("questions.none")
    return rows


def _load(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            data = file.read(MAX_UNPACKED_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("questions.broken_gzip") from None
    except OSError as error:
        raise InputError("questions.unreadable", reason=str(error.strerror)) from None
    if len(data) > MAX_UNPACKED_BYTES:
        raise InputError("questions.too_large", megabytes=MAX_UNPACKED_BYTES // MEGABYTE)
    return data


def _rows(text: str) -> list[Question | BadRow]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        lines = enumerate(_LINE_END.split(text), 1)
        rows = [_line(number, line) for number, line in lines if line.strip()]
        if re.match(r"\s*[{\[]\s*[\r\n]", text) and all(isinstance(r, BadRow) for r in rows):
            raise InputError("questions.broken_json", reason=str(error)) from None
        return rows
    return [_question(number, record) for number, record in enumerate(_records(document), 1)]


def _records(document: Any) -> Iterator[Any]:
    if not isinstance(document, dict) or "data" not in document or "question" in document:
        yield from document if isinstance(document, list) else [document]
        return
    try:
        for article in document["data"]:
            for paragraph in article["paragraphs"]:
                shared = {"context": paragraph.get("context")}
                yield from (shared | qa if isinstance(qa, dict) else qa for qa in paragraph["qas"])
    except (KeyError, TypeError, AttributeError):
        raise InputError("questions.not_squad") from None


def _line(number: int, line: str) -> Question | BadRow:
    try:
        return _question(number, json.loads(line))
    except (ValueError, RecursionError):
        return BadRow(number, Message("questions.row_not_json"))


def _question(number: int, record: Any) -> Question | BadRow:
    if not isinstance(record, dict):
        return BadRow(number, Message("questions.row_not_object"))
    for name in ("context", "question"):
        if not isinstance(record.get(name), str) or not record[name].strip():
            return BadRow(number, Message("questions.no_field", field=name))
    identifier = record.get("id", number)
    if not isinstance(identifier, str | int):
        return BadRow(number, Message("questions.bad_id"))
    if _SURROGATE.search(f"{identifier}{record['context']}{record['question']}"):
        return BadRow(number, Message("questions.surrogate"))
    answers = tuple(_answers(record.get("answers")))
    return Question(identifier, record["context"], record["question"].strip(), answers)


def _answers(given: Any) -> Iterator[str]:
    """MRQA lists strings, SQuAD lists {"text": string}, and Hugging Face has {"text": list}."""
    if isinstance(given, str):
        yield given
    elif isinstance(given, dict):
        yield from _answers(given.get("text"))
    elif isinstance(given, list):
        for answer in given:
            yield from _answers(answer)
