"""A song in the making, as the studio keeps it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from underlay import languages
from underlay.brief import Brief, split_list
from underlay.formats.text.sheet import clean
from underlay.song import Lang, Song
from underlay.writing.rules.rhyme_scheme import DEFAULT_SCHEMES


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, clean(text)))


Typed = Annotated[str, StringConstraints(max_length=500), AfterValidator(_printable)]
"""One line of text from a person."""
Index = Annotated[int, Field(ge=0)]


class Form(BaseModel):
    """The body of a request. A misspelt field is refused, not passed over."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class BriefForm(Form):
    """The options of `underlay write`. Keywords and words to avoid are parted by commas."""

    lang: Lang | None = None
    traditional: bool | None = None
    theme: Typed = ""
    keywords: Typed = ""
    hook: Typed = ""
    rhyme: Typed = ""
    avoid: Typed = ""
    explicit: bool = False

    def language(self, song: Song) -> Lang:
        written = languages.detect(" ".join(line.text or "" for line in song.lines))
        given = Brief(self.theme, split_list(self.keywords), self.hook)
        return self.lang or written or languages.of_brief(given, song).code

    def scheme(self, song: Song) -> str | None:
        """None where the song keeps the rhymes that it came with."""
        own = any(line.rhyme for line in song.lines)
        return self.rhyme or (None if own else DEFAULT_SCHEMES[self.language(song)])


class Reading(Form):
    """The options of `underlay read` that overrule its guesses."""

    track: Index | None = None
    channel: Index | None = None
    part: Typed | None = None
    encoding: Typed | None = None
    verse: int = Field(default=1, ge=1)
    meter: Typed | None = None
    pickup: float | None = None
    bpm: float | None = None
    all_notes: bool = False


@dataclass(frozen=True, slots=True)
class Voice:
    """A part of the file that could be the sung one."""

    label: str
    notes: int
    track: int | None
    channel: int | None
    part: str | None


@dataclass(frozen=True, slots=True)
class Sheet:
    """All that undo restores."""

    song: Song
    locked_slots: tuple[frozenset[int], ...]
    """For each line, the slots whose words are locked."""
    reading: Reading | None = None
    """None unless the song came from a file of notes, which can be read again."""
    voices: tuple[Voice, ...] = ()

    @classmethod
    def of(
        cls, song: Song, reading: Reading | None = None, voices: tuple[Voice, ...] = ()
    ) -> "Sheet":
        return cls(song, (frozenset(),) * len(song.lines), reading, voices)


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Draft:
    id: str
    brief: BriefForm
    sheet: Sheet
    can_undo: bool = False
    can_redo: bool = False
