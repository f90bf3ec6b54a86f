"""Whether every verse of some files comes back whole: saved unchanged, and with one line changed.

    python benchmarks/round_trip.py FOLDER...

The saved files are judged twice: by reading every verse again, and by comparing their lyrics and
all else as mido, lxml or a text comparison sees them.
"""

import argparse
import io
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import mido
from lxml import etree

import underlay
from underlay.errors import InputError
from underlay.music.words.text import line_text
from underlay.song import Song

NEW_SYLLABLES = {"zh": "山水天月", "en": ("Sun", "wind", "stone", "leaf")}

Facts = tuple[list[object], Counter[object]]
"""All but the words of a file, and each of its words with its place."""


def verses(path: Path) -> Iterator[Song]:
    """A repeat sign that only sings the first verse again makes no second one."""
    first = None
    for number in count(1):
        try:
            song = underlay.read(path, verse=number)
        except InputError:
            return
        if any(line.text for line in song.lines) and song.lyric != first:
            yield song
        first = first or song.lyric
        if not any(remark.startswith("Read verse") for remark in song.remarks):
            return


def with_line_changed(song: Song, at: int) -> Song:
    words = NEW_SYLLABLES[song.lang or "en"]
    slots = tuple(
        replace(slot, text=words[index % len(words)], word_end=True)
        for index, slot in enumerate(song.lines[at].slots)
    )
    line = replace(song.lines[at], text=line_text(slots), slots=slots)
    return replace(song, lines=(*song.lines[:at], line, *song.lines[at + 1 :]))


def sung(song: Song) -> list[object]:
    return [(s.text, s.onset, s.pitch) for line in song.lines for s in line.slots if s.text]


def facts(path: Path) -> Facts:
    data = path.read_bytes()
    if data.startswith(b"MThd"):
        return _midi_facts(data)
    if data.startswith(b"PK"):
        with ZipFile(path) as archive:
            names = (x for x in archive.namelist() if x.endswith("xml") and "META-INF" not in x)
            return _xml_facts(archive.read(next(names)))
    if b"<score-" in data[:2000]:
        return _xml_facts(data)
    return [], Counter(re.split(rb'\n|(?="lyrics")', data))  # Synthesizer V writes one long row.


def _midi_facts(data: bytes) -> Facts:
    music: list[object] = []
    words: Counter[object] = Counter()
    for index, track in enumerate(mido.MidiFile(file=io.BytesIO(data), clip=True).tracks):
        for tick, message in zip(accumulate(x.time for x in track), track, strict=True):
            if message.type in ("lyrics", "text"):
                words[index, tick, message.text] += 1
            elif message.type != "end_of_track":
                music.append((index, tick, message.bytes()))
    return music, words


def _xml_facts(data: bytes) -> Facts:
    root = etree.fromstring(data, etree.XMLParser(remove_blank_text=True, recover=True))
    words: Counter[object] = Counter()
    for index, note in enumerate(root.iter("note")):
        for lyric in note.findall("lyric"):
            words[index, etree.tostring(lyric)] += 1
            note.remove(lyric)
    return [etree.tostring(root)], words


def faults(path: Path, saved: Path, rng: random.Random) -> Iterator[tuple[str, str | None]]:
    """Each check that is made, and what went wrong if anything did."""
    songs, before = list(verses(path)), facts(path)
    for song in [*songs, underlay.read(path, verse="all")] if songs else ():
        song.save(saved)
        yield "unchanged", None if facts(saved) == before else f"verse {song.lines[0].verse}"
    for index, song in enumerate(songs):
        at = rng.choice([at for at, line in enumerate(song.lines) if line.text])
        changed = with_line_changed(song, at)
        changed.save(saved)
        music, words = facts(saved)
        expected = [sung(changed if other is song else other) for other in songs]
        again = [
            underlay.read(
                saved, verse="all" if x.lines[0].verse != x.lines[-1].verse else x.lines[0].verse
            )
            for x in songs
        ]
        # A line has a word or a mark on each of its notes, and a break at each end.
        room = 2 * sum(len(slot.notes) or 1 for slot in song.lines[at].slots) + 2
        wrong = {
            "the music changed": music != before[0],
            "it reads back otherwise": list(map(sung, again)) != expected,
            "other words went": (before[1] - words).total() > room,
        }
        fault = next((name for name, is_wrong in wrong.items() if is_wrong), None)
        yield "one line changed", fault and f"verse {index + 1}, line {at + 1}: {fault}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    made: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    files = 0
    with TemporaryDirectory() as folder:
        for path in sorted(
            p for x in arguments.folders for p in (x.rglob("*.*") if x.is_dir() else [x])
        ):
            if path.suffix in (".md", ".jsonl"):
                continue
            rng = random.Random(f"{arguments.seed} {path.name}")
            results = list(faults(path, Path(folder, path.name), rng))
            files += bool(results)
            for check, fault in results:
                made[check] += 1
                passed[check] += fault is None
                if fault:
                    print(f"{path.name}: {check}: {fault}", flush=True)
    print(f"{files} files with words")
    for check in made:
        print(f"{check}: {passed[check]} of {made[check]}")
    return int(passed != made)


if __name__ == "__main__":
    sys.exit(main())
