"""A chord symbol as a <harmony> element."""

import re

from lxml import etree

from underlay.formats.musicxml.document import Element, add, printable

KINDS = {
    "minor": "m",
    "augmented": "+",
    "diminished": "dim",
    "dominant": "7",
    "major-seventh": "maj7",
    "minor-seventh": "m7",
    "diminished-seventh": "dim7",
    "augmented-seventh": "+7",
    "half-diminished": "m7♭5",
    "major-minor": "m(maj7)",
    "major-sixth": "6",
    "minor-sixth": "m6",
    "dominant-ninth": "9",
    "major-ninth": "maj9",
    "minor-ninth": "m9",
    "dominant-11th": "11",
    "major-11th": "maj11",
    "minor-11th": "m11",
    "dominant-13th": "13",
    "major-13th": "maj13",
    "minor-13th": "m13",
    "suspended-second": "sus2",
    "suspended-fourth": "sus4",
    "power": "5",
}
"""How each kind of chord is printed after its root."""

_NAMED = {printed: kind for kind, printed in KINDS.items()} | {"": "major"}
_SYMBOL = re.compile(r"([A-G])([#♯b♭]?)(.*?)(?:/([A-G])([#♯b♭]?))?")


def to_element(symbol: str) -> Element:
    """What has no root, such as "N.C.", stands as words."""
    if not (parts := _SYMBOL.fullmatch(symbol)):
        direction = etree.Element("direction", placement="above")
        add(add(direction, "direction-type"), "words", symbol)
        return direction
    harmony = etree.Element("harmony")
    _add_pitch(harmony, "root", parts[1], parts[2])
    add(harmony, "kind", _NAMED.get(parts[3], "other"), text=printable(parts[3]))
    if parts[4]:
        _add_pitch(harmony, "bass", parts[4], parts[5])
    return harmony


def _add_pitch(harmony: Element, role: str, step: str, accidental: str) -> None:
    pitch = add(harmony, role)
    add(pitch, f"{role}-step", step)
    if accidental:
        add(pitch, f"{role}-alter", 1 if accidental in "#♯" else -1)
