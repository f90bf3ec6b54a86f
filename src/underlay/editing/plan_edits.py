"""Edits to what a line is to say. They change no words until the line is written again."""

from typing import Any, Literal, get_args

from underlay.editing.sheet import Row, Sheet, change_line
from underlay.song import Idea

Part = Literal["section", "image", "rhyme_word"]


def plan_line(sheet: Sheet, line: int, part: Part, text: str) -> Sheet:
    """From now on the plan is the songwriter's, and no planner replaces it."""

    def change(row: Row) -> Row:
        parts: dict[str, Any] = {
            name: getattr(row.line.plan, name, None) for name in get_args(Part)
        }
        parts[part] = text.strip() or None
        idea = Idea(**parts)
        return row.with_line(plan=idea if idea.has_words else None)

    return change_line(sheet, line, change)


def tell_line(sheet: Sheet, line: int, meaning: str) -> Sheet:
    """Have the line mean this, in any words; or, with no text, whatever the writer likes."""
    return change_line(sheet, line, lambda row: row.with_line(say=meaning.strip() or None))
