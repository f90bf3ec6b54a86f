"""A user's own lyrics, a song to a file, as corpus records."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from underlay import formats
from underlay.errors import InputError
from underlay.formats.text.sheet import stanzas_of
from underlay.languages.mandarin.script import to_simplified
from underlay.song import Lang

SUFFIXES = (".txt", ".lrc")
_LANGUAGE_NAMES = {"zh": "Mandarin", "en": "English"}


def is_song_file(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def find_songs(folder: Path, on_skip: Callable[[str], None]) -> list[Path]:
    """The song files at any depth, hidden ones aside."""
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    ]
    if others := [path for path in files if not is_song_file(path)]:
        more = f" and {len(others) - 1} more" if len(others) > 1 else ""
        on_skip(f"{others[0]}{more}: In a folder, only {' and '.join(SUFFIXES)} files are read.")
    return [path for path in files if is_song_file(path)]


def song_record(path: Path, lang: Lang | None) -> dict[str, Any]:
    song = formats.read(path)
    if lang and song.lang != lang:
        raise InputError(f"{path}: The lyrics are not in {_LANGUAGE_NAMES[lang]}.")
    # Players name their files "Artist - Title".
    title = song.title or path.stem.rpartition(" - ")[2]
    sections = [
        {"label": section, "lines": [to_simplified(line.text or "") for line in lines]}
        for section, lines in stanzas_of(song)
    ]
    return {"id": str(path), "title": to_simplified(title), "lang": song.lang, "sections": sections}
