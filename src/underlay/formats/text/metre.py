"""Hymn metres: the syllables of each line, and their stresses if named. CM, 87.87 D trochaic."""

import re
import unicodedata
from itertools import cycle, islice

from underlay.errors import InputError
from underlay.formats.limits import MAX_LINES, check_count
from underlay.messages import Message
from underlay.song import Line, Slot, Song

_NAMED = {"c": [8, 6, 8, 6], "l": [8, 8, 8, 8], "s": [6, 6, 8, 6]}
_FEET = {"iamb": "01", "troch": "10", "dactyl": "100", "anap": "001", "amphibrach": "010"}
_FOOT = re.compile(r"\b(iamb|troch|dactyl|anap|amphibrach)(?:ic|aic|a?estic)\b", re.IGNORECASE)
_NAME = re.compile(r"[cls][\W_]*m|common|long|short", re.IGNORECASE)
_STRESSED, _UNSTRESSED = 2, 0
_LONGEST = 80
_METRE = re.compile(
    r"""
    (?P<double_before> d(?:ouble)? \ ? )?
    (?: (?P<name> common | long | short | [cls] ) \ ? m(?:etre|eter)?
      | (?P<counts> \d+ (?: \ \d+ )* )
    )
    (?P<double_after> \ ? d(?:oubled?)? )?
    """,
    re.VERBOSE | re.ASCII,
)


def is_metre(text: str) -> bool:
    return _match(text) is not None


def parse(text: str) -> Song:
    """One stanza of open slots."""
    match = _match(text)
    if match is None:
        raise InputError("metre.unknown", text=text)
    groups = [] if match["name"] else match["counts"].split()
    counts = [count for group in groups for count in _counts(group)] or _NAMED[match["name"][0]]
    remarks = []
    if groups and len(counts) > len(groups):
        remarks.append(Message("metre.read", metre=".".join(map(str, counts))))
    if match["double_before"] or match["double_after"]:
        counts = counts * 2
    check_count(len(counts), MAX_LINES, "lines")
    lines = tuple(Line(stanza=0, slots=_slots(count, _foot(text))) for count in counts)
    return Song(lines=lines, remarks=tuple(remarks))


def _foot(text: str) -> str:
    """Common, long and short metre are iambic. Numbers alone say nothing of stress."""
    plain = unicodedata.normalize("NFKC", text)
    if named := _FOOT.search(plain):
        return _FEET[named[1].lower()]
    return _FEET["iamb"] if _NAME.search(plain) else ""


def _slots(count: int, foot: str) -> tuple[Slot, ...]:
    strengths = [_STRESSED if mark == "1" else _UNSTRESSED for mark in foot]
    return tuple(islice(cycle([Slot(strength=own) for own in strengths] or [Slot()]), count))


def _match(text: str) -> re.Match[str] | None:
    """Hymnals may print the name beside the numbers: 8.6.8.6 (CM), or CMD 86.86.86.86."""
    plain = _FOOT.sub(" ", unicodedata.normalize("NFKC", text).lower(), count=1)
    plain = re.sub(r"[\s.,;:/。、()\[\]=]+|(?<=\d)[-–]", " ", plain).strip()
    cuts = ((plain[:at], plain[at + 1 :]) for at, c in enumerate(plain[:_LONGEST]) if c == " ")
    pairs = ([_METRE.fullmatch(half) for half in halves] for halves in cuts)
    both = ((a, b) for a, b in pairs if a and b and bool(a["name"]) != bool(b["name"]))
    return _METRE.fullmatch(plain) or next((b if a["name"] else a for a, b in both), None)


def _counts(group: str) -> list[int]:
    """Hymnals run lines together, so 86 is 8 and 6. But no line has one syllable: 11 is 11."""
    counts = [int(count) for count in re.findall(r"1\d|\d0|\d", group)]
    if 0 in counts:
        raise InputError("metre.empty_line")
    return counts
