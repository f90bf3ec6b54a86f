"""What a song's own file says of its key and its chords. Times are a note's `address`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from underlay.formats import registry
from underlay.formats.abc.reader import choose_tune
from underlay.formats.abc.tunebook import read_tunes
from underlay.formats.abc.voices import Voices
from underlay.formats.midi import smf
from underlay.formats.musicxml import document
from underlay.formats.musicxml.document import Element, number
from underlay.formats.musicxml.harmony import KINDS
from underlay.formats.musicxml.timeline import lay_out, read_parts
from underlay.formats.text.rows import TextFile
from underlay.song import Source

_ALTERATIONS = {-2: "𝄫", -1: "♭", 1: "♯", 2: "𝄪"}


@dataclass(frozen=True, slots=True)
class Tonality:
    keys: tuple[tuple[float, int], ...] = ()
    """When each key signature starts, and its sharps, or if negative its flats."""
    chords: tuple[tuple[float, str], ...] = ()

    def key_at(self, time: float) -> int | None:
        earlier = [fifths for start, fifths in self.keys if start <= time + 1e-3]
        fifths = earlier[-1] if earlier else None
        return fifths if fifths is not None and abs(fifths) <= 7 else None


def tonality_of(source: Source | None) -> Tonality:
    if not (source and source.content):
        return Tonality()
    name = source.format or registry.for_reading(Path(source.name), source.content).name
    read = {"abc": _of_abc, "midi": _of_midi, "musicxml": _of_musicxml}.get(name)
    return read(source.content, source) if read else Tonality()


def _of_abc(data: bytes, source: Source) -> Tonality:
    tunes = read_tunes(TextFile.load_again(data, source))
    parts = Voices(tunes[choose_tune(tunes, source.track)]).parts
    keys = parts[source.part].staff.keys if source.part in parts else []
    chords = next((part.staff.symbols for part in parts.values() if part.staff.symbols), [])
    return Tonality(tuple(keys), tuple(chords))


def _of_midi(data: bytes, source: Source) -> Tonality:
    """Sequencers write C major where no one has set a key, so that alone says nothing."""
    file = smf.File.parse(data)
    keys = sorted(
        (event.tick / file.ticks_per_quarter, int.from_bytes(event.data[:1], signed=True))
        for track in file.tracks
        for event in smf.events(track)
        if event.meta == smf.KEY_SIGNATURE
    )
    return Tonality(tuple(keys) if any(fifths for _, fifths in keys) else ())


def _of_musicxml(data: bytes, source: Source) -> Tonality:
    root = document.parse(data)
    starts = [bar.onset for bar in lay_out(read_parts(root))]
    parts = {
        part.get("id", "P1"): list(_timed(part.findall("measure"), starts))
        for part in root.iterfind("part")
    }
    keys, shift = [], 0
    for time, sign in parts.get(source.part or "", []):
        if sign.find("transpose") is not None:
            shift = (round(number(sign.findtext("transpose/chromatic"))) * 7 + 6) % 12 - 6
        if fifths := sign.findtext("key/fifths"):
            keys.append((time, round(number(fifths)) + shift))
    chords = (
        tuple((time, _symbol(sign)) for time, sign in signs if sign.tag == "harmony")
        for signs in (parts.get(source.part or "", []), *parts.values())
    )
    return Tonality(tuple(keys), next(filter(None, chords), ()))


def _timed(measures: list[Element], starts: list[float]) -> Iterator[tuple[float, Element]]:
    """A part's attributes and harmonies."""
    divisions = 1.0
    for measure, time in zip(measures, starts, strict=False):
        for child in measure.iterchildren("attributes", "harmony", "note", "backup", "forward"):
            divisions = number(child.findtext("divisions"), divisions)
            if child.tag in ("attributes", "harmony"):
                yield time + number(child.findtext("offset")) / divisions, child
            elif child.find("chord") is None:
                step = number(child.findtext("duration")) / divisions
                time += -step if child.tag == "backup" else step


def _symbol(harmony: Element) -> str:
    def pitch(role: str) -> str:
        alter = round(number(harmony.findtext(f"{role}/{role}-alter")))
        return f"{harmony.findtext(f'{role}/{role}-step', '').strip()}{_ALTERATIONS.get(alter, '')}"

    kind, printed = harmony.findtext("kind", "").strip(), harmony.xpath("string(kind/@text)")
    if kind == "none":
        return "N.C."
    degrees = (
        ("no" if degree.findtext("degree-type") == "subtract" else "")
        + (
            _ALTERATIONS.get(round(number(degree.findtext("degree-alter"))))
            or "add" * (degree.findtext("degree-type") == "add")
        )
        + degree.findtext("degree-value", "").strip()
        for degree in harmony.iterfind("degree")
        if degree.get("print-object") != "no"
    )
    name = pitch("root") + (printed or KINDS.get(kind, "")) + "".join(degrees)
    return "/".join(filter(None, (name, pitch("bass"))))
