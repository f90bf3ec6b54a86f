"""A line whose text or slots were edited by hand, so that the two no longer agree."""

import re
import zlib
from dataclasses import replace

from underlay import languages
from underlay.messages import Message
from underlay.music.words.text import line_text
from underlay.song import Line


def digest(line: Line) -> str:
    """Saved with a line, this tells later whether its text was edited, or its slots."""
    texts = line.text or "", line_text(line.slots) or ""
    return "".join(f"{zlib.crc32(text.encode(errors='replace')):08x}" for text in texts)


def reconciled(line: Line, saved: str | None, number: int) -> tuple[Line, list[Message]]:
    """The text wins where it fits, unless the `saved` digest shows that it is not what changed."""
    now, sung = digest(line), line_text(line.slots)
    if saved == now or not line.text:
        return line, []
    if saved and saved[:8] == now[:8]:
        return replace(line, text=sung, status=None, confidence=None), []
    is_same = _letters(line.text) == _letters(sung or "")
    if is_same and not saved:
        return line, []
    syllables = languages.syllables_of(line.text, languages.of_line(line.text), len(line.slots))
    if len(syllables) != len(line.slots):
        is_known = is_same or (not saved and any(x.rule == "syllables" for x in line.problems))
        counts = {"syllables": len(syllables), "slots": len(line.slots)}
        remark = Message("song_json.text_misfits", line=number, text=line.text, **counts)
        return line, [] if is_known else [remark]
    if [x.text for x in syllables] == [x.text for x in line.slots]:
        return line, []
    slots = languages.with_syllables(line.slots, languages.with_locks(syllables, line.slots))
    edited = replace(line, slots=slots, status=None, confidence=None, problems=())
    return edited, [Message("song_json.text_edited", line=number, text=line.text)]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)
