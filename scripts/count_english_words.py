r"""List the words that English songs use, the commonest first.

    python scripts/count_english_words.py LYRICS.jsonl.xz... \
        > src/underlay/languages/english/data/words.txt

The dictionary alone is mostly surnames, which a model pressed for a rhyme would reach for.
"""

import json
import lzma
import re
import sys
from collections import Counter

from underlay import languages
from underlay.writing.rules.profanity import offences

FEWEST_SONGS = 4
NAME_SHARE = 0.8
KEPT_NAMES = re.compile(
    r"i|i'(m|ll|ve|d)|o|(god|lord|jesus|christ)('s)?|christmas|(mon|tues|wednes|thurs|fri|satur|sun)"
    r"days?|january|february|april|june|july|august|september|october|november|december"
)
# Stammers and slips of the keyboard leave all sorts of letter pairs.
FRAGMENT = re.compile(r"(?!a[hmnst]|b[ey]|[dgnst]o|[hmw]e|i[fnst]|my|o[fhnr]|u[ps])..")


def main(paths):
    songs, inside, capitalised = Counter(), Counter(), Counter()
    for path in paths:
        with lzma.open(path, "rt", encoding="utf-8") as rows:
            for song in map(json.loads, rows):
                texts = {line for section in song["sections"] for line in section["lines"]}
                lines = [re.findall(r"[A-Za-z]+(?:'[A-Za-z]+)*", text) for text in texts]
                songs.update({word.lower() for line in lines for word in line})
                later = {word for line in lines for word in line[1:]}
                inside.update(word.lower() for word in later)
                capitalised.update(word.lower() for word in later if word[0].isupper())

    sayable = set(languages.get("en").dictionary())
    for word, count in sorted(songs.items(), key=lambda item: (-item[1], item[0])):
        if count < FEWEST_SONGS or word not in sayable or offences(word):
            continue
        if KEPT_NAMES.fullmatch(word):
            print(word.capitalize())
        elif capitalised[word] <= NAME_SHARE * inside[word] and not FRAGMENT.fullmatch(word):
            print(word)


if __name__ == "__main__":
    main(sys.argv[1:])
