from dataclasses import replace

from underlay.formats.text.sheet import line_of
from underlay.research.evaluation.lyric_metrics import Reference
from underlay.research.evaluation.tunes import measure
from underlay.song import Song


def sung(text, strengths):
    line = line_of(text)
    slots = (replace(s, strength=n) for s, n in zip(line.slots, strengths, strict=True))
    return replace(line, slots=tuple(slots))


def test_english_is_measured_from_its_text_and_its_beats():
    first = sung("Over the river we go in the night", [3, 0, 0, 1, 3, 0, 1, 0, 0, 3])
    too_long = replace(sung("No light", [1, 3]), text="No more light")
    reference = Reference(["Over the river we go in the night"])
    figures = measure([Song(lines=(first, too_long))], "en", reference)
    assert (figures["Format F1"], figures["stress fit"]) == (50, 50)
    assert (figures["rhymed lines"], figures["copy rate"]) == (100, 100)
    assert "tone fit" not in figures
