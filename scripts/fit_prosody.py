"""Price the rules of prosody by how much more often songwriters keep them than chance would.

    python scripts/fit_prosody.py DATA > src/underlay/writing/rules/data/prosody.json

DATA has the folders `aligned` and `lyrics`. Chance is a line of the same length from some other
lyric, set to the same notes. By Bayes' rule, the log of the ratio between the two rates is what
a model that cannot hear the tune must add to its log-probability, so that is the price.

On Open Hymnal, OpenScore Lieder and pop909_by_length:

    rule kept                      places   songwriters   chance
    stress                         14,060   96.9%         51.1%
    article off a strong beat       7,481   95.5%         60.4%
    English rest between words        680   92.6%         81.7%
    tone                           12,150   68.1%         61.4%
    Mandarin rest between words       274   86.9%         64.6%
"""

import json
import math
import random
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import get_args

from underlay import languages
from underlay.research.corpora.lyrics import read_records
from underlay.research.evaluation.prosody import kept, read_songs, tally
from underlay.writing.rules.prosody import Rule

# The other sets are left for testing.
CORPORA = {"en": ["openhymnal", "lieder"], "zh": ["pop909_by_length"]}


def lines_by_length(path, language):
    by_length = defaultdict(list)
    for song in read_records([path], dict):
        rows = dict.fromkeys(row for section in song["sections"] for row in section["lines"])
        for row in rows:
            for text in [row] if language.space else row.split():
                if languages.detect(text) == language.code and "_" not in text:
                    by_length[len(languages.syllables_of(text, language))].append(text)
    return by_length


def with_other_words(song, by_length, rng):
    lines = (line for line in song.lines if by_length[len(line.slots)])
    swapped = (replace(line, text=rng.choice(by_length[len(line.slots)])) for line in lines)
    return replace(song, lines=tuple(swapped))


def prices(data, lang):
    songs = read_songs(data / "aligned" / lang / f"{name}.jsonl.xz" for name in CORPORA[lang])
    others = lines_by_length(data / "lyrics" / lang / "dev.jsonl.xz", languages.get(lang))
    rng = random.Random(0)
    human, chance = tally(songs), tally(with_other_words(song, others, rng) for song in songs)
    for rule in get_args(Rule):
        (by_art, count), (by_luck, _) = kept(human, rule), kept(chance, rule)
        if count:
            print(lang, rule, count, f"{by_art:.1%} kept, {by_luck:.1%} by chance", file=sys.stderr)
            ratios = {"kept": by_luck / by_art, "broken": (1 - by_luck) / (1 - by_art)}
            yield rule, {outcome: round(math.log(ratio), 2) for outcome, ratio in ratios.items()}


if __name__ == "__main__":
    print(json.dumps({lang: dict(prices(Path(sys.argv[1]), lang)) for lang in CORPORA}, indent=2))
