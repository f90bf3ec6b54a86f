"""Count the line lengths and beat patterns in `underlay/unilg/data/rhythms.json`.

    python scripts/count_rhythms.py DATA

DATA holds the corpora named below. Lengths come from lyrics, and beats from aligned songs.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from pathlib import Path

from underlay import languages
from underlay.music import Grid
from underlay.research.corpora.lyrics import read_lyrics, read_records
from underlay.song import Barline
from underlay.unilg import rhythms

ALIGNED = {"zh": ["zh/pop909_by_length"], "en": ["en/openewld", "en/openhymnal"]}
ENGLISH_SONGS = 3_000
PATTERNS_A_LENGTH = 100
LEAST_SIGHTINGS = 30


def length_pairs(songs: Iterable[Sequence[int]]) -> dict[int, list[int]]:
    pairs = Counter(pair for lengths in songs for pair in pairwise(lengths))
    return {
        before: [pairs[before, after] for after in rhythms.LENGTHS] for before in rhythms.LENGTHS
    }


def english_lengths(record: dict) -> list[int]:
    lines = dict.fromkeys(line for section in record["sections"] for line in section["lines"])
    return [len(languages.line_of(line, languages.get("en")).slots) for line in lines]


def patterns(records: Iterable[dict]) -> dict[int, dict[str, int]]:
    """The commonest patterns of each length, by the number of songs that have them."""
    sightings = {
        (record.get("song", record["id"]), "".join(str(int(s["onset"] % 4)) for s in line))
        for record in records
        if record["meter"] in ("4/4", "2/2")
        for line in record["lines"]
    }
    songs = Counter(pattern for _, pattern in sorted(sightings)).most_common()
    return {
        length: dict(islice(((p, n) for p, n in songs if len(p) == length), PATTERNS_A_LENGTH))
        for length in rhythms.LENGTHS
    }


def weak_words(records: Iterable[dict]) -> list[str]:
    """Words of one syllable that are mostly sung on a weaker beat than the syllable after them."""
    is_weaker = defaultdict(list)
    for record in records:
        grid = Grid([Barline(0.0, record["meter"])])
        for line in record["lines"]:
            starts = [True, *(syllable["word_end"] for syllable in line)]
            for starts_word, (sung, after) in zip(starts, pairwise(line), strict=False):
                if starts_word and sung["word_end"]:
                    own, other = (grid.locate(s["onset"]).strength for s in (sung, after))
                    if own != other:
                        for word in languages.get("en").parse(sung["text"]):
                            is_weaker[word.text].append(own < other)
    common = {word: votes for word, votes in is_weaker.items() if len(votes) >= LEAST_SIGHTINGS}
    return sorted(word for word, votes in common.items() if 2 * sum(votes) > len(votes))


def main(data: Path) -> None:
    aligned = {
        lang: list(read_records((data / f"aligned/{name}.jsonl.xz" for name in names), dict))
        for lang, names in ALIGNED.items()
    }
    mandarin = read_lyrics([data / "lyrics/zh/train-0.jsonl.xz"])
    english = read_records([data / "lyrics/en/train-0.jsonl.xz"], english_lengths)
    counts = {
        "zh": {
            "lengths": length_pairs([len(line) for line in song.lines] for song in mandarin),
            "patterns": patterns(aligned["zh"]),
            "weak_words": [],
        },
        "en": {
            "lengths": length_pairs(islice(english, ENGLISH_SONGS)),
            "patterns": patterns(aligned["en"]),
            "weak_words": weak_words(aligned["en"]),
        },
    }
    rhythms.FILE.write_text(json.dumps(counts) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
