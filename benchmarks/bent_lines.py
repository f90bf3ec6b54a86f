"""Whether `polish --bend` keeps published lines that have gained or lost one syllable.

    python -m benchmarks.bent_lines FOLDER... [--lines 50] [--seed 3] [--every]

The files with words take turns to give a line. Alternately, one of its light words is taken out or
one is put in, at a place drawn by chance. The lyric is then polished against the file, saved into
it and read back. No model is loaded: a line that cannot be bent counts as a failure.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import underlay
from underlay import languages
from underlay.errors import InputError
from underlay.formats import registry
from underlay.music import Choices, Grid, Score
from underlay.music.words.text import line_text
from underlay.song import Line, Slot, Song
from underlay.writing.bending import bend_for
from underlay.writing.rules.prosody import places, words_of
from underlay.writing.rules.sense import is_light

FILLERS = {"en": ("and", "the", "so", "just", "now", "that", "all"), "zh": "的也就还都又"}
CLASHES = ("stress", "article", "tone_leap")
LENGTHS = range(5, 17)


def published(paths: Sequence[Path]) -> Iterator[tuple[Path, Song]]:
    """Songs with notes that all have words, and that can be saved into their own file."""
    for path in paths:
        try:
            song = underlay.read(path)
        except InputError:
            continue
        is_whole = song.barlines and all(slot.text for x in song.lines for slot in x.slots)
        if is_whole and song.source and song.source.content and _usable(song):
            yield path, song


def _usable(song: Song) -> list[int]:
    """Lines that are sung once, and that a dictionary counts as the score does."""

    def is_plain(line: Line) -> bool:
        said = languages.syllables_of(line.text or "", languages.of_line(line.text or ""))
        is_whole = all(slot.text and slot.notes for slot in line.slots) and line.slots[-1].word_end
        return is_whole and len(said) == len(line.slots) in LENGTHS

    times = Counter(line.text for line in song.lines)
    return [
        at for at, x in enumerate(song.lines) if song.lang and times[x.text] == 1 and is_plain(x)
    ]


def altered(line: Line, change: int, rng: random.Random) -> str | None:
    """None if there is no word to take out, or if the new line can be sung to the old count."""
    slots, language = list(line.slots), languages.of_line(line.text or "")
    starts = [at for at in range(len(slots)) if at == 0 or slots[at - 1].word_end]
    if change > 0:
        slots.insert(rng.choice(starts), Slot(text=rng.choice(FILLERS[language.code])))
    elif light := [at for at in starts if slots[at].word_end and is_light(slots[at].text or "")]:
        del slots[rng.choice(light)]
    text = line_text(slots) or ""
    is_off = (
        len(languages.syllables_of(text, language, len(line.slots))) == len(line.slots) + change
    )
    return text if is_off else None


def clashes(line: Line) -> Counter[str]:
    """By the word, whether or not `check` would trouble to report it."""
    language = languages.of_line(line.text or "")
    words = words_of(line, language)
    names = [word.text for word in words for _ in word.accents]
    found = places(words, line.slots, language.code)
    return Counter(names[p.slot] for p in found if p.broken and p.rule in CLASHES)


def music(path: Path, song: Song) -> tuple[list[float], list[object]]:
    """The length of each bar, and the notes of the voices that are not sung."""
    data, source = path.read_bytes(), song.source
    assert source
    choices = Choices(track=source.track if source.format == "abc" else None)
    score = registry.for_reading(path, data).read(data, choices)
    assert isinstance(score, Score)
    sung = (source.track, source.channel, source.part)
    others = [voice for voice in score.voices if (voice.track, voice.channel, voice.part) != sung]
    bars = Grid(score.barlines).bars(max(note.end for note in score.notes))
    written = [bar.length for voice in score.voices if voice.staff for bar in voice.staff.bars]
    notes = [[(x.onset, x.duration, x.pitch) for x in voice.notes] for voice in others]
    return [*(bar.length for bar in bars), *written], [*notes]


def trial(path: Path, song: Song, at: int, text: str, saved: Path) -> dict[str, bool]:
    published_line = song.lines[at]
    lines = [replace(line, locked=bool(line.text)) for line in song.lines]
    lines[at] = replace(lines[at], text=text)
    draft = replace(song, lines=tuple(lines))
    if not bend_for(draft, at):
        return {"keeps every word": False}
    bent = underlay.polish(draft, bend=True, rhyme="free", retry="none", seed=0)
    line = bent.lines[at]
    try:
        bent.save(saved)
    except InputError:
        return {"keeps every word": line.text == text, "saves": False}
    again = underlay.read(saved, verse="all" if song.lines[-1].verse > 1 else 1)
    found = [slot for x in again.lines for slot in x.slots]
    sung = [(slot.text, round(slot.onset or 0, 1), slot.pitch) for slot in found]
    mine = [(slot.text, round(slot.onset or 0, 1), slot.pitch) for slot in line.slots]
    checked = underlay.check(bent, tune=again).lines
    before, after = music(path, song), music(saved, song)
    return {
        "keeps every word": line.text == text
        and not any(p.rule == "syllables" for p in line.problems),
        "no new clash": not clashes(line) - clashes(published_line),
        "saves": True,
        "reads back on its notes": any(sung[n : n + len(mine)] == mine for n in range(len(sung))),
        "fits the saved file": not any(
            p.rule == "syllables" for x in checked if x.text == text for p in x.problems
        ),
        "bars as long": before[0] == after[0],
        "other voices intact": before[1] == after[1],
    }


def cases(
    songs: Sequence[tuple[Path, Song]], rng: random.Random
) -> Iterator[tuple[Path, Song, int, str]]:
    made = 0
    for turn in count():
        path, song = songs[turn % len(songs)]
        usable = _usable(song)
        for at in rng.sample(usable, len(usable)):
            if text := altered(song.lines[at], -1 if made % 2 else 1, rng):
                made += 1
                yield path, song, at, text
                break


def main(folders: list[Path], lines: int = 50, seed: int = 3, every: bool = False) -> None:
    rng = random.Random(seed)
    paths = sorted(
        path for folder in folders for path in folder.rglob("*.*") if ".bare" not in path.name
    )
    rng.shuffle(paths)
    songs = list(islice(published(paths), lines))
    passed: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        for path, song, at, text in islice(cases(songs, rng), lines):
            results = trial(path, song, at, text, Path(folder, path.name))
            passed.update(results)
            if (failed := [name for name, is_kept in results.items() if not is_kept]) or every:
                print(f"{path.name}:{at + 1}: {text}: {', '.join(failed) or 'passed'}", flush=True)
    print(f"{lines} lines of {len(songs)} files")
    for name, number in passed.items():
        print(f"{name}: {int(number)}")


if __name__ == "__main__":
    typer.run(main)
