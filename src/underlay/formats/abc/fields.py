"""The values of ABC's fields: key, metre, note length, tempo and text."""

import html
import re
import unicodedata

from underlay.music import Meter

ACCIDENTALS = {"__": -2, "_": -1, "=": 0, "^": 1, "^^": 2}

_FIFTHS = "FCGDAEB"
_MODES = {"lyd": 1, "mix": -1, "dor": -2, "m": -3, "min": -3, "aeo": -3, "phr": -4, "loc": -5}
_KEY = re.compile(r"([A-G])([#b♯♭]?)\s*((?i:maj|ion|lyd|mix|dor|min|aeo|phr|loc|m\b|exp))?")
_KEY_ACCIDENTAL = re.compile(r"(?<!\S)(?:[_^=]{1,2}[A-Ga-g])++(?!\S)")
_FRACTION = r"([1-9]\d{0,2})\s?/\s?([1-9]\d{0,2})"
_QUOTED = re.compile(r'"[^"]*"')
_ESCAPE = re.compile(
    r"""\\(u[0-9a-fA-F]{4}|[`'^~",cv][A-Za-z]|ss|ae|AE|oe|OE|aa|AA|/[oO]|.?)|&#?\w+;"""
)
_ACCENTS = dict(zip("`'^~\",cv", "\u0300\u0301\u0302\u0303\u0308\u0327\u0327\u030c", strict=True))
_LIGATURES = dict(
    zip(("ss", "ae", "AE", "oe", "OE", "aa", "AA", "/o", "/O"), "ßæÆœŒåÅøØ", strict=True)
)


def key_signature(value: str) -> dict[str, int] | None:
    """Semitones to add to each note letter. None if the field only changes the clef."""
    if value.startswith(("HP", "Hp")):  # Highland pipes.
        return {"F": 1, "C": 1}
    key = _KEY.match(value)
    if not key:
        return {} if value.startswith("none") else None
    tonic, accidental, mode = key[1], key[2], (key[3] or "").lower()
    shift = {"#": 7, "♯": 7, "b": -7, "♭": -7}.get(accidental, 0)
    sharps = 0 if mode == "exp" else _FIFTHS.index(tonic) - 1 + shift + _MODES.get(mode, 0)
    signature = {letter: (sharps - at + 6) // 7 for at, letter in enumerate(_FIFTHS)}
    added = "".join(_KEY_ACCIDENTAL.findall(value[key.end() :]))
    for sign, letter in re.findall(r"(\^\^?|__?|=)([A-Ga-g])", added):
        signature[letter.upper()] = ACCIDENTALS[sign]
    return signature


def transpositions(value: str) -> dict[str, int]:
    """Semitones that a K: or V: field adds to the written pitch, by the setting that adds them."""
    value, found = _QUOTED.sub("", value), {}
    if clef := re.search(r"\b(?:treble|alto|tenor|bass)\d?([-+]8)?", value):
        found["clef"] = {"-8": -12, "+8": 12}.get(clef[1], 0)
    for setting, amount in re.findall(r"\b(octave|transpose)=([-+]?\d{1,2})", value):
        found[setting] = int(amount) * (12 if setting == "octave" else 1)
    return found


def voice_name(value: str) -> str:
    name = re.search(r'\b(?:name|nm)=(?:"([^"]*)"|(\S+))', value)
    return text((name[1] or name[2] or "").replace("\\n", " ")) if name else ""


def meter(value: str) -> Meter | None:
    """None is free time."""
    if value.startswith("C"):
        return Meter(2, 2) if value.startswith("C|") else Meter(4, 4)
    written = re.match(r"\(?((?:\d{1,3}\+){0,9}\d{1,3})\)?/([1-9]\d{0,2})", value.replace(" ", ""))
    pulses = sum(map(int, written[1].split("+"))) if written else 0
    return Meter(pulses, int(written[2])) if written and 0 < pulses < 1000 else None


def unit_length(value: str) -> float | None:
    """In quarter notes."""
    fraction = re.match(_FRACTION, "1/1" if value == "1" else value)
    return 4 * int(fraction[1]) / int(fraction[2]) if fraction else None


def tempo(value: str, unit: float) -> float | None:
    """Quarter notes a minute. A number without a note value counts the unit length."""
    beat, _, count = _QUOTED.sub("", value).rpartition("=")
    length = sum(4 * int(top) / int(bottom) for top, bottom in re.findall(_FRACTION, beat))
    number = re.match(r"\s*([1-9]\d{0,3})\b", count)
    return round(int(number[1]) * (length or unit), 2) or None if number else None


def text(value: str) -> str:
    """With the escapes for accents and reserved characters resolved."""
    return " ".join(_ESCAPE.sub(_unescaped, value).split())


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    if code is None:
        return html.unescape(match[0][:40])
    if len(code) == 5:
        character = chr(int(code[1:], 16))
        return character if character.isprintable() else " "
    if len(code) == 2:
        return _LIGATURES.get(code) or unicodedata.normalize("NFC", code[1] + _ACCENTS[code[0]])
    return code
