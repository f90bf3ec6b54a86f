"""Lines around given words: English by CBART, Mandarin by the lyric writer."""

import os
from collections.abc import Iterator, Sequence
from threading import Event
from typing import Literal

from underlay.errors import BriefError, InputError
from underlay.weaving.request import Options, Weave, keywords_of, language_of

__all__ = ["Options", "Weave", "weave", "weave_each"]

Refusal = BriefError | InputError
_ROWS_AT_ONCE = 32


def weave(
    words: str | Sequence[str],
    *,
    style: Literal["lyric", "news"] = "lyric",
    count: int = 1,
    length: int | None = None,
    seed: int = 0,
    explicit: bool = False,
    model: str | os.PathLike[str] | None = None,
    chains: int | None = None,
    top_k: int | None = None,
    top_p: float | None = None,
    stop: Event | None = None,
) -> list[Weave]:
    """Write lines that use all the words, whole and in order. The best line comes first.

    Args:
        words: Words or phrases, in English or Mandarin. A single string is parted at its commas,
            or at its spaces if it has none.
        style: A line of a song, or (in English) a sentence of news.
        count: How many different lines are wanted. Fewer come back if no more are found.
        length: About how many English words, or exactly how many Chinese characters. By default
            it suits the style and the words; 0 leaves it to the model.
        seed: The same seed gives the same lines on one machine.
        explicit: Whether the model may add profanity.
        model: A folder made by `underlay train`, for the language of the words.
        chains: How many English lines are grown to choose from. One is greedy and needs no ranking.
        top_k: Draw each English token from this many of the likeliest.
        top_p: Draw each English token from the likeliest that make up this share.
        stop: Set it, from another thread, to end the work.

    Raises:
        InputError: There are no words, or an option is out of range.
        BriefError: The words are too many, or in a script that cannot be written.
        ModelError: A model cannot be loaded.
        StoppedError: `stop` was set.
    """
    folder = None if model is None else os.fspath(model)
    options = Options(
        style, count, length, seed, explicit, folder, chains, top_k, top_p, stop or Event()
    )
    (result,) = weave_each([words], options)
    if isinstance(result, Refusal):
        raise result
    return result


def weave_each(
    rows: Sequence[str | Sequence[str]], options: Options
) -> Iterator[list[Weave] | Refusal]:
    """The lines for each set of words, or why it has none. English sets are woven in batches."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        results: dict[int, list[Weave] | Refusal] = {}
        english: dict[int, tuple[str, ...]] = {}
        for index, row in enumerate(rows[start : start + _ROWS_AT_ONCE]):
            try:
                if language_of(keywords := keywords_of(row)) == "en":
                    english[index] = keywords
                else:
                    from underlay.weaving.mandarin import weave_mandarin

                    results[index] = weave_mandarin(keywords, options)
            except (BriefError, InputError) as refusal:
                results[index] = refusal
        if english:
            from underlay.weaving.english import weave_english

            results.update(zip(english, weave_english([*english.values()], options), strict=True))
        yield from (results[index] for index in sorted(results))
