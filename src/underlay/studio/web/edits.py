"""The edits of `underlay.editing`, as bodies of requests."""

from typing import Annotated, Literal

from fastapi import Body
from pydantic import Field

from underlay.editing import form_edits, line_edits, plan_edits, word_edits
from underlay.editing.sheet import Sheet
from underlay.studio.web.forms import Form, Index, Typed

LONGEST_LINE = 64

_AT_SLOT = {
    "split": line_edits.split,
    "hold": line_edits.hold,
    "release": line_edits.release,
    "divide": line_edits.divide,
}
_AT_LINE = {
    "join": line_edits.join,
    "bend": line_edits.bend,
    "unbreak": form_edits.remove_break,
    "insert": form_edits.insert,
    "remove": form_edits.remove,
    "reprise": form_edits.reprise,
}


class Type(Form):
    """Replace the words. They are kept even if they do not fit, and `problems` says so."""

    edit: Literal["type"]
    line: Index
    text: Typed

    def apply(self, sheet: Sheet, began: Sheet | None = None) -> Sheet:
        return word_edits.type_line(sheet, self.line, self.text, began)


class Take(Form):
    """Take words that were offered, unless a lock forbids. An alternative trades places."""

    edit: Literal["take"]
    line: Index
    text: Typed

    def apply(self, sheet: Sheet) -> Sheet:
        return word_edits.take(sheet, self.line, self.text)


class Lock(Form):
    """Keep the writer off a line, or off the word that is sung on `slot`."""

    edit: Literal["lock"]
    line: Index
    slot: Index | None = None
    locked: bool

    def apply(self, sheet: Sheet) -> Sheet:
        if self.slot is None:
            return word_edits.lock_line(sheet, self.line, self.locked)
        return word_edits.lock_word(sheet, self.line, self.slot, self.locked)


class Repeat(Form):
    """Have a line sing the words of the earlier line `of`; or, with null, words of its own."""

    edit: Literal["repeat"]
    line: Index
    of: Index | None

    def apply(self, sheet: Sheet) -> Sheet:
        return word_edits.repeat(sheet, self.line, self.of)


class Plan(Form):
    """Set a part of the line's plan, which the writer follows from then on."""

    edit: Literal["plan"]
    line: Index
    part: plan_edits.Part
    text: Typed

    def apply(self, sheet: Sheet) -> Sheet:
        return plan_edits.plan_line(sheet, self.line, self.part, self.text)


class Say(Form):
    """Set what the line is to mean when it is next written, or clear that."""

    edit: Literal["say"]
    line: Index
    text: Typed

    def apply(self, sheet: Sheet) -> Sheet:
        return plan_edits.tell_line(sheet, self.line, self.text)


class Retitle(Form):
    edit: Literal["title"]
    text: Typed

    def apply(self, sheet: Sheet) -> Sheet:
        return word_edits.retitle(sheet, self.text)


class AtSlot(Form):
    """At `slot`: start a new line; carry on the syllable before; give each note of a melisma a
    syllable; or make two notes of one.
    """

    edit: Literal["split", "hold", "release", "divide"]
    line: Index
    slot: Index

    def apply(self, sheet: Sheet) -> Sheet:
        return _AT_SLOT[self.edit](sheet, self.line, self.slot)


class AtLine(Form):
    """Run the line on into the next; bend its notes to its words; or remove the section break
    above it. In a song without notes: add a line below; remove this one; or sing its section again.
    """

    edit: Literal["join", "bend", "unbreak", "insert", "remove", "reprise"]
    line: Index

    def apply(self, sheet: Sheet) -> Sheet:
        return _AT_LINE[self.edit](sheet, self.line)


class Section(Form):
    """Name the section that runs from this line to the end of its stanza."""

    edit: Literal["section"]
    line: Index
    section: Literal["intro", "verse", "pre-chorus", "chorus", "bridge", "outro"]

    def apply(self, sheet: Sheet) -> Sheet:
        return form_edits.name_section(sheet, self.line, self.section)


class Resize(Form):
    """Give a line of a song without notes this many syllables."""

    edit: Literal["resize"]
    line: Index
    syllables: int = Field(ge=1, le=LONGEST_LINE)

    def apply(self, sheet: Sheet) -> Sheet:
        return form_edits.resize(sheet, self.line, self.syllables)


Edit = Annotated[
    Type | Take | Lock | Repeat | Plan | Say | Retitle | AtSlot | AtLine | Section | Resize,
    Body(discriminator="edit"),
]
