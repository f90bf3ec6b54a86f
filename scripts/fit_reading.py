"""Fit the weights in `underlay/music/weights.py`, and print their cross-validated scores.

    python scripts/fit_reading.py ALIGNED MELODIES

ALIGNED holds corpora of timed syllables in lines. MELODIES holds MIDI files with bare twins and
an expected.jsonl. Line breaks and melismas are fitted on the first, the choice of melody on the
second, and downbeats on both.
"""

import json
import lzma
import sys
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from underlay.formats import midi
from underlay.music import Choices, Grid, Meter, Score, ScoreNote, weights
from underlay.music.form.phrasing import LONGEST_LINE, choose_breaks, features
from underlay.music.time.accents import Accents
from underlay.music.voices.tunefulness import traits_of
from underlay.music.words import melismas
from underlay.music.words.alignment import sung_notes
from underlay.research.evaluation.reading.notation import f1
from underlay.song import Barline, Slot

SCORES = ("en/openhymnal", "en/openewld", "en/lieder")  # Their bar lines are certain.
CORPORA = (*SCORES, "zh/pop909_by_length")
FOLDS = 5
PASSAGE = 100


class Choice(NamedTuple):
    song: str
    candidates: list[dict[str, float]]
    right: list[bool]


class Passage(NamedTuple):
    song: str
    features: dict[str, np.ndarray]
    bounds: list[int]


class BareFile(NamedTuple):
    answers: dict
    path: Path
    score: Score
    is_sung: list[bool]


