"""Whether new words land on the right notes of a user's file, and leave the rest of it alone."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from underlay import formats, languages
from underlay.messages import Message
from underlay.research.evaluation.reading.notation import Figure, figures_of
from underlay.song import Slot, Song

_WORDS = ("sun", "rain", "moon", "tide", "stone", "leaf", "bird")


def evaluate_write_back(tunes: Iterable[Path]) -> tuple[tuple[Figure, ...], list[Message]]:
    """The share of tunes that each reader confirms, and a line for each that one does not."""
    verdicts: dict[str, list[bool]] = defaultdict(list)
    failures = []
    with TemporaryDirectory() as folder:
        for tune in tunes:
            song, saved = with_new_words(formats.read(tune)), Path(folder, tune.name)
            song.save(saved)
            readers: dict[str, Callable[[Song, Path, Path], bool]] = {"Underlay": _own_agrees}
            if song.source and song.source.format == "midi":
                readers["mido"] = _mido_agrees
            elif song.source and song.source.format == "musicxml":
                readers["music21"] = _music21_agrees
            for name, agrees in readers.items():
                verdicts[name].append(agrees(song, tune, saved))
                if not verdicts[name][-1]:
                    failures.append(Message("evaluate.unconfirmed", reader=name, file=tune.name))
    return figures_of({f"written back, by {name}": v for name, v in verdicts.items()}), failures


def with_new_words(song: Song) -> Song:
    words, english = cycle(_WORDS), languages.get("en")
    lines = (
        languages.set_words(line, " ".join(islice(words, len(line.slots))).capitalize(), english)
        for line in song.lines
    )
    return replace(song, lang="en", lines=tuple(lines))


def _slots(song: Song) -> list[Slot]:
    return [slot for line in song.lines for slot in line.slots]


def _own_agrees(song: Song, _: Path, saved: Path) -> bool:
    def sung(song: Song) -> list[tuple[str | None, float | None, int | None]]:
        return [(slot.text, slot.onset, slot.pitch) for slot in _slots(song)]

    return sung(formats.read(saved)) == sung(song)


def _mido_agrees(song: Song, tune: Path, saved: Path) -> bool:
    import mido

    def timed(track: Any) -> Iterable[tuple[int, Any]]:
        return zip(accumulate(message.time for message in track), track, strict=True)

    def music(file: Any) -> list[list[tuple[int, list[int]]]]:
        wordy = ("lyrics", "text", "end_of_track")
        return [[(t, m.bytes()) for t, m in timed(x) if m.type not in wordy] for x in file.tracks]

    before, after = (mido.MidiFile(path, clip=True) for path in (tune, saved))
    home = after.tracks[song.source.track or 0] if song.source else []
    found = {(tick, m.text.strip()) for tick, m in timed(home) if m.type == "lyrics"}
    wanted = {(round((s.onset or 0) * after.ticks_per_beat), s.text) for s in _slots(song)}
    return music(before) == music(after) and wanted <= found


def _music21_agrees(song: Song, tune: Path, saved: Path) -> bool:
    from music21 import converter

    def notes(path: Path) -> list[list[Any]]:
        with warnings.catch_warnings(action="ignore"):
            score: Any = converter.parseFile(path, forceSource=True)
        return [list(part.flatten().notes) for part in score.parts]

    def music(parts: list[list[Any]]) -> list[list[tuple[float, float, list[int]]]]:
        return [[(n.offset, n.quarterLength, _pitches(n)) for n in part] for part in parts]

    before, after = notes(tune), notes(saved)
    wanted = [(slot.text, slot.pitch) for slot in _slots(song)]
    found = [[(n.lyric, max(_pitches(n), default=None)) for n in p if n.lyric] for p in after]
    return music(before) == music(after) and wanted in found


def _pitches(note: Any) -> list[int]:
    return [pitch.midi for pitch in note.pitches]
