"""Underlay's search beside plain generation and mere prompting, each in a new process.

python -m benchmarks.speed zh|en [--long 160] [--lyrics ENGLISH_LYRICS]

PyTorch is imported late, so that each way pays for its own start.
"""

import math
import multiprocessing
import re
import resource
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import typer

import underlay
from underlay import languages
from underlay.cli.display import show_figures
from underlay.song import Lang

Write = Callable[[Lang, str, Sequence[int]], list[str]]
"""From a theme and the syllables of each line, the lines."""
Way = Callable[[], AbstractContextManager[Write]]

LINES = 16
COUNTS = (8, 6, 8, 6, 10, 7, 9, 7)
THEMES = {"zh": ("春天", "故乡"), "en": ("spring", "the sea at dawn")}
SONGS_SCORED = 40


class Figures(NamedTuple):
    first_line: float
    song: float
    megabytes: float
    fitting: int


def main(
    lang: Literal["zh", "en"],
    long: Annotated[int, typer.Option(min=0, help="The lines of a longer song; 0 for none.")] = 160,
    lyrics: Annotated[Path | None, typer.Option(help="English lyrics, for perplexity.")] = None,
) -> None:
    runs = {
        "our search": (ours, LINES),
        "plain generation": (plain, LINES),
        "prompted, no rules": (prompted, LINES),
        "our search, lines examined": (examined, LINES),
        "the same, longer": (examined, long),
    }
    figures = {name: apart(measure, way, lang, n) for name, (way, n) in runs.items() if n}
    rows = [
        (name, f"{f.first_line:.1f}", f"{f.song:.1f}", f"{f.megabytes:,.0f}", fit(f, runs[name][1]))
        for name, f in figures.items()
    ]
    show_figures(["", "first line, s", "song, s", "peak MB", "lines that fit"], rows)
    searched, generated, _, usual, *longer = figures.values()
    print(f"Our search is {generated.song / searched.song:.1f} times as fast as plain generation.")
    for more in longer:
        print(
            f"{long / LINES:g} times the lines take {more.song / usual.song:.1f} times as long, "
            f"and {more.megabytes / usual.megabytes:.2f} times the memory."
        )
    if lyrics:
        exact, quantised = (apart(perplexity, lyrics, in_fp32) for in_fp32 in (True, False))
        print(f"Perplexity is {exact:.2f} in fp32, and {quantised:.2f} in 8 bits.")


def fit(figures: Figures, lines: int) -> str:
    return f"{figures.fitting} of {lines}"


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def measure(way: Way, lang: Lang, lines: int) -> Figures:
    """The first line counts the loading of the models, and the song, on another theme, does not."""
    counts, began = list(islice(cycle(COUNTS), lines)), time.perf_counter()
    with way() as write:
        write(lang, THEMES[lang][0], counts[:1])
        loaded = time.perf_counter()
        texts = write(lang, THEMES[lang][1], counts)
    seconds = time.perf_counter() - loaded
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    fitting = sum(
        sum(len(word.spelling) for word in languages.get(lang).parse(text, count)) == count
        for text, count in zip(texts, counts, strict=False)
    )
    return Figures(
        loaded - began, seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), fitting
    )


def ours(retry: str | None = "none") -> AbstractContextManager[Write]:
    def write(lang: Lang, theme: str, counts: Sequence[int]) -> list[str]:
        metre = ".".join(map(str, counts))
        song = underlay.write(metre, lang=lang, theme=theme, seed=0, retry=retry)
        return [line.text or "" for line in song.lines]

    return nullcontext(write)


def examined() -> AbstractContextManager[Write]:
    return ours(retry=None)


@contextmanager
def plain() -> Iterator[Write]:
    from benchmarks.plain_generation import plain_generation

    with plain_generation(), ours() as write:
        yield write


def prompted() -> AbstractContextManager[Write]:
    def write(lang: Lang, theme: str, counts: Sequence[int]) -> list[str]:
        return (sampled_from_template if lang == "zh" else asked_in_words)(theme, counts)

    return nullcontext(write)


def asked_in_words(theme: str, counts: Sequence[int]) -> list[str]:
    import torch

    from benchmarks.plain_generation import english_in_fp32

    model, tokenizer = english_in_fp32()
    request = (
        f"Write {len(counts)} lines of song lyrics about {theme}, and nothing else. "
        f"The lines must have these numbers of syllables, in order: {', '.join(map(str, counts))}."
    )
    chat = [{"role": "user", "content": request}]
    inputs = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
    torch.manual_seed(0)
    (row,) = model.generate(**inputs, do_sample=True, max_new_tokens=2 * sum(counts))
    reply = tokenizer.decode(row[inputs["input_ids"].shape[1] :], skip_special_tokens=True)
    unnumbered = (re.sub(r"^\d+\W*", "", line).strip() for line in reply.splitlines())
    return [line for line in unnumbered if line and not line.endswith(":")]


def sampled_from_template(theme: str, counts: Sequence[int]) -> list[str]:
    """The template is UniLG's prompt."""
    import torch

    from underlay.research.evaluation.sampling import sample
    from underlay.unilg.lyric_to_beat import LyricToBeat
    from underlay.unilg.template import Template, blank_line
    from underlay.unilg.template_to_lyric import TemplateToLyric

    network, generator = TemplateToLyric.load(), torch.Generator().manual_seed(0)
    beats = LyricToBeat.load().label(["_" * count for count in counts], generator)
    template = Template.build([*map(blank_line, beats)], network.vocabulary.encode(theme))
    return sample(network, template, generator)[0].splitlines()


def perplexity(lyrics: Path, in_fp32: bool) -> float:
    """Of the English backbone, a token, on the openings of real songs."""
    import torch

    from benchmarks.plain_generation import english_in_fp32
    from underlay.models.catalogue import ENGLISH_BACKBONE
    from underlay.models.causal import CausalModel
    from underlay.research.corpora.english import read_english
    from underlay.writing.search.units import capitalise

    model = CausalModel(*english_in_fp32()) if in_fp32 else CausalModel.load(ENGLISH_BACKBONE.name)
    songs = read_english([lyrics])[:SONGS_SCORED]
    scores = []
    for tokens in model.encode(["\n".join(map(capitalise, song.lines[:LINES])) for song in songs]):
        places = torch.arange(len(tokens) - 1)
        scores.append(model.predict(tokens, places).next_token[places, list(tokens[1:])])
    return math.exp(-torch.cat(scores).mean())


if __name__ == "__main__":
    typer.run(main)
