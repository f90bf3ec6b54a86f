"""How often a word is divided as a published score divides it.

    python -m benchmarks.division ALIGNED.jsonl.xz... [--misses 0]

Each word counts once, and passes if any score of that file divides it so. Words that we cannot
sing on as many notes as the score has are left out.
"""

import json
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import typer

from underlay import languages


def divided_words(path: Path) -> Iterator[tuple[str, ...]]:
    with lzma.open(path, "rt", encoding="utf-8") as rows:
        for row in rows:
            pieces: list[str] = []
            for syllable in (each for line in json.loads(row)["lines"] for each in line):
                pieces.append(re.sub(r"^\W+|\W+$", "", syllable["text"]).lower())
                if syllable["word_end"]:
                    if pieces[1:] and all(re.fullmatch("[a-z]+", piece) for piece in pieces):
                        yield tuple(pieces)
                    pieces = []


def main(files: list[Path], misses: int = 0) -> None:
    english = languages.get("en")
    for path in files:
        printed: defaultdict[tuple[str, int], Counter[tuple[str, ...]]] = defaultdict(Counter)
        for pieces in divided_words(path):
            printed["".join(pieces), len(pieces)][pieces] += 1
        ours = {key: english.parse(*key)[0].spelling for key in printed}
        sung = [key for key in printed if len(ours[key]) == key[1]]
        missed = [key for key in sung if ours[key] not in printed[key]]
        print(f"{path.name}: {1 - len(missed) / len(sung):.1%} of {len(sung):,} words")
        for key in sorted(missed, key=lambda key: -printed[key].total())[:misses]:
            print(f"  {'-'.join(ours[key])} for {'-'.join(printed[key].most_common(1)[0][0])}")


if __name__ == "__main__":
    typer.run(main)
