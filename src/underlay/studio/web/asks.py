"""What the writer can be asked for, as bodies of requests."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from underlay import singing
from underlay.brief import split_list
from underlay.editing import asks
from underlay.editing.wishes import with_wish
from underlay.studio.drafts.draft import Draft
from underlay.studio.jobs.cowriter import Cowriter
from underlay.studio.jobs.queue import Job, Work
from underlay.studio.jobs.writers import WriterName
from underlay.studio.web.forms import Form, Index, Typed


class _Ask(Form):
    seed: int | None = Field(default=None, ge=0, lt=2**32)


class _ForLines(_Ask):
    writer: WriterName | None = None

    def prepare(self, cowriter: Cowriter, draft: Draft) -> tuple[Job, Work]:
        """Raises now if the ask makes no sense, rather than after a wait in the queue."""
        return cowriter.writing(draft, self.commission(draft), self.seed, self.writer)

    @abstractmethod
    def commission(self, draft: Draft) -> asks.Commission: ...


class Finish(_ForLines):
    """Write the open lines and syllables. A line of the wrong length gets mends as alternatives."""

    ask: Literal["finish"]
    lines: list[Index] | None = None
    """By default, all of them."""

    def commission(self, draft: Draft) -> asks.Commission:
        return asks.finish(draft.sheet, draft.brief, self.lines)


class Rewrite(_ForLines):
    """New words for these lines, or for all. Locked lines and words stay."""

    ask: Literal["rewrite"]
    lines: list[Index] | None = None
    wish: Typed = Field(default="", description='Such as "sadder" or "no moon", for this once.')

    def commission(self, draft: Draft) -> asks.Commission:
        return asks.rewrite(draft.sheet, with_wish(draft.brief, self.wish), self.lines)


class Reword(_ForLines):
    """Another word in place of the one that is sung on `slot`."""

    ask: Literal["word"]
    line: Index
    slot: Index

    def commission(self, draft: Draft) -> asks.Commission:
        return asks.reword(draft.sheet, draft.brief, self.line, self.slot)


class Around(_ForLines):
    """A line that fits the tune and has these words, which are parted by commas."""

    ask: Literal["around"]
    line: Index
    words: Typed

    def commission(self, draft: Draft) -> asks.Commission:
        return asks.around(draft.sheet, draft.brief, self.line, split_list(self.words))


class Ideas(_Ask):
    """Lines that `underlay weave` grows around these words. They may not fit, so none is set."""

    ask: Literal["ideas"]
    line: Index
    words: Typed

    def prepare(self, cowriter: Cowriter, draft: Draft) -> tuple[Job, Work]:
        return cowriter.weaving(draft, self.line, split_list(self.words), self.seed)


class Voice(Form):
    """Download the voice that sings this draft. Until then, whatever is sung answers 409."""

    ask: Literal["voice"]

    def prepare(self, cowriter: Cowriter, draft: Draft) -> tuple[Job, Work]:
        return Job(draft.id, ()), lambda job: singing.load_voices(draft.sheet.song)


Ask = Annotated[Finish | Rewrite | Reword | Around | Ideas | Voice, Field(discriminator="ask")]
