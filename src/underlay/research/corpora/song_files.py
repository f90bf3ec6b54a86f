"""A user's own lyrics, a song to a file, as corpus records."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from underlay import formats
from underlay.errors import InputError
from underlay.formats.text.sheet import stanzas_of
from underlay.languages.mandarin.script import to_simplified
from underlay.messages import Message
from underlay.song import Lang

SUFFIXES = (".txt", ".lrc")


def is_song_file(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def find_songs(folder: Path, on_skip: Callable[[Message], None]) -> list[Path]:
    """The song files at any depth, hidden ones aside."""
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    ]
    if others := [path for path in files if not is_song_file(path)]:
        on_skip(Message("corpus.other_files", path=str(others[0]), count=len(others)))
    return [path for path in files if is_song_file(path)]


def song_record(path: Path, lang: Lang | None) -> dict[str, Any]:
    song = formats.read(path)
    if lang and song.lang != lang:
        raise InputError(
            "corpus.not_mandarin" if lang == "zh" else "corpus.not_english", path=str(path)
        )
    # Players name their files "Artist - Title".
    title = song.title or path.stem.rpartition(" - ")[2]
    sections = [
        {"label": section, "lines": [to_simplified(line.text or "") for line in lines]}
        for section, lines in stanzas_of(song)
    ]
    return {"id": str(path), "title": to_simplified(title), "lang": song.lang, "sections": sections}
