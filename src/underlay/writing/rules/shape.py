"""A line of notes, put into words for a writer that cannot hear it."""

from collections.abc import Sequence

from underlay.plan import Echo
from underlay.song import Lang, Slot
from underlay.writing.rules.prosody import has_rest

_REST = "/"
LEGENDS: dict[Lang, str] = {
    "en": (
        "A rhythm has one mark for each syllable: DUM is on a strong beat, da is not, and / is a "
        "rest. Put the stressed syllable of every longer word on DUM, keep a, the and my off it, "
        "and let a rest fall only between words."
    ),
    "zh": (
        "Pitches have one number for each character, in semitones above the line's lowest note, "
        "and / is a rest. Tone 1 is high, tone 3 low, and tones 2 and 4 between. From one "
        "character to the next, above all inside a word, the tones should not go against the "
        "pitches. Let a rest fall only between words."
    ),
}


def shape(slots: Sequence[Slot], lang: Lang) -> str | None:
    """What matters to the words: in English the beats, in Mandarin the pitches. None if unknown."""
    marks = _pitches(slots) if lang == "zh" else _beats(slots)
    for at in reversed(range(1, len(marks))):
        if has_rest(slots[at - 1], slots[at]):
            marks.insert(at, _REST)
    return " ".join(marks) or None


def named_shape(slots: Sequence[Slot], lang: Lang) -> str | None:
    heard = shape(slots, lang)
    return heard and f"{'pitches' if lang == 'zh' else 'rhythm'}: {heard}"


def echo_notes(echo: Echo, at: int) -> list[str]:
    """What there is to recall in the line of this index. Syllables count from 1."""
    notes = [f'the original: "{echo.text}"']
    for repeat in echo.repeats:
        where = "this line" if repeat.line == at else f"line {repeat.line + 1}"
        notes.append(f'it repeats "{repeat.text}" from {where}, so repeat your own words there')
    if echo.inner_rhyme:
        first, second, slot, other = echo.inner_rhyme
        notes.append(f'rhyme syllables {slot + 1} and {other + 1}, as "{first}" and "{second}" do')
    return notes


def divided(syllables: Sequence[Slot]) -> str:
    """How words were counted, as in "A lan-tern on the wall"."""
    return "".join(f"{slot.text}{' ' if slot.word_end else '-'}" for slot in syllables).strip()


def _pitches(slots: Sequence[Slot]) -> list[str]:
    pitches = [slot.pitch for slot in slots if slot.pitch is not None]
    if len(pitches) < len(slots) or len(set(pitches)) < 2:
        return []
    return [str(pitch - min(pitches)) for pitch in pitches]


def _beats(slots: Sequence[Slot]) -> list[str]:
    """Stress is heard against the neighbours, so a beat between two offbeats is a strong one."""
    strengths = [slot.strength for slot in slots if slot.strength is not None]
    if len(strengths) < len(slots):
        return []
    near = [strengths[max(at - 1, 0) : at + 2] for at in range(len(strengths))]
    return [
        "DUM" if own == max(around) and (own > min(around) or own > 1) else "da"
        for own, around in zip(strengths, near, strict=True)
    ]
