"""Make the filter by which a line of the bundled writers' training data is known.

python scripts/hash_training_lines.py LYRICS.jsonl.xz...
"""

import sys
from pathlib import Path

from underlay.research.corpora.lyrics import ASIDE, read_records
from underlay.writing.rules.originality import BUNDLED, TrainingLines


def lines_of(song):
    """With and without their asides, which training leaves out."""
    rows = {row for section in song["sections"] for row in section["lines"]}
    return rows | {ASIDE.sub("", row) for row in rows}


if __name__ == "__main__":
    songs = read_records(map(Path, sys.argv[1:]), lines_of)
    TrainingLines.of(line for lines in songs for line in lines).save(BUNDLED)
