"""Whether other programs find a song's notes and words in the files that are made of it.

python -m benchmarks.hand_over TUNE... --libresvip PYTHON

PYTHON is an interpreter that has LibreSVIP, whose pins are too tight to share Underlay's. It reads
the new synthesizer projects, and is told their encoding, since it ignores the Charset of a .ust.
Poppler's pdftotext reads the lead sheets.
"""

import json
import re
import subprocess
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

import underlay
from underlay.music import merge_ties, to_score
from underlay.song import Song

_PROJECTS = (".ustx", ".svp", ".ust")
_MARKS = ("+", "+~", "-")
_READ_PROJECTS = """
import json, pathlib, sys
from libresvip.extension.manager import get_svs_plugin_by_suffix
for path in map(pathlib.Path, sys.argv[1:]):
    project = get_svs_plugin_by_suffix(path.suffix[1:]).load(path, {"encoding": "utf-8"})
    notes = [(n.start_pos / 480, n.key_number, n.lyric) for n in project.track_list[0].note_list]
    print(json.dumps([project.song_tempo_list[0].bpm, notes]))
"""


def main(
    tunes: list[Path],
    libresvip: Annotated[Path, typer.Option(help="A Python that has LibreSVIP.")],
) -> None:
    songs = {tune: underlay.read(tune) for tune in tunes}
    songs = {tune: song for tune, song in songs.items() if song.lyric.strip()}
    same, syllables = defaultdict(list), Counter()
    with TemporaryDirectory() as folder:
        paths = {}
        for at, (tune, song) in enumerate(songs.items()):
            for suffix in _PROJECTS:
                paths[tune, suffix] = Path(folder, f"{at}{suffix}")
                replace(song, source=None).save(paths[tune, suffix])
            found, wanted = _found_in_sheet(song, Path(folder, "sheet.pdf"))
            syllables.update(found=found, wanted=wanted)
            if found < wanted:
                print(f"{tune.name}: pdftotext finds {found} of {wanted} syllables")
        projects = _output(libresvip, "-c", _READ_PROJECTS, *paths.values()).splitlines()
    for (tune, suffix), project in zip(paths, projects, strict=True):
        faults = _differences(songs[tune], *json.loads(project))
        same[suffix].append(not faults)
        if faults:
            print(f"{tune.name}: as {suffix}, LibreSVIP finds other {' and '.join(faults)}")
    for suffix, results in same.items():
        print(f"{suffix}: {sum(results)} of {len(results)} have the same notes, words and tempo")
    print(".pdf: pdftotext finds {found} of {wanted} syllables".format_map(syllables))


def _differences(song: Song, tempo: float, notes: list[tuple[float, int, str]]) -> list[str]:
    wanted = merge_ties(to_score(song).voices[0].notes)
    shift = notes[0][0] - wanted[0].onset
    words = "".join(n.syllable.text if n.syllable else "la" for n in wanted if not n.held)
    agrees = {
        "notes": len(notes) == len(wanted)
        and all(
            abs(onset - shift - note.onset) < 0.01 and pitch == note.pitch
            for (onset, pitch, _), note in zip(notes, wanted, strict=True)
        ),
        "words": _letters(words) == _letters("".join(n[2] for n in notes if n[2] not in _MARKS)),
        "tempo": abs(tempo / song.pace - 1) < 0.001,
    }
    return [name for name, is_same in agrees.items() if not is_same]


def _found_in_sheet(song: Song, path: Path) -> tuple[int, int]:
    """Of the different syllables, since a repeat is printed only once."""
    song.save(path)
    text = _letters(_output("pdftotext", "-raw", path, "-"))
    wanted = {_letters(slot.text) for line in song.lines for slot in line.slots if slot.text}
    return sum(syllable in text for syllable in wanted), len(wanted)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


def _output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout


if __name__ == "__main__":
    typer.run(main)
