"""A row of ABC music, sign by sign."""

import re
from collections.abc import Iterator

from underlay.formats.abc.fields import ACCIDENTALS
from underlay.formats.abc.staff import Staff
from underlay.music import passes_named, read_direction

Sign = re.Match[str]

_LENGTH = r"\d{0,4}(?:/{1,6}\d{0,4})?"
_PITCH = re.compile(rf"(?:(\^\^?|__?|=){_LENGTH})?([A-Ga-g])([,']*)({_LENGTH})(-?)")
# Chord symbols, decorations and grace notes take neither time nor a syllable.
_SILENT = r'"[^"]*"?|![^\s!|:\[\]]*!|\+[^\s+|\[\]]*\+|\{[^{}]*\}'
_SHORTHAND = {"S": "segno", "O": "coda"}
_SIGN = re.compile(
    rf"""(?P<field>\[(?P<letter>[A-Za-z]):(?P<value>[^\[\]]*)\])
    |(?P<silent>{_SILENT}|[SO])
    |(?P<overlay>\(&|&\)?)
    |(?P<note>{_PITCH.pattern})
    |(?P<ending>(?:\[|(?<=\|))\d[\d,-]*)
    |(?P<barline>\[\|\]?|:{{0,3}}\|+\]?:*|::+)
    |(?P<chord>\[(?P<notes>[^\[\]|]{{1,100}}+)\](?P<chord_length>{_LENGTH}))
    |(?P<rest>[zx](?P<rest_length>{_LENGTH}))
    |(?P<silent_bars>[ZX](?P<bars>\d{{0,3}}))
    |(?P<tuplet>\([2-9]\d?(?::\d{{0,2}}){{0,2}})
    |(?P<broken>>{{1,3}}|<{{1,3}})
    |(?P<mark>[-()])""",
    re.VERBOSE,
)


def signs(music: str) -> Iterator[Sign]:
    """What is not understood is passed over, as the standard asks."""
    return _SIGN.finditer(music)


def apply(sign: Sign, staff: Staff) -> None:
    if staff.overlay.hides(sign[0], is_barline=sign.lastgroup == "barline"):
        return
    if sign.lastgroup == "silent":
        _direct(_SHORTHAND.get(sign[0], sign[0][1:-1]), staff)
    else:
        _apply(sign, staff)


def _apply(sign: Sign, staff: Staff) -> None:
    match sign.lastgroup:
        case "note":
            _play(sign[0], "", staff)
        case "chord":
            _play(re.sub(_SILENT, "", sign["notes"]), sign["chord_length"], staff)
        case "rest":
            staff.rest(units(sign["rest_length"]))
        case "silent_bars":
            staff.rest_for_bars(int(sign["bars"] or 1))
        case "barline":
            _close_bar(sign[0], staff)
        case "ending":
            staff.open_ending(passes_named(sign[0]))
        case "tuplet":
            notes, time, count = [*sign[0][1:].split(":"), "", ""][:3]
            staff.start_tuplet(int(notes), int(time or 0), int(count or 0))
        case "broken":
            shorter = 0.5 ** len(sign[0])
            staff.break_rhythm(shorter if "<" in sign[0] else 2 - shorter)
        case "mark":
            {"-": staff.tie, "(": staff.open_slur, ")": staff.close_slur}[sign[0]]()


def _close_bar(barline: str, staff: Staff) -> None:
    staff.close_bar()
    if barline != "|":
        staff.close_ending()
    if barline.startswith(":") and staff.bars:
        colons = len(barline) - len(barline.lstrip(":")) if "|" in barline else 1
        staff.signs[len(staff.bars) - 1].times = colons + 1
    staff.signs_ahead().opens_repeat |= barline.endswith(":")


def _direct(text: str, staff: Staff) -> None:
    """A decoration such as !D.S.!, or the same words in quotes."""
    signs = staff.signs_ahead()
    signs.segno |= text == "segno"
    signs.coda |= text == "coda"
    signs.to_coda |= (
        text == "coda" and bool(staff.chords) and staff.chords[-1].bar == len(staff.bars)
    )
    read_direction(text.lstrip("^_<>@"), signs)


def _play(notes: str, length: str, staff: Staff) -> None:
    """A chord sounds as its top note, for as long as its first."""
    heads = []
    for accidental, letter, octaves, own_length, tie in _PITCH.findall(notes):
        written = letter.upper(), letter.islower() + octaves.count("'") - octaves.count(",")
        heads.append((staff.pitch(*written, ACCIDENTALS.get(accidental)), written, own_length, tie))
    if heads:
        pitch, written, _, tie = max(heads)
        staff.play(pitch, written, units(heads[0][2]) * units(length))
        if tie:
            staff.tie()


def units(length: str) -> float:
    """A length such as 3, 3/2, /4 or //."""
    multiplier, _, divisor = length.partition("/")
    return float(int(multiplier or 1) / (int(divisor.lstrip("/") or 0) or 2 ** length.count("/")))
