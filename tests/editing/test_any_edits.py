"""Random runs of edits through the store, with a writer's lines arriving in between."""

import re
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.editing.helpers import sheet_on
from underlay import UnderlayError
from underlay.brief import Brief
from underlay.editing import asks, form_edits, line_edits, word_edits
from underlay.editing.checking import checked
from underlay.editing.cowriting import Inbox
from underlay.editing.sheet import rows_of
from underlay.editing.text import letters, syllables_of
from underlay.song import Line
from underlay.studio.drafts.draft import Step
from underlay.studio.drafts.store import Store

INDEX = st.integers(0, 63)
ENGLISH = ["Little", "river,", "grandmother", "the", "sea", "(go)", "well-known", "night", "_"]
MANDARIN = ["月光", "故乡，", "我", "轻轻地", "baby", " ", "_"]
TYPED = st.one_of(
    st.lists(st.sampled_from(ENGLISH), max_size=7).map(" ".join),
    st.lists(st.sampled_from(MANDARIN), max_size=7).map(lambda w: " ".join("".join(w).split())),
)
AT_SLOT = [line_edits.split, line_edits.hold, line_edits.release, line_edits.divide]
AT_LINE = [
    line_edits.join,
    form_edits.insert,
    form_edits.remove_break,
    partial(form_edits.name_section, name="chorus"),
    partial(form_edits.resize, syllables=5),
    partial(word_edits.repeat, of=None),
]
BRIEF = Brief(rhyme="abab")


def words(row):
    return re.sub(r"[\s_]", "", row.line.text or "")


def locked(row):
    """The letters that a lock of either kind holds."""
    syllables = enumerate(syllables_of(row.line))
    held = (s for at, s in syllables if s.text and (row.line.locked or at in row.locks))
    return letters(*held)


def whole(sheet, part):
    return "".join(map(part, rows_of(sheet)))


