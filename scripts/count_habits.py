"""Count how songwriters end their lines, and which phrases they have worn out.

python scripts/count_habits.py en LYRICS.jsonl.xz > src/underlay/writing/rules/data/habits-en.json
"""

import json
import math
import re
import sys
from collections import Counter
from pathlib import Path

import rjieba

from underlay.research.corpora.lyrics import read_records
from underlay.writing.rules.profanity import offences

# A word is listed if it ends a line this many times less often than the average word does.
RARELY_LAST = 4
FEWEST_EXPECTED = 12
# A stock phrase is in this share of all songs, is more than a string of little words, and is whole:
# in most of those songs it ends a line.
STOCK_SHARE = 1 / 800
LITTLE_WORDS = 60
COMMON_ENDINGS = 1200


def lines_of(song, lang):
    rows = {row for section in song["sections"] for row in section["lines"]}
    if lang == "zh":
        return [rjieba.cut(run) for row in rows for run in re.findall("[一-鿿]{3,}", row)]
    lines = (re.findall(r"[a-z]+(?:'[a-z]+)*", row.lower().replace("’", "'")) for row in rows)
    return [line for line in lines if len(line) > 2]


def open_endings(lines, lang):
    """For each word, the log of how much more rarely than the average it ends a line."""
    anywhere = Counter(word for line in lines for word in line)
    last = Counter(line[-1] for line in lines)
    ratios = rarities(anywhere, last)
    if lang == "zh":
        # The first half of a word that is cut off may never stand alone in the corpus.
        characters = Counter("".join(word for line in lines for word in line))
        ratios |= rarities(characters, Counter(line[-1][-1] for line in lines))
    return {word: round(math.log(r), 1) for word, r in sorted(ratios.items()) if r >= RARELY_LAST}


def rarities(anywhere, last):
    rate = last.total() / anywhere.total()
    expected = {word: n * rate for word, n in anywhere.items() if n * rate >= FEWEST_EXPECTED}
    return Counter({word: (n + 1) / (last[word] + 1) for word, n in expected.items()})


def endings(lines):
    """The share of lines that each of the commonest last words ends."""
    last = Counter(line[-1] for line in lines)
    common = (pair for pair in last.most_common(COMMON_ENDINGS) if not offences(pair[0]))
    return {word: round(count / len(lines), 5) for word, count in sorted(common)}


def stock_phrases(songs, lang):
    fewest = STOCK_SHARE * len(songs)
    words = Counter(word for lines in songs for word in {w for line in lines for w in line})
    ranked = [word for word, count in words.most_common() if count >= fewest]
    weighty = {word for word in ranked[LITTLE_WORDS:] if len(word) > 1}
    anywhere, last = Counter(), Counter()
    for lines in songs:
        found = {run for line in lines for run in runs(line, weighty)}
        anywhere.update({phrase for phrase, _ in found})
        last.update(phrase for phrase, is_last in found if is_last)
    common = (p for p, count in anywhere.items() if fewest <= count <= 2 * last[p])
    if lang == "zh":
        texts = ["".join(phrase) for phrase in common if sum(map(len, phrase)) >= 4]
    else:
        texts = [" ".join(phrase) for phrase in common if len(set(phrase)) >= 3]
    return sorted(text for text in texts if not offences(text))


def runs(line, weighty):
    """Up to four words from one weighty word to another, and whether they end the line."""
    marks = [at for at, word in enumerate(line) if word in weighty]
    spans = ((start, end + 1) for start in marks for end in marks if 0 <= end - start < 4)
    return ((tuple(line[start:stop]), stop == len(line)) for start, stop in spans)


def main(lang, *paths):
    songs = list(read_records(map(Path, paths), lambda song: lines_of(song, lang)))
    lines = [line for song in songs for line in song]
    habits = {
        "open_endings": open_endings(lines, lang),
        "stock_phrases": stock_phrases(songs, lang),
    }
    if lang == "en":  # Mandarin has so few rhymes that none is scarce.
        habits["endings"] = endings(lines)
    print(json.dumps(habits, ensure_ascii=False, indent=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
