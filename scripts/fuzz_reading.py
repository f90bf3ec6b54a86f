"""Damage real tunes at random, and check that each is still read and saved, or cleanly refused.

    python scripts/fuzz_reading.py ROUNDS SEED TUNE...

A file that raises anything but a one-line InputError is kept, and its path is printed.
"""

import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from underlay import formats
from underlay.errors import InputError

ODD_VALUES = [b"0", b"-1", b"0.001", b"999", b"99999999999", b"1e308", b"NaN", b"", b"null", b"x"]


def damage(data: bytes, rng: random.Random) -> bytes:
    """Half the changes keep the syntax whole, so that they get past the parser."""
    at = rng.randrange(len(data) + 1)
    stop = at + rng.randint(1, 60)
    number = re.compile(rb"(?<=[>\" ])-?\d+(\.\d+)?").search(data, at)
    element = re.compile(rb"<([\w-]+)[^<>]*(/>|>[^<]*</\1>)").search(data, at)
    kind = rng.randrange(10)
    if kind < 4 and number and not data.startswith(b"MThd"):
        return data[: number.start()] + rng.choice(ODD_VALUES) + data[number.end() :]
    if kind < 7 and element:
        return data[: element.start()] + element[0] * rng.choice([0, 2]) + data[element.end() :]
    if kind < 9:
        return data[:at] + rng.randbytes(1) + data[at + 1 :]
    return rng.choice([data[:at], data[:at] + data[stop:], data[:stop] + data[at:]])


def exercise(path: Path) -> str:
    try:
        song = formats.read(path)
        for suffix in {path.suffix, ".json", ".mid", ".musicxml"}:
            song.save(path.with_name(f"saved{suffix}"))
    except InputError as error:
        if "\n" in str(error):
            raise
        return "refused"
    return "read"


def main(rounds: str, seed: str, *tunes: str) -> int:
    rng, folder = random.Random(seed), Path(tempfile.mkdtemp(prefix="underlay-fuzz-"))
    outcomes: Counter[str] = Counter()
    for number in range(int(rounds)):
        tune = Path(rng.choice(tunes))
        data = tune.read_bytes()
        for _ in range(rng.randint(1, 3)):
            data = damage(data, rng)
        path = folder / f"{number}{tune.suffix}"
        path.write_bytes(data)
        try:
            outcomes[exercise(path)] += 1
            path.unlink()
        except Exception:
            outcomes["crashed"] += 1
            print(path, traceback.format_exc(limit=-2), sep="\n")
    print(dict(outcomes))
    return min(outcomes["crashed"], 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
