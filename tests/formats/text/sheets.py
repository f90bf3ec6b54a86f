"""Helpers for the tests of formats that are text."""

from dataclasses import replace

from underlay import formats, languages


def load(path, text, encoding="utf-8", **choices):
    path.write_bytes(text.encode(encoding))
    return formats.read(path, **choices)


def texts(song):
    return [line.text for line in song.lines]


def reworded(song, *words):
    """The song with new words for its first lines. None leaves a line as it is."""
    lines = list(song.lines)
    for at, text in enumerate(words):
        if text:
            lines[at] = languages.set_words(lines[at], text, languages.get(languages.detect(text)))
    return replace(song, lines=tuple(lines))


def saved(song, path, encoding="utf-8"):
    song.save(path)
    return path.read_bytes().decode(encoding)
