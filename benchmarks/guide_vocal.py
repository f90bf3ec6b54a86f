"""Whether the guide vocal is understood, in tune, in time, and made faster than it plays.

python -m benchmarks.guide_vocal ALIGNED_FILE... [--split dev] [--songs N] [--keep FOLDER]

The songs are human ones, words and tunes. Everything is measured on the sound alone.
"""

import re
import time
import zlib
from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import soxr
import torch
import typer
from scipy import signal
from scipy.ndimage import uniform_filter1d
from swift_f0 import SwiftF0
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from underlay import languages, singing
from underlay.research.corpora.lyrics import read_records
from underlay.singing import singer, voices
from underlay.singing.part import Breath, part_of
from underlay.singing.vocoder import RATE
from underlay.song import Line, Slot, Song

LISTENER = "openai/whisper-base"
_LINES, _TEMPO, _WINDOW = 8, 100, 28
# After these the vowel's start can be heard. After a hum or a glide it is a matter of opinion.
_VOICELESS_ONSET = re.compile(r"(?:S )?(?:[PTKFS]|SH|CH|TH) [AEIOU]|(?:[ptkfsxqc]|sh|ch)[aeiouv]")


def main(
    files: list[Path],
    split: Literal["dev", "test"] = "test",
    songs: Annotated[int, typer.Option(min=1, help="How many, from the files in turn.")] = 10,
    keep: Annotated[Path | None, typer.Option(help="Save the demos in this folder.")] = None,
) -> None:
    listener, totals = Listener(), defaultdict(list)
    for song in _songs(files, split)[:songs]:
        phrases = part_of(song)
        voices.voice_for(song.lang)
        wall, cpu = time.perf_counter(), time.process_time()
        sound = singer.sing(phrases)
        totals["wall"].append(time.perf_counter() - wall)
        totals["cpu"].append(time.process_time() - cpu)
        totals["length"].append(sum(p.syllables[-1].end - p.syllables[0].start for p in phrases))
        totals["line"].append(_time_to_hear_a_change(song))
        heard = listener.hear(sound, phrases, song.lang)
        for name, units in {"words": _words, "sounds": _sounds}.items():
            wanted = units(song.lyric, song.lang)
            totals[name].append((_in_common(wanted, units(heard, song.lang)), len(wanted)))
        totals["cents"] += _pitch_errors(sound, phrases)
        totals["onsets"] += _onset_errors(sound, phrases)
        print("{} of {}".format(*totals["words"][-1]), song.title, heard, sep="\t", flush=True)
        if keep:
            (keep / f"{len(totals['words'])}.wav").write_bytes(singer.encode(sound, ".wav"))
    _report(totals)


def _time_to_hear_a_change(song: Song) -> float:
    """What the studio does when Play is pressed on a line that has a new word."""
    first, *others = song.lines
    opening = replace(first.slots[0], text="啦" if song.lang == "zh" else "La", word_end=True)
    changed = replace(song, lines=(replace(first, slots=(opening, *first.slots[1:])), *others))
    start = time.perf_counter()
    singing.render_line(changed, 0)
    return time.perf_counter() - start


def _report(totals: dict[str, list]) -> None:
    for name, label in {"words": "words or characters", "sounds": "syllables, by sound"}.items():
        heard, sung = np.sum(totals[name], axis=0)
        print(f"Heard: {heard / sung:.1%} of {sung} {label}")
    cents, onsets = np.abs(totals["cents"]), np.abs(totals["onsets"])
    print(
        f"Pitch error: median {np.median(cents):.1f} cents; "
        f"{np.mean(cents < 30):.1%} of {len(cents)} notes within 30"
    )
    print(
        f"Vowel onset error: median {np.median(onsets):.0f} ms; "
        f"{np.mean(onsets <= 50):.1%} of {len(onsets)} within 50"
    )
    wall, cpu, length = (sum(totals[name]) for name in ("wall", "cpu", "length"))
    print(f"Seconds to make a second of singing: {wall / length:.2f} ({cpu / length:.2f} of CPU)")
    print(
        f"Seconds to sing a changed line: median {np.median(totals['line']):.2f}, "
        f"at most {max(totals['line']):.2f}"
    )


