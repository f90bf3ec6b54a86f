"""What the bodies of requests are made of, and the two that set options."""

from typing import Annotated, cast

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from underlay.brief import HookAt
from underlay.formats.text.characters import clean
from underlay.request import Options
from underlay.song import Lang
from underlay.studio.drafts.draft import Reading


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
    style: Typed = ""
    keywords: Typed = ""
    hook: Typed = ""
    hook_at: HookAt = "start"
    echo: bool = False
    rhyme: Typed = ""
    avoid: Typed = ""
    explicit: bool = False

    def options(self) -> Options:
        return cast(Options, self.model_dump())


class ReadingForm(Form):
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

    def reading(self) -> Reading:
        return Reading(**self.model_dump())