def minimise(loss: Callable[[torch.Tensor], torch.Tensor], size: int) -> torch.Tensor:
    point = torch.zeros(size, requires_grad=True)
    optimiser = torch.optim.LBFGS([point], max_iter=80, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        value = loss(point)
        value.backward()
        return value

    optimiser.step(step)
    return point.detach()


def fold_of(song: str) -> int:
    return crc32(song.encode()) % FOLDS


def fit_choice(title: str, groups: dict[str, list[Choice]], penalty: float) -> dict[str, float]:
    """A softmax over the candidates of each song."""
    songs = [choice for group in groups.values() for choice in group]
    tables = [[[float(x) for x in traits.values()] for traits in s.candidates] for s in songs]
    inputs = pad_sequence([torch.tensor(table) for table in tables], batch_first=True)
    right = pad_sequence([torch.tensor(song.right) for song in songs], batch_first=True)
    absent = torch.arange(inputs.shape[1]) >= torch.tensor([[len(table)] for table in tables])
    shares = torch.tensor([1 / len(group) for group in groups.values() for _ in group])
    folds = torch.tensor([fold_of(song.song) for song in songs])

    def odds(point: torch.Tensor) -> torch.Tensor:
        return (inputs @ point).masked_fill(absent, -1e4).log_softmax(1)

    def fit(used: torch.Tensor) -> torch.Tensor:
        def loss(point: torch.Tensor) -> torch.Tensor:
            misfit = -odds(point).masked_fill(~right, -1e4).logsumexp(1)
            return (shares * misfit)[used].sum() + penalty * point @ point

        return minimise(loss, inputs.shape[-1])

    chosen = sum(odds(fit(folds != fold)).argmax(1) * (folds == fold) for fold in range(FOLDS))
    hits = right.gather(1, chosen[:, None]).split([len(group) for group in groups.values()])
    for group, hit in zip(groups, hits, strict=True):
        print(f"{title}, {group}: {hit.sum()} of {len(hit)}")
    return dict(zip(songs[0].candidates[0], fit(folds >= 0).tolist(), strict=True))


def fit_cuts(groups: dict[str, list[Passage]]) -> dict[str, float]:
    """A semi-Markov conditional random field over the ways to cut each passage."""
    passages = [passage for group in groups.values() for passage in group]
    tables = [torch.tensor(np.stack(list(p.features.values()), -1)).float() for p in passages]
    inputs = pad_sequence(tables, batch_first=True)
    true = torch.stack([
        sum(table[stop - 1, stop - start - 1] for start, stop in pairwise(passage.bounds))
        for table, passage in zip(tables, passages, strict=True)
    ])  # fmt: skip
    ends = torch.tensor([[len(table)] for table in tables])
    folds = torch.tensor([fold_of(passage.song) for passage in passages])

    def fit(used: torch.Tensor) -> torch.Tensor:
        def loss(point: torch.Tensor) -> torch.Tensor:
            totals = [torch.zeros(len(passages))]
            for row in (inputs @ point).unbind(1):
                before = torch.stack(totals[: -LONGEST_LINE - 1 : -1], dim=1)
                totals.append((before + row[:, : before.shape[1]]).logsumexp(1))
            misfit = torch.stack(totals, dim=1).gather(1, ends)[:, 0] - true @ point
            return (misfit[used].sum() + 2 * point @ point) / len(passages)

        return minimise(loss, inputs.shape[-1])

    points = [fit(folds != fold) for fold in range(FOLDS)]
    scores = (
        f1(choose_breaks((table @ points[fold]).numpy())[1:], passage.bounds[1:-1])
        for table, fold, passage in zip(tables, folds, passages, strict=True)
    )
    for name, group in groups.items():
        print(f"line starts, {name}: F1 {fmean(next(scores) for _ in group):.3f}")
    return dict(zip(passages[0].features, fit(folds >= 0).tolist(), strict=True))


def fit_melismas(corpora: dict[str, Path]) -> dict[str, float]:
    """Logistic regression: real melismas, against runs of plain notes that could have been one."""
    cases = [case for name in SCORES for case in corpus_melismas(corpora[name])]
    inputs = torch.tensor([list(traits.values()) for traits, _ in cases]).float()
    right = torch.tensor([is_melisma for _, is_melisma in cases]).float()

    def loss(point: torch.Tensor) -> torch.Tensor:
        return binary_cross_entropy_with_logits(inputs @ point, right) + point @ point / len(cases)

    return dict(zip(cases[0][0], minimise(loss, inputs.shape[1]).tolist(), strict=True))


def songs_of(path: Path) -> Iterator[tuple[str, dict, list[Slot]]]:
    """One verse of each song, in a fixed but arbitrary order."""
    with lzma.open(path, "rt") as file:
        songs = {row.get("song", row["id"]): row for row in map(json.loads, file)}
    for name in sorted(songs, key=lambda name: crc32(name.encode())):
        grid = Grid([Barline(0.0, songs[name]["meter"])])
        slots = [
            Slot(
                onset=sung["onset"],
                duration=sung["duration"],
                pitch=sung["pitch"],
                strength=grid.locate(sung["onset"]).strength,
            )
            for line in songs[name]["lines"]
            for sung in line
        ]
        yield name, songs[name], slots


def bare_files(folder: Path) -> Iterator[BareFile]:
    """The MIDI files that have more than the tune in them."""
    for row in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        if "bare" in row:
            score = midi.read((folder / row["bare"]).read_bytes(), Choices())
            sung = [{**row["melody_track"], "channel": row["channel"]}, *row.get("also_melody", [])]
            places = {(voice["index"], voice["channel"]) for voice in sung}
            is_sung = [(voice.track, voice.channel) in places for voice in score.voices]
            if len(is_sung) > 1:
                yield BareFile(row, folder / row["bare"], score, is_sung)


def downbeat_choice(song: str, accents: Accents, meter: str, downbeat: float) -> Choice:
    traits, half = accents.traits(Meter.parse(meter)), Meter.parse(meter).bar_length / 2
    right = [abs((start - downbeat + half) % (2 * half) - half) < 0.13 for start in traits]
    return Choice(song, list(traits.values()), right)


def corpus_downbeats(path: Path) -> Iterator[Choice]:
    for name, song, slots in songs_of(path):
        tune = [ScoreNote(slot.onset, slot.duration, slot.pitch) for slot in slots]
        yield downbeat_choice(name, Accents.of(tune, tune), song["meter"], 0)


def file_downbeats(files: list[BareFile]) -> Iterator[Choice]:
    for row, path, score, is_sung in files:
        if len(score.barlines) == 1 and "pickup_not_padded" not in row["features"]:
            tune = sung_notes(score.voices[is_sung.index(True)])
            accents = Accents.of(tune, score.notes)
            downbeat = row["sections"][0]["start"] if row.get("sections") else 0
            yield downbeat_choice(path.name, accents, row["meter"], downbeat)


def corpus_passages(path: Path) -> Iterator[Passage]:
    """The opening lines of each song, unless one of them is too long to be found."""
    for name, song, slots in songs_of(path):
        bounds = [at for at in accumulate(map(len, song["lines"]), initial=0) if at <= PASSAGE]
        if len(bounds) > 3 and max(np.diff(bounds)) <= LONGEST_LINE:
            shape = len(slots), LONGEST_LINE
            named = features(slots, Meter.parse(song["meter"]))
            table = {trait: np.broadcast_to(x, shape)[: bounds[-1]] for trait, x in named}
            yield Passage(name, table, bounds)


def corpus_melismas(path: Path) -> Iterator[tuple[dict[str, bool], bool]]:
    for _, song, slots in songs_of(path):
        pulse, unread = melismas.usual_length(slots), iter(slots)
        for sung in song["lines"]:
            line, notes = [next(unread) for _ in sung], [syllable["notes"] for syllable in sung]
            for at, count in enumerate(notes):
                if count in (2, 3):
                    yield melismas.traits(line, range(at, at + 1), count, pulse), True
            for run in melismas.slurrable(line):
                if all(notes[at] == 1 for at in run):
                    yield melismas.traits(line, run, len(run), pulse), False


def main(aligned: str, melodies: str) -> None:
    torch.set_num_threads(1)
    files = list(bare_files(Path(melodies)))
    corpora = {name: Path(aligned, f"{name}.jsonl.xz") for name in CORPORA}
    voices = [
        Choice(f.path.name, traits_of(f.score.voices, f.score.tempo), f.is_sung) for f in files
    ]
    downbeats = {name: list(corpus_downbeats(corpora[name])) for name in SCORES}
    passages = {name: list(corpus_passages(path)) for name, path in corpora.items()}
    tables = {
        "MELODY": fit_choice("melody", {"MIDI": voices}, 0.002),
        "DOWNBEAT": fit_choice(
            "downbeat", {**downbeats, "MIDI": list(file_downbeats(files))}, 0.002
        ),
        "PHRASING": fit_cuts(passages),
        "MELISMA": fit_melismas(corpora),
    }
    text = '"""Log odds for each trait. Written by scripts/fit_reading.py."""\n'
    for name, table in tables.items():
        rows = "".join(f'    "{trait}": {weight:.2f},\n' for trait, weight in table.items())
        text += f"\n{name} = {{\n{rows}}}\n"
    Path(weights.__file__).write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
