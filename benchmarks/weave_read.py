"""Woven lines for a reader who is not told where each came from, and the tally of its answers.

python -m benchmarks.weave_read lines LYRICS FOLDER
python -m benchmarks.weave_read pairs PAIRS.jsonl FOLDER
python -m benchmarks.weave_read score FOLDER

The reader is given FOLDER/sheet.md alone, and answers in FOLDER/answers.jsonl.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import typer

from benchmarks.sheets import READING, save, share
from underlay.cbart.text import detokenise
from underlay.cli.display import show_figures
from underlay.languages.english.word_list import english_words
from underlay.research.corpora.lyrics import Record, read_records
from underlay.research.corpora.sentences import read_sentences
from underlay.research.evaluation.weaving import Item, weave_all
from underlay.weaving import Options

MOST_KEYWORDS, SMALL_WORDS = 4, 100
ASPECTS, OUTCOMES = ("fluency", "informativeness"), ("CBART", "same", "baseline")

app = typer.Typer(add_completion=False)


@app.command()
def lines(lyrics: Path, folder: Path, count: int = 100, model: str | None = None) -> None:
    """Weave with the defaults around words of real lines, and mix in half as many other ones."""
    rng, sentences = Random(0), read_sentences([lyrics])
    items = list(keyword_items(rng.sample(sentences, len(sentences)), count + count // 2, rng))
    woven = weave_all(items[:count], Options(model=model))
    key = [{"source": "CBART", "keywords": w.keywords, "shown": w.text} for w in woven]
    key += [{"source": "human", "shown": item.reference} for item in items[count:]]
    write_sheet(folder, "woven.md", key)


def keyword_items(sentences: Iterable[str], count: int, rng: Random) -> Iterator[Item]:
    """One to four words in turn, of those that a writer might have in mind."""
    telling, made = set(english_words()[SMALL_WORDS:]), 0
    for sentence in sentences:
        words = [word for word in sentence.split() if word.isalpha() and word in telling]
        if made < count and len(words) > (wanted := made % MOST_KEYWORDS):
            chosen = sorted(rng.sample(range(len(words)), wanted + 1))
            yield Item(tuple(words[index] for index in chosen), sentence)
            made += 1


@app.command()
def pairs(pairs: Path, folder: Path) -> None:
    """The baseline's sentence beside that of one chain and the best of several, on either side."""
    rng, key = Random(0), []
    for row in read_records([pairs], dict):
        for ours in ("one chain", "ranked"):
            sides = dict(zip(rng.sample("AB", 2), (ours, "baseline"), strict=True))
            texts = [f"{side}: {detokenise(row[sides[side]])}" for side in "AB"]
            shown = "\n   ".join([", ".join(row["keywords"]), *texts])
            key.append({"source": ours, "ours": next(iter(sides)), "shown": shown})
    write_sheet(folder, "pairs.md", key)


def write_sheet(folder: Path, rubric: str, key: list[Record]) -> None:
    Random(0).shuffle(key)
    items = (f"{number}. {entry['shown']}" for number, entry in enumerate(key, 1))
    folder.mkdir(parents=True, exist_ok=True)
    sheet = "\n".join([(READING / rubric).read_text("utf-8"), *items, ""])
    (folder / "sheet.md").write_text(sheet, "utf-8")
    save(folder / "key.jsonl", key)


@app.command()
def score(folder: Path) -> None:
    """Tally the answers by source."""
    answers = {answer["item"]: answer for answer in read_records([folder / "answers.jsonl"], dict)}
    sources: defaultdict[str, list[Record]] = defaultdict(list)
    for number, entry in enumerate(read_records([folder / "key.jsonl"], dict), 1):
        sources[entry["source"]].append({**entry, **answers[number]})
    if "grammatical" in answers[1]:
        rows = [
            (source, share(sum(entry["grammatical"] for entry in read), len(read)))
            for source, read in sorted(sources.items())
        ]
        show_figures(["source", "grammatical"], rows)
    else:
        rows = [
            (f"{aspect}, {source}", *wins(read, aspect))
            for source, read in sorted(sources.items())
            for aspect in ASPECTS
        ]
        show_figures(["which is better", *OUTCOMES], rows)


def wins(read: list[Record], aspect: str) -> list[str]:
    won = Counter(
        {entry["ours"]: "CBART", "same": "same"}.get(entry[aspect], "baseline") for entry in read
    )
    return [str(won[outcome]) for outcome in OUTCOMES]


if __name__ == "__main__":
    app()