class Listener:
    """Whisper, told the language and nothing else."""

    def __init__(self) -> None:
        logging.set_verbosity_error()
        self._processor = WhisperProcessor.from_pretrained(LISTENER)
        self._model = WhisperForConditionalGeneration.from_pretrained(LISTENER)

    def hear(self, sound: np.ndarray, phrases: list[Breath], lang: str) -> str:
        """It takes half a minute at a time, so the sound is cut between phrases."""
        spans: list[list[float]] = []
        for phrase in phrases:
            start, end = max(phrase.syllables[0].start - 0.2, 0), phrase.syllables[-1].end + 0.05
            if not spans or end - spans[-1][0] > _WINDOW:
                spans.append([start, end])
            spans[-1][1] = end
        pieces = [
            soxr.resample(sound[int(a * RATE) : int(b * RATE)], RATE, 16000) for a, b in spans
        ]
        features = self._processor(pieces, sampling_rate=16000, return_tensors="pt").input_features
        with torch.inference_mode():
            ids = self._model.generate(features, language=lang, max_new_tokens=120)
        return " ".join(self._processor.batch_decode(ids, skip_special_tokens=True))


def _songs(files: list[Path], split: str) -> list[Song]:
    """A record a title, in an order and a split that a hash of the title decides."""
    of_files = []
    for file in files:
        records = {}
        for record in read_records([file], dict):
            if len(record["lines"]) >= _LINES // 2:
                records.setdefault(zlib.crc32(record["title"].encode()), record)
        of_files.append([records[key] for key in sorted(records) if key % 2 == (split == "test")])
    return [_song(record) for turn in zip_longest(*of_files) for record in turn if record]


def _song(record: dict) -> Song:
    """Its first lines, with no rest between them of over two beats."""
    space, lines, clock = languages.get(record["lang"]).space, [], 0.0
    for sung in record["lines"][:_LINES]:
        shift = min(clock + 2 - sung[0]["onset"], 0)
        slots = tuple(
            Slot(
                **{key: each[key] for key in ("text", "duration", "pitch")},
                onset=each["onset"] + shift,
                word_end=each.get("word_end", True),
            )
            for each in sung
        )
        clock = slots[-1].onset + slots[-1].duration
        lines.append(Line(text="".join(s.text + space * s.word_end for s in slots), slots=slots))
    tempo = record.get("bpm") or _TEMPO
    return Song(lang=record["lang"], title=record["title"], tempo=tempo, lines=tuple(lines))


def _words(text: str, lang: str) -> list[str]:
    words = [word.text for word in languages.get(lang).parse(text)]
    return list("".join(words)) if lang == "zh" else words


def _sounds(text: str, lang: str) -> list[str]:
    return [each for word in languages.get(lang).parse(text) for each in word.pronunciation.sounds]


def _in_common(wanted: list[str], heard: list[str]) -> int:
    """The length of the longest common subsequence."""
    row = [0] * (len(heard) + 1)
    for unit in wanted:
        above, row = row, [0]
        for at, other in enumerate(heard):
            row.append(above[at] + 1 if unit == other else max(row[-1], above[at + 1]))
    return row[-1]


def _pitch_errors(sound: np.ndarray, phrases: list[Breath]) -> list[float]:
    """In cents, over the first half of each note, but for its very start."""
    track = SwiftF0(spin=False).detect(sound, RATE)
    heard, errors = 69 + 12 * np.log2(track.pitch_hz / 440), []
    for sung in (sung for phrase in phrases for sung in phrase.syllables):
        times = np.linspace(sung.start, sung.end, 21)[2:11]
        errors.append(
            100 * (np.median(np.interp(times, track.timestamps, heard)) - sung.pitches[0][1])
        )
    return errors


def _onset_errors(sound: np.ndarray, phrases: list[Breath]) -> list[float]:
    """In milliseconds: where the sound below 1.5 kHz grows most, within 150 ms of the note."""
    low = signal.sosfiltfilt(signal.butter(4, 1500, fs=RATE, output="sos"), sound)
    step = RATE // 1000
    level = np.sqrt(uniform_filter1d(low.astype(float) ** 2, 15 * step).clip(0))[::step]
    growth, errors = np.roll(level, -10) - np.roll(level, 10), []
    for sung in (sung for phrase in phrases for sung in phrase.syllables):
        if _VOICELESS_ONSET.match(sung.sound.phones):
            beat = round(1000 * sung.start)
            first = max(beat - 150, 0)
            errors.append(first + int(growth[first : beat + 150].argmax()) - beat)
    return errors


if __name__ == "__main__":
    typer.run(main)
