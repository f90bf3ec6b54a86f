"""`--model large` beside its engine alone and plain Transformers, each in a new process.

python -m benchmarks.large_writer

The model must have been downloaded and prepared. In fp32 it takes 13 GB of memory.
"""

import resource
import sys
import time
from itertools import islice
from typing import NamedTuple

import typer

import underlay
from benchmarks.speed import COUNTS, apart
from underlay.brief import Brief
from underlay.cli.display import show_figures
from underlay.models.catalogue import LARGE_WRITER
from underlay.models.writers import LARGE, gguf_of
from underlay.writing.plan.assignment import Assignment
from underlay.writing.plan.feasible import feasible_plan
from underlay.writing.writers.large import songbook

BRIEF = Brief(theme="A ferryman tells his last passenger that the bridge opens tomorrow", lang="en")
METRE = ".".join(map(str, COUNTS))


class Ours(NamedTuple):
    first_line: float
    song: float
    writing: float
    """The song, less the loading."""
    megabytes: float
    lyric: str


def main() -> None:
    ours = apart(searched)
    free, plain = apart(unconstrained, ours.lyric), apart(plain_line)
    rows = [
        ("first line, with loading", f"{ours.first_line:.0f} s"),
        (f"{len(COUNTS)} lines, with loading", f"{ours.song:.0f} s"),
        ("peak memory", f"{ours.megabytes:,.0f} MB"),
        ("against llama.cpp alone", f"{ours.writing / free:.1f} times as long ({free:.0f} s)"),
        (
            "against plain generation, a line",
            f"{plain * len(COUNTS) / ours.writing:.1f} times as fast ({plain:.0f} s)",
        ),
    ]
    show_figures(["", LARGE_WRITER.name], rows)


def searched() -> Ours:
    from underlay import languages
    from underlay.writing.writers.loading import load_scorer

    began, times = time.perf_counter(), []
    load_scorer(LARGE, languages.get("en"))
    loaded = time.perf_counter()
    song = underlay.write(
        METRE,
        theme=BRIEF.theme,
        model=LARGE,
        seed=0,
        on_line=lambda *_: times.append(time.perf_counter()),
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    lyric = "\n".join(line.text or "" for line in song.lines)
    return Ours(times[0] - began, times[-1] - began, times[-1] - loaded, megabytes, lyric)


def unconstrained(lyric: str) -> float:
    """The seconds to read the same prompt, and to draw as many tokens as the lyric has."""
    import torch
    from llama_cpp import Llama

    threads = torch.get_num_threads()
    model = Llama(
        str(gguf_of(LARGE)), n_ctx=2048, n_threads=threads, n_threads_batch=threads, verbose=False
    )
    task = Assignment(feasible_plan(underlay.read(METRE), BRIEF))
    prompt = model.tokenize("\n".join(songbook.asking_for_line(task)).encode())
    began = time.perf_counter()
    list(islice(model.generate(prompt), len(model.tokenize(lyric.encode()))))
    return time.perf_counter() - began


def plain_line() -> float:
    """The seconds for the first line, with the same prompt, rules and beams."""
    from benchmarks.plain_generation import english_in_fp32, plain_generation
    from underlay.writing.writers.causal.scorer import CausalScorer
    from underlay.writing.writers.large.scorer import LargeScorer

    class Prompted(CausalScorer):
        tuning = LargeScorer.tuning

        def context(self, task: Assignment) -> str:
            request, reply = songbook.asking_for_line(task)
            return self._model.asking(request) + reply

    folder = str(LARGE_WRITER.folder())
    english_in_fp32(folder)
    with plain_generation(folder, Prompted):
        began = time.perf_counter()
        underlay.write(str(COUNTS[0]), theme=BRIEF.theme, seed=0, retry="none")
    return time.perf_counter() - began


if __name__ == "__main__":
    typer.run(main)
