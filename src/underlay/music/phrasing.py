"""Where lines break."""

from collections.abc import Sequence

from underlay.music.meter import Meter
from underlay.music.score import Syllable
from underlay.song import Slot


def line_starts(
    slots: Sequence[Slot], meter: Meter, syllables: Sequence[Syllable | None]
) -> list[int]:
    marked = [at for at, syllable in enumerate(syllables) if syllable and syllable.starts_line]
    return sorted({0, *marked}) if marked else list(range(0, len(slots), 8))
