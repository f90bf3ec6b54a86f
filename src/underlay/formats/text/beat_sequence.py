"""Beat sequences, which give the beat of 4/4 on which each syllable starts: 1 3 0 / 0 1."""

import re
import unicodedata

from underlay.errors import InputError
from underlay.formats.limits import MAX_LINES, MAX_NOTES, check_count
from underlay.music.time.beats import METER, on_beats
from underlay.song import Line, Slot, Song

_LINE_BREAK = re.compile(r"[/\n\r]")
_LINE = re.compile(r"[0-3\s,.、。|]*")


def parse(text: str) -> Song:
    """One stanza of open slots. Bar lines may be written as |, but the beats imply them."""
    rows = _LINE_BREAK.split(unicodedata.normalize("NFKC", text).replace("\ufeff", ""))
    beats = [[int(beat) for beat in re.findall(r"[0-3]", row)] for row in rows]
    if not any(beats) or not all(map(_LINE.fullmatch, rows)):
        raise InputError("sheet.not_beats", text=text[:40])
    beats = [line for line in beats if line]
    check_count(len(beats), MAX_LINES, "lines")
    check_count(sum(map(len, beats)), MAX_NOTES, "syllables")
    lines = [Line(stanza=0, slots=(Slot(),) * len(line)) for line in beats]
    return Song(meter=METER, lines=on_beats(lines, beats))
