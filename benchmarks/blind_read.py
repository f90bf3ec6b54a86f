"""Lyrics for a reader who is not told where each came from, and the tally of what the reader says.

python -m benchmarks.blind_read write TUNES OURS.jsonl [--model NAME|DIR]
python -m benchmarks.blind_read human LYRICS HUMAN.jsonl --lang zh|en
python -m benchmarks.blind_read sheet FOLDER OURS.jsonl HUMAN.jsonl
python -m benchmarks.blind_read score FOLDER

The reader is given FOLDER/sheet.md alone, and answers in FOLDER/answers.jsonl.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean
from typing import Annotated

import typer
import yaml
from scipy.stats import binomtest, sem

import underlay
from underlay.cli.display import show_figures
from underlay.research.corpora.english import read_english
from underlay.research.corpora.lyrics import Record, read_lyrics, read_records
from underlay.research.evaluation.prosody import figures, read_songs, without_words
from underlay.song import Song
from underlay.unilg.beat_construction import invent_tune
from underlay.writing.search.units import capitalise

READING = Path(__file__).parent / "reading"
THEMES = yaml.safe_load((READING / "themes.yaml").read_text("utf-8"))
LINES, LETTERS = 8, "ABCDE"
ASPECTS = ("coherence", "fluency", "correlation", "fascination")
# Line lengths, then beats. The first pair is the default, and is in both of the paper's tables.
STRATEGIES = (("2-gram", "sample"), ("random", "sample"), ("2-gram", "rule"), ("2-gram", "random"))
SYLLABLES = range(4, 15)

app = typer.Typer(add_completion=False)


@app.command()
def write(tunes: Path, out: Path, model: str | None = None, count: int = 30, seed: int = 0) -> None:
    """Set each theme to the opening of a real tune, and give prosody beside its own words'."""
    openings = [replace(song, lines=song.lines[:LINES]) for song in read_songs([tunes])]
    singable = list(filter(is_singable, openings))
    human = Random(seed).sample(singable, min(count, len(singable)))
    lang = human[0].lang
    ours = [
        underlay.write(without_words(tune), lang=lang, theme=theme, model=model, seed=seed + n)
        for n, (tune, theme) in enumerate(zip(cycle(human), THEMES[lang][:count]))
    ]
    pairs = zip(ours, THEMES[lang], strict=False)
    save(out, (entry(out.stem, lang, texts(song), theme) for song, theme in pairs))
    theirs = figures(human)
    rows = [
        (name, *(f"{share.value:.1%} of {share.of}" for share in (own, theirs[name])))
        for name, own in figures(ours).items()
        if own.of
    ]
    show_figures([f"{count} songs", "ours", "human"], rows)


@app.command()
def human(lyrics: Path, out: Path, lang: Annotated[str, typer.Option()], count: int = 30) -> None:
    """The openings of real lyrics, printed as ours are."""
    songs = (read_lyrics if lang == "zh" else read_english)([lyrics])
    chosen = Random(0).sample([song for song in songs if len(song.lines) >= LINES], count)
    save(out, (entry(out.stem, lang, map(capitalise, song.lines[:LINES])) for song in chosen))


@app.command()
def strategies(out: Path, lang: str = "zh", count: int = 20) -> None:
    """A verse and a chorus with no tune, on the same themes under each of UniLG's strategies."""
    entries = []
    for seed, theme in enumerate(THEMES[lang][:count]):
        for lengths, beats in STRATEGIES:
            tune = invent_tune(lang, seed, lengths=lengths, beats=beats)
            song = underlay.write(replace(tune, lines=tune.lines[:LINES]), theme=theme, seed=seed)
            entries.append(entry(f"{lengths} lengths, {beats} beats", lang, texts(song)))
    save(out, entries)


@app.command()
def sheet(folder: Path, sources: list[Path], aspects: bool = False) -> None:
    """Shuffle the songs under a rubric. One with no theme is offered five, like the others."""
    rng, songs = Random(0), list(read_records(sources, dict))
    rng.shuffle(songs)
    parts = [(READING / ("aspects.md" if aspects else "lines.md")).read_text("utf-8")]
    for number, song in enumerate(songs, 1):
        parts += [f"## Song {number}\n", *(f"{n}. {t}" for n, t in enumerate(song["lines"], 1)), ""]
        if not aspects:
            offered = rng.sample(THEMES[song["lang"]], len(LETTERS))
            if song["theme"]:
                if song["theme"] not in offered:
                    offered[rng.randrange(len(offered))] = song["theme"]
                song["letter"] = LETTERS[offered.index(song["theme"])]
            parts += ["Themes: " + "; ".join(map("{}) {}".format, LETTERS, offered)), ""]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.md").write_text("\n".join(parts), "utf-8")
    save(folder / "key.jsonl", songs)


@app.command()
def score(folder: Path, answers: str = "answers.jsonl") -> None:
    """Tally the reader's answers by source, with 95% intervals or standard errors."""
    by_song = {answer["song"]: answer for answer in read_records([folder / answers], dict)}
    sources: defaultdict[str, list[Record]] = defaultdict(list)
    for number, song in enumerate(read_records([folder / "key.jsonl"], dict), 1):
        sources[song["source"]].append({**song, **by_song[number]})
    if ASPECTS[0] in by_song[1]:
        rows = [(name, *marks(songs)) for name, songs in sorted(sources.items())]
        show_figures(["source", *ASPECTS], rows)
    else:
        rows = [(name, *verdicts(songs)) for name, songs in sorted(sources.items())]
        show_figures(["source", "good lines", "theme picked", "faults"], rows)


def marks(songs: Sequence[Record]) -> list[str]:
    columns = ([song[aspect] for song in songs] for aspect in ASPECTS)
    return [f"{mean(column):.2f} ± {sem(column):.2f}" for column in columns]


def verdicts(songs: Sequence[Record]) -> list[str]:
    faults = Counter(fault for song in songs for fault in song["bad"].values())
    lines = sum(len(song["lines"]) for song in songs)
    picked = [song["theme"] == song["letter"] for song in songs if "letter" in song]
    return [
        share(lines - faults.total(), lines),
        share(sum(picked), len(picked)) if picked else "-",
        ", ".join(f"{fault} {count}" for fault, count in faults.most_common()),
    ]


def share(count: int, of: int) -> str:
    low, high = binomtest(count, of).proportion_ci(method="wilson")
    return f"{count} of {of}, {count / of:.1%} [{low:.0%}, {high:.0%}]"


def is_singable(song: Song) -> bool:
    """Longer or shorter lines are mostly mistakes in the corpus's line breaks."""
    return len(song.lines) == LINES and all(len(line.slots) in SYLLABLES for line in song.lines)


def texts(song: Song) -> list[str]:
    return [line.text or "" for line in song.lines]


def entry(source: str, lang: str, lines: Iterable[str], theme: str | None = None) -> Record:
    return {"source": source, "lang": lang, "theme": theme, "lines": list(lines)}


def save(path: Path, records: Iterable[Record]) -> None:
    path.write_text("".join(f"{json.dumps(r, ensure_ascii=False)}\n" for r in records), "utf-8")


if __name__ == "__main__":
    app()