class Editing(RuleBasedStateMachine):
    store: Store

    @initialize(
        tune=st.sampled_from(["amazing-grace.musicxml", "twinkle.mid", "6.5.6.5"]),
        typed=st.lists(TYPED, max_size=4),
    )
    def start(self, tune, typed):
        self.id = self.store.create(Step(sheet_on(tune, *typed)), {}).id
        self.history, self.job = [self.sheet], None

    @property
    def sheet(self):
        return self.store.get(self.id).sheet

    def place(self, line, slot=0):
        lines = self.history[-1].song.lines
        return line % len(lines), slot % len(lines[line % len(lines)].slots)

    def edit(self, edit, *arguments):
        """The sheets before and after. They are the same if the edit is refused."""
        before = self.history[-1]
        try:
            after = self.store.edit(self.id, lambda sheet: edit(sheet, *arguments)).sheet
        except UnderlayError:
            return before, before
        if after != before:
            self.history.append(after)
        return before, after

    def edit_line(self, edit, line, *arguments):
        """The line before and after. None but its returns may change with it."""
        old, new = map(rows_of, self.edit(edit, line, *arguments))
        others = [at for at, row in enumerate(old) if row.words != old[line].words]
        assert [old[at] for at in others] == [new[at] for at in others]
        return old[line], new[line]

    @rule(line=INDEX, text=TYPED)
    def type(self, line, text):
        _, new = self.edit_line(word_edits.type_line, self.place(line)[0], text)
        assert words(new) == re.sub(r"[\s_]", "", text)

    @rule(line=INDEX, in_front=st.booleans())
    def type_beside_the_words(self, line, in_front):
        line, _ = self.place(line)
        if text := self.history[-1].song.lines[line].text:
            text = f"Oh, {text}" if in_front else f"{text} again"
            old, new = self.edit_line(word_edits.type_line, line, text)
            assert new.line.locked == old.line.locked
            assert old.line.locked or locked(new) == locked(old)

    @rule(line=INDEX, slot=INDEX, whole_line=st.booleans())
    def lock(self, line, slot, whole_line):
        line, slot = self.place(line, slot)
        edit = (word_edits.lock_line, line) if whole_line else (word_edits.lock_word, line, slot)
        old, new = self.edit_line(*edit, True)
        assert new.line.slots == old.line.slots

    @rule(line=INDEX, text=TYPED)
    def take(self, line, text):
        old, new = self.edit_line(word_edits.take, self.place(line)[0], text)
        assert Counter(locked(old)) <= Counter(locked(new))

    @rule(line=INDEX, of=INDEX)
    def repeat(self, line, of):
        line, of = self.place(line)[0], self.place(of)[0]
        old, new = (rows_of(sheet)[line] for sheet in self.edit(word_edits.repeat, line, of))
        assert Counter(locked(old)) <= Counter(locked(new))
        assert old.line.text in (None, new.line.text, *new.line.alternatives)

    @rule(edit=st.sampled_from(AT_SLOT + AT_LINE), line=INDEX, slot=INDEX)
    def reshape(self, edit, line, slot):
        before, after = self.edit(edit, *self.place(line, slot)[: 1 + (edit in AT_SLOT)])
        for part in (words, locked):
            assert whole(after, part) == whole(before, part)

    @rule(line=INDEX, slot=INDEX)
    def split_and_join(self, line, slot):
        line, slot = self.place(line, slot)
        if slot:
            before = self.history[-1]
            first = rows_of(before)[line].words  # A return is split with its first singing.
            after = line_edits.join(line_edits.split(before, line, slot), first)
            for old, new in zip(self.as_seen(before), self.as_seen(after), strict=True):
                assert new == old

    @staticmethod
    def as_seen(sheet):
        """Blanks may be spaced otherwise, and those that end a line need not be typed."""
        lines = checked(sheet, BRIEF).lines
        spelled = (re.sub(r" *_[_ ]*", "_", line.text or "").rstrip("_ ") for line in lines)
        return [
            (text, replace(line, text=None, problems=(), alternatives=()), row.locks)
            for text, line, row in zip(spelled, lines, rows_of(sheet), strict=True)
        ]

    @rule(finishing=st.booleans())
    def ask(self, finishing):
        sheet = self.history[-1]
        try:
            commission = (asks.finish if finishing else asks.rewrite)(sheet, BRIEF)
        except UnderlayError:
            return
        self.job = Inbox(sheet, commission), commission, rows_of(sheet)

    @precondition(lambda self: self.job and self.job[1].openings)
    @rule()
    def a_line_arrives(self):
        """From a writer that pays no heed to what it was given."""
        inbox, commission, asked = self.job
        at, _ = commission.openings.popitem()
        written = Line(text=" ".join(["la"] * len(asked[at].line.slots)), slots=())
        before, after = self.edit(lambda sheet: inbox.take_in(at, written, sheet))
        assert whole(after, locked) == whole(before, locked)
        for old, new in zip(rows_of(before), rows_of(after), strict=True):
            is_named = not commission.mends and old.line.text == asked[at].line.text
            assert is_named or not words(old) or new.line.text == old.line.text

    @precondition(lambda self: len(self.history) > 1)
    @rule()
    def undo(self):
        undone = self.history.pop()
        assert self.store.undo(self.id).sheet == self.history[-1]
        assert self.store.redo(self.id).sheet == undone
        self.store.undo(self.id)

    @invariant()
    def each_box_agrees_with_its_staff(self):
        for line in self.history[-1].song.lines:
            under_notes = letters(*line.slots).rstrip("_")
            assert letters(*syllables_of(line)).startswith(under_notes)


def test_an_edit_changes_only_what_it_names():
    options = {"deadline": None, "suppress_health_check": list(HealthCheck), "derandomize": True}
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as Editing.store:
        run_state_machine_as_test(
            Editing, settings=settings(max_examples=40, stateful_step_count=25, **options)
        )
